"""The life of the local server: starting it, finding it again, and stopping it."""

import json
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from esscli.core import progress
from esscli.core.atomic import replacing
from esscli.core.connection import Connection
from esscli.core.errors import ServerError
from esscli.server import settings
from esscli.server.configuration import HOST, free_ports, neo4j_conf

_START_SECONDS = 600
_STOP_SECONDS = 120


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

    def __init__(self, home: Path | None = None) -> None:
        self.home = settings.home() if home is None else Path(home).expanduser().resolve()
        self.release = settings.release()
        # A newer line of Neo4j upgrades a store for good, so each line has its own.
        self.folder = self.home / f"neo4j-{self.release.partition('.')[0]}"
        self.log = self.folder / "logs/console.log"
        self._password = self.folder / "password"
        self._ports = self.folder / "ports.json"
        self._pid = self.folder / "pid"  # written only when the server is ready

    def start(self) -> Connection:
        """Install and start the server, unless it runs already, and say how to reach it."""
        if not self._ready():
            with progress.step("Starting Neo4j"), self._locked():
                self._start()
        return self._connection()

    def stop(self) -> bool:
        """Stop the server, and say whether it was running."""
        if not self.folder.is_dir():
            return False
        with progress.step("Stopping Neo4j"), self._locked():
            return self._stop()

    def status(self) -> Status:
        """Whether the server runs, and where."""
        if not (process := self._process()):
            return Status(False, self.release, self.folder)
        reach = self._connection()
        return Status(True, self.release, self.folder, process.pid, reach.uri, reach.browser)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        from filelock import FileLock

        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self.folder.chmod(0o700)
            with FileLock(self.folder / "lock", mode=0o600):
                yield
        except OSError as error:
            raise ServerError(f"Cannot run Neo4j in {self.folder}: {error}.") from error

    def _connection(self) -> Connection:
        ports = json.loads(self._ports.read_text())
        return Connection(
            uri=f"bolt://{HOST}:{ports['bolt']}",
            password=self._password.read_text().strip(),
            database="neo4j",
            browser=f"http://{HOST}:{ports['http']}/browser/",
        )

    def _is_ours(self, process: psutil.Process) -> bool:
        """Ids are reused, so a process is known by what it runs and on which folder."""
        with suppress(psutil.Error):
            ours = {settings.RELEASES[self.release], f"--home-dir={self.folder}"}
            return ours <= set(process.cmdline())
        return False

    def _ready(self) -> psutil.Process | None:
        with suppress(OSError, ValueError, OverflowError, psutil.Error):
            if self._is_ours(process := psutil.Process(int(self._pid.read_text()))):
                return process
        return None

    def _process(self) -> psutil.Process | None:
        """The server, even one whose starter was interrupted before it could note the id."""
        return self._ready() or next(filter(self._is_ours, psutil.process_iter()), None)

    def _start(self) -> None:
        self._pid.unlink(missing_ok=True) if not self._ready() else None
        process = self._process() or self._launch()
        deadline = time.monotonic() + _START_SECONDS
        while " Started." not in self.log.read_text(errors="replace"):
            if not process.is_running() or time.monotonic() > deadline:
                from esscli.server.jvm import cause

                self._stop()
                raise ServerError(f"Neo4j did not start: {cause(self.log.read_text())}")
            time.sleep(0.05)
        _write_private(self._pid, str(process.pid))

    def _launch(self) -> psutil.Process:
        import zipfile

        from esscli.server.jvm import Jvm

        jvm = Jvm(self.release, self.folder)
        for name in ("conf", "import", "logs"):
            (self.folder / name).mkdir(mode=0o700, exist_ok=True)
        ports = free_ports(json.loads(self._ports.read_text()) if self._ports.exists() else {})
        _write_private(self._ports, json.dumps(ports))
        _write_private(self.folder / "conf/neo4j.conf", neo4j_conf(self.release, **ports))
        if not self._password.exists():
            with replacing(self._password) as draft:
                draft.chmod(0o600)
                draft.write_text(secrets.token_hex(12))
                jvm.admin(
                    "Cannot set the password", "dbms", "set-initial-password", f"@{draft.name}"
                )
        if not (self.folder / "web").exists():
            with zipfile.ZipFile(next((jvm.jars / "web").iterdir())) as jar:
                jar.extractall(self.folder / "web")
        return psutil.Process(jvm.serve(self.log))

    def _stop(self) -> bool:
        process = self._process()
        self._pid.unlink(missing_ok=True)
        if process:
            with suppress(psutil.NoSuchProcess):
                process.terminate()
                process.wait(_STOP_SECONDS)
        return process is not None


def _write_private(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.chmod(0o600)
        draft.write_text(text, encoding="utf-8")
