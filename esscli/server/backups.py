"""The whole local graph in one file, in Neo4j's own dump format."""

import gzip
import shutil
import zlib
from collections.abc import Callable, Iterator
from compression import zstd
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from esscli.core import progress
from esscli.core.atomic import replacing
from esscli.core.errors import InputError, ServerError
from esscli.server.folder import Folder, write_private
from esscli.server.jvm import Jvm
from esscli.server.local import LocalServer

# A dump is one of these signatures, a digit, and a compressed archive.
_COMPRESSIONS: dict[bytes, Callable[..., Any]] = {b"DZV": zstd.open, b"DGV": gzip.open}


@contextmanager
def _workshop(server: LocalServer) -> Iterator[Folder]:
    """The server's lock, and an empty private folder on the same disk as its data."""
    with server.folder.locked():
        scratch = Folder(server.folder.root / "scratch")
        shutil.rmtree(scratch.root, ignore_errors=True)
        write_private(scratch.conf, "server.memory.pagecache.size=64m\n")
        try:
            yield scratch
        finally:
            shutil.rmtree(scratch.root, ignore_errors=True)


def backup(server: LocalServer, target: Path) -> None:
    """Write the graph to `target`. A running server pauses meanwhile."""
    if not server.folder.password.exists():
        raise InputError(f"There is no graph in {server.home} to back up.")
    if target.is_dir():
        raise InputError(f"{target} is a folder. Name a file, such as {target / 'graph.dump'}.")
    with progress.step("Backing up"), replacing(target) as draft, _workshop(server) as scratch:
        was_running = server.status().running
        # Only a graph that was closed cleanly can be dumped, and a start mends one that was not.
        server.bring_up()
        server.bring_down()
        try:
            dump = ("database", "dump", "neo4j", f"--to-path={scratch.root}")
            Jvm(server.release).admin(server.folder, "The backup failed", *dump)
            if draft.is_file():
                draft.chmod(0o600)
            with (scratch.root / "neo4j.dump").open("rb") as made, draft.open("wb") as copy:
                shutil.copyfileobj(made, copy)
        finally:
            if was_running:
                server.bring_up()


def _check(source: Path) -> None:
    """Refuse a file that is no dump, or a damaged one.

    Neo4j stops reading after the archive's last file, which may be short of the checksum.
    """
    try:
        with source.open("rb") as stream:
            if not (unpack := _COMPRESSIONS.get(stream.read(4)[:3])):
                raise InputError(f"{source} is not a backup. `esscli db backup FILE` makes one.")
            with unpack(stream) as archive:
                while archive.read(1 << 20):
                    pass
    except (EOFError, zstd.ZstdError, gzip.BadGzipFile, zlib.error) as error:
        raise InputError(
            f"Nothing was changed. {source} is damaged or cut short: {error}."
        ) from error
    except OSError as error:
        raise InputError(f"Cannot read {source}: {error.strerror}.") from error


def restore(server: LocalServer, source: Path) -> None:
    """Replace the graph with the one in `source`, and leave the server running.

    The present graph is kept until the new one has opened, so a failure at any point loses nothing.
    """
    with progress.step("Checking the backup"):
        _check(source)
    folder = server.folder
    with progress.step("Restoring"), _workshop(server) as scratch:
        _unpack(source, scratch, Jvm(server.release))
        if not folder.data.exists():
            server.bring_up()
        was_running = server.bring_down()
        folder.undo_restore()
        # The accounts stay as they are.
        accounts = shutil.ignore_patterns("neo4j")
        shutil.copytree(folder.data, scratch.data, ignore=accounts, dirs_exist_ok=True)
        folder.data.rename(folder.previous)
        scratch.data.rename(folder.data)
        try:
            server.bring_up(on_trial=True)
        except ServerError as error:
            folder.undo_restore()
            if was_running:
                server.bring_up()
            raise InputError(
                f"Nothing was changed. The graph in {source} does not open. {error}"
            ) from error
        folder.previous.rename(scratch.root / "discarded")


def _unpack(source: Path, scratch: Folder, jvm: Jvm) -> None:
    shutil.copyfile(source, scratch.root / "neo4j.dump")
    load = ("database", "load", "neo4j", f"--from-path={scratch.root}")
    jvm.admin(scratch, f"Nothing was changed. Neo4j {jvm.release} cannot unpack {source}", *load)
