"""The life of the local server: starting it, finding it again, and stopping it."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from esscli.core import progress
from esscli.core.connection import Connection
from esscli.core.errors import ServerError
from esscli.server import processes, settings
from esscli.server.configuration import HOST
from esscli.server.folder import Folder, write_private
lazy from esscli.server import class_archive
lazy from esscli.server.jvm import Jvm
lazy from esscli.server.launch import PortTakenError, await_ready, launch


@dataclass(frozen=True)
class Status:
    """The local server's state. Only a running one has a `pid` and addresses."""

    running: bool
    release: str
    folder: Path
    pid: int | None = None
    uri: str | None = None
    browser: str | None = None


class LocalServer:
    """The Neo4j that keeps its data under `home`. It outlives the program that starts it."""

    def __init__(self, home: Path | None = None, release: str | None = None) -> None:
        self.home = settings.home() if home is None else Path(home).expanduser().resolve()
        self.release = release or settings.release()
        # A newer line of Neo4j may upgrade a store for good, so each line has its own.
        self.folder = Folder(self.home / f"neo4j-{self.release.partition('.')[0]}")

    def start(self) -> Connection:
        """Install and start the server, unless it runs already, and say how to reach it."""
        if not self._ready() or self.folder.previous.exists():
            with progress.step("Starting Neo4j"), self.folder.locked():
                self.bring_up()
        uri, browser = self._addresses()
        password = self.folder.password.read_text().strip()
        return Connection(uri, password=password, database="neo4j", browser=browser)

    def stop(self) -> bool:
        """Stop the server, and say whether it was running."""
        if not (self.folder.root.is_dir() or self._process()):
            return False
        with progress.step("Stopping Neo4j"), self.folder.locked():
            return self.bring_down()

    def status(self) -> Status:
        """Whether the server runs, and where."""
        process = self._process()
        if process and self.folder.last_ports():
            return Status(True, self.release, self.folder.root, process.pid, *self._addresses())
        return Status(False, self.release, self.folder.root)

    def bring_up(self, on_trial: bool = False) -> None:
        """Start the server, for a caller who holds the folder's lock.

        Unless restored data is `on_trial`, a restore that never finished is undone first.
        """
        if not self._whole():
            self.bring_down()
        if self.folder.previous.exists() and not on_trial:
            self.bring_down()
            self.folder.undo_restore()
        if self._ready():
            return None
        self.folder.pid.unlink(missing_ok=True)
        if process := self._process():
            # An interrupted command left it starting, or else stopping.
            with suppress(ServerError):
                return self._adopt(process)
        if not self.folder.data.exists() and any(self.home.glob("neo4j-*/data")):
            progress.note(
                f"Neo4j {self.release} starts with an empty graph: another release's is kept apart."
            )
        jvm = Jvm(self.release)
        with suppress(PortTakenError):
            return self._adopt(launch(self.folder, jvm))
        return self._adopt(launch(self.folder, jvm))

    def bring_down(self) -> bool:
        """Stop the server, for a caller who holds the folder's lock."""
        process = self._process()
        self.folder.pid.unlink(missing_ok=True)
        if process:
            processes.end(process)
            class_archive.keep(self.folder)
        return process is not None

    def _adopt(self, process: psutil.Process) -> None:
        try:
            await_ready(self.folder, process)
        except ServerError:
            processes.end(process)
            raise
        write_private(self.folder.pid, str(process.pid))

    def _addresses(self) -> tuple[str, str]:
        ports = self.folder.last_ports()
        return f"bolt://{HOST}:{ports['bolt']}", f"http://{HOST}:{ports['http']}/browser/"

    def _is_ours(self, process: psutil.Process) -> bool:
        """Ids are reused, so a process is known by what it runs and on which folder."""
        with suppress(psutil.Error):
            marks = {settings.RELEASES[self.release], f"--home-dir={self.folder.root}"}
            return marks <= set(process.cmdline())
        return False

    def _whole(self) -> bool:
        """Whether the files are there without which a running server is of no use."""
        folder = self.folder
        return folder.password.exists() and folder.log.exists() and bool(folder.last_ports())

    def _ready(self) -> psutil.Process | None:
        with suppress(OSError, ValueError, OverflowError, psutil.Error):
            process = psutil.Process(int(self.folder.pid.read_text()))
            if self._is_ours(process) and self._whole():
                return process
        return None

    def _process(self) -> psutil.Process | None:
        """The server, even one whose starter was interrupted before it could note the id."""
        return self._ready() or next(filter(self._is_ours, psutil.process_iter()), None)
