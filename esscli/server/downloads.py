"""Java and Neo4j's jars, fetched on first use into a cache that all of a user's homes share."""

import hashlib
import shutil
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
lazy import asyncio
lazy from multiprocessing.pool import ThreadPool

from filelock import FileLock
lazy import rattler
lazy from jgo.maven import MavenContext

from esscli.core import progress
from esscli.core.errors import InputError, ServerError
from esscli.server import settings

JAVA = "openjdk 21.*"
_THREADS = 8


@dataclass(frozen=True)
class Jar:
    """One pinned file of Neo4j. Its coordinate is group:name:version[:classifier]."""

    coordinate: str
    size: int
    sha256: str

    def path(self, folder: Path) -> Path:
        """Its place in an installation. The Browser is kept off the class path, `lib`."""
        part = "web" if ":neo4j-browser:" in self.coordinate else "lib"
        return folder / part / f"{self.coordinate.replace(':', '_')}.jar"

    def is_in(self, folder: Path) -> bool:
        path = self.path(folder)
        return path.is_file() and path.stat().st_size == self.size


def pinned(release: str) -> list[Jar]:
    """The jars of a release."""
    lines = (Path(__file__).parent / "jars" / f"{release}.tsv").read_text().splitlines()
    return [Jar(name, int(size), digest) for name, size, digest in map(str.split, lines)]


@contextmanager
def _installing(folder: Path) -> Iterator[Path]:
    """Be the only command that installs into `folder`, with an empty staging folder beside it."""
    staging = folder.with_name(f"{folder.name}.staging")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f"{folder.name}.lock")):
            shutil.rmtree(staging, ignore_errors=True)
            try:
                yield staging
            finally:
                shutil.rmtree(staging, ignore_errors=True)
    except OSError as error:
        raise ServerError(
            f"Cannot install into {folder.parent}: {error.strerror or error}. Mend that, or name "
            "another folder in ESSCLI_CACHE."
        ) from error


def install_jars(jars: list[Jar], folder: Path) -> None:
    """Fetch the jars that `folder` lacks. None gets there before its checksum has matched."""
    if all(jar.is_in(folder) for jar in jars):
        return
    total = sum(jar.size for jar in jars)
    title = f"Downloading Neo4j, once ({total / 1e6:.0f} MB)"
    with progress.step(title, total) as advance, _installing(folder) as staging:
        missing = [jar for jar in jars if not jar.is_in(folder)]
        advance(total - sum(jar.size for jar in missing))
        with ThreadPoolExecutor(_THREADS) as pool:
            for size in pool.map(lambda jar: _fetch(jar, staging, folder), missing):
                advance(size)


def _fetch(jar: Jar, staging: Path, folder: Path) -> int:
    mirror = settings.variable("ESSCLI_MAVEN_MIRROR")
    maven = MavenContext(
        repo_cache=staging,
        local_repos=[],
        remote_repos={"mirror": mirror.rstrip("/")} if mirror else None,
        timeout=60,
    )
    group, name, version, *classifier = jar.coordinate.split(":")
    try:
        fetched = maven.project(group, name).at_version(version).artifact(*classifier).resolve()
    except (OSError, RuntimeError) as error:
        raise ServerError(
            f"Cannot download {jar.coordinate}: {error}. Run the command again to resume, or "
            "name a Maven repository that you can reach in ESSCLI_MAVEN_MIRROR."
        ) from error
    if hashlib.sha256(fetched.read_bytes()).hexdigest() != jar.sha256:
        raise ServerError(
            f"The download of {jar.coordinate} does not have its pinned checksum, and was thrown "
            "away. Run the command again, or name another repository in ESSCLI_MAVEN_MIRROR."
        )
    jar.path(folder).parent.mkdir(parents=True, exist_ok=True)
    fetched.replace(jar.path(folder))
    return jar.size


def neo4j(release: str) -> Path:
    """The folder that holds a release's jars, installed if need be."""
    folder = settings.cache() / f"neo4j-{release}"
    install_jars(pinned(release), folder)
    return folder


def java() -> Path:
    """The Java program: the one that `ESSCLI_JAVA` names, or else our own, installed if need be."""
    if given := settings.variable("ESSCLI_JAVA"):
        own = Path(given).expanduser()
        if not (found := shutil.which(own / "bin/java" if own.is_dir() else own)):
            raise InputError(f"ESSCLI_JAVA is {given!r}, which is no Java program or folder.")
        return Path(found).absolute()
    prefix = settings.cache() / "java-21"
    # Packages are tied to the folder they are unpacked in, so it cannot be staged and renamed.
    complete = prefix / "complete"
    if not (complete.exists() and _java_in(prefix)):
        with progress.step("Downloading Java, once"), _installing(prefix) as staging:
            if not (complete.exists() and _java_in(prefix)):
                shutil.rmtree(prefix, ignore_errors=True)
                _install_java(prefix, staging)
                complete.touch()
    return _java_in(prefix)[0]


def _java_in(prefix: Path) -> list[Path]:
    places = (prefix / "lib/jvm/bin/java", prefix / "Library/lib/jvm/bin/java.exe")
    return [place for place in places if place.is_file()]


def _install_java(prefix: Path, staging: Path) -> None:
    async def install() -> None:
        records = await rattler.solve(
            [settings.variable("ESSCLI_CONDA_MIRROR") or "conda-forge"],
            [JAVA],
            gateway=rattler.Gateway(cache_dir=staging / "index"),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, prefix, cache_dir=staging / "packages", show_progress=False)

    try:
        # A notebook's thread already runs an event loop. This pool's thread is a daemon, so
        # Ctrl-C does not wait for the download.
        with ThreadPool(1) as thread:
            thread.apply(asyncio.run, [install()])
    except Exception as error:  # rattler's errors have no narrower base class
        raise ServerError(
            f"Cannot install Java: {error}. Run the command again, name a mirror of the "
            "conda-forge channel in ESSCLI_CONDA_MIRROR, or your own Java 21 in ESSCLI_JAVA."
        ) from error
