"""The files of one local server, which only their owner can read."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

lazy from filelock import FileLock

from esscli.core.atomic import replacing
from esscli.core.errors import ServerError

STARTED = " Started."


class Folder:
    """Where a server keeps each thing."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.conf = root / "conf/neo4j.conf"
        self.data = root / "data"
        # The data from before a restore, present only until the restored graph has opened.
        self.previous = root / "data.previous"
        self.log = root / "logs/console.log"
        self.debug_log = root / "logs/debug.log"
        self.password = root / "password"
        # Written only once the server answers queries.
        self.pid = root / "pid"
        self.ports = root / "ports.json"
        self.web = root / "web"

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Be the only command that starts or stops this server."""
        try:
            self.root.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.root.chmod(0o700)
            with FileLock(self.root / "lock", mode=0o600):
                yield
        except OSError as error:
            raise ServerError(
                f"Cannot work in {self.root}: {error.strerror or error}. Mend that, or name "
                "another folder in ESSCLI_HOME."
            ) from error

    def last_ports(self) -> dict[str, int]:
        """The `bolt` and `http` ports of the latest start, if they are known."""
        with suppress(FileNotFoundError, ValueError):
            return json.loads(self.ports.read_text())
        return {}

    def has_logged(self, text: str) -> bool:
        """Whether the latest server's log holds this text."""
        return self.log.exists() and text.encode() in self.log.read_bytes()

    def undo_restore(self) -> None:
        """Put back the data that an unfinished restore set aside. The server must be stopped."""
        if self.previous.exists():
            shutil.rmtree(self.data, ignore_errors=True)
            self.previous.rename(self.data)


def write_private(path: Path, text: str) -> None:
    """Write a file whole, for its owner's eyes only."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with replacing(path) as draft:
        draft.chmod(0o600)
        draft.write_text(text, encoding="utf-8")
