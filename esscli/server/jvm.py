"""Running Neo4j's server and its admin tool in Java."""

import os
import re
import subprocess
import sys
import threading
from pathlib import Path
from typing import Any

from esscli.core.errors import ServerError
from esscli.server import downloads, settings

_FLAGS = [
    "-XX:+UseG1GC",
    # Hands the memory of a large load back to the system.
    "-XX:G1PeriodicGCInterval=60000",
    # A server that has run out of heap is unreliable; the next command starts a new one.
    "-XX:+ExitOnOutOfMemoryError",
    "-Dfile.encoding=UTF-8",
    "-Djava.awt.headless=true",
    "--add-opens=java.base/java.nio=ALL-UNNAMED",
    "--add-opens=java.base/java.io=ALL-UNNAMED",
    "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
    "--enable-native-access=ALL-UNNAMED",
    "-Dio.netty.tryReflectionSetAccessible=true",
    "-Dlog4j2.disable.jmx=true",
]


class Jvm:
    """Java and a release's jars, ready to work on the server in `folder`."""

    def __init__(self, release: str, folder: Path) -> None:
        heap = settings.heap_megabytes()
        self.heap = "-XX:MaxRAMPercentage=50" if heap is None else f"-Xmx{heap}m"
        self.release = release
        self.folder = folder
        self.java = downloads.java()
        self.jars = downloads.neo4j(release)

    def _spawn(self, flags: list[str], arguments: list[str], **streams: Any) -> subprocess.Popen:
        # The Browser's folder goes last, where it does not void the class-data archive.
        class_path = os.pathsep.join([str(self.jars / "lib" / "*"), "web"])
        places = {"NEO4J_HOME": str(self.folder), "NEO4J_CONF": str(self.folder / "conf")}
        # Under the C locale Java cannot open a path with an accent.
        locale = {"LC_ALL": "C.UTF-8"} if sys.platform == "linux" else {}
        return subprocess.Popen(
            [self.java, self.heap, *_FLAGS, *flags, "-cp", class_path, *arguments],
            cwd=self.folder,
            env=os.environ | places | locale,
            stdin=subprocess.DEVNULL,
            stderr=subprocess.STDOUT,
            umask=0o077,
            **streams,
        )

    def serve(self, log: Path) -> int:
        """Launch the server, out of reach of this terminal's signals, and give its process id."""
        arguments = [
            settings.RELEASES[self.release],
            f"--home-dir={self.folder}",
            f"--config-dir={self.folder / 'conf'}",
            "--console-mode",
        ]
        with log.open("wb") as stream:
            process = self._spawn([], arguments, stdout=stream, start_new_session=True)
        threading.Thread(target=process.wait, daemon=True).start()  # leaves no zombie
        return process.pid

    def admin(self, failure: str, *arguments: str) -> None:
        """Run the admin tool to its end. `failure` opens the message if it does not succeed."""
        tool = ["org.neo4j.cli.AdminTool", *arguments]
        with self._spawn(["-XX:TieredStopAtLevel=1"], tool, stdout=subprocess.PIPE) as process:
            try:
                said = process.communicate()[0].decode(errors="replace")
            finally:
                process.kill()
        if process.returncode:
            raise ServerError(f"{failure}: {cause(said)}")


def cause(log: str) -> str:
    """The line of a Java program's output that best says why it failed."""
    lines = [line.strip() for line in log.splitlines() if line.strip()]
    deepest = [line for line in lines if line.startswith("Caused by:")]
    line = (deepest or lines or ["it ended without a word"])[-1]
    return re.sub(r"^Caused by: (\S+: )?", "", line).rstrip(".") + "."
