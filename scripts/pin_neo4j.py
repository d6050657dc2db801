"""Rebuild the list of jars, each with its SHA-256, that makes up one release of Neo4j.

    python scripts/pin_neo4j.py 5.26.30

This needs Maven, which users of the list do not.
"""

import argparse
import hashlib
import re
import subprocess
import tempfile
from pathlib import Path

LISTS = Path(__file__).resolve().parents[1] / "esscli/server/jars"
POM = """<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>esscli</groupId><artifactId>server</artifactId><version>0</version>
  <dependencies>
    <dependency>
      <groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>{release}</version>
    </dependency>
    <dependency>
      <groupId>org.neo4j.client</groupId><artifactId>neo4j-browser</artifactId>
      <version>{browser}</version>
    </dependency>
  </dependencies>
</project>
"""
# group:name:jar[:classifier]:version:scope:file
LISTED = re.compile(r"([\w.-]+):([\w.-]+):jar(:[\w.-]+)?:([\w.-]+):(?:compile|runtime):(.+?\.jar)")


def pinned(release: str, browser: str) -> list[str]:
    """One line a jar, in class-path order: group:name:version[:classifier], bytes, SHA-256."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pom.xml").write_text(POM.format(release=release, browser=browser))
        subprocess.run(
            [
                *("mvn", "--batch-mode", "--quiet", "--strict-checksums", "dependency:list"),
                *("-DincludeScope=runtime", "-DoutputAbsoluteArtifactFilename", "-DoutputFile=out"),
            ],
            cwd=folder,
            check=True,
        )
        listing = Path(folder, "out").read_text()
    lines = []
    for group, name, classifier, version, file in LISTED.findall(listing):
        content = Path(file).read_bytes()
        digest = hashlib.sha256(content).hexdigest()
        lines.append(f"{group}:{name}:{version}{classifier}\t{len(content)}\t{digest}\n")
    return lines


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("release")
    parser.add_argument("--browser", default="5.24.0")
    asked = parser.parse_args()
    (LISTS / f"{asked.release}.tsv").write_text("".join(pinned(asked.release, asked.browser)))
