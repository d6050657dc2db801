"""From a folder to a server that answers queries."""

import base64
import json
import secrets
import shutil
import time
from http.client import HTTPConnection, HTTPException

import psutil

from esscli.core.errors import ServerError
from esscli.server import processes, web
from esscli.server.configuration import HOST, free_ports, neo4j_conf
from esscli.server.failures import explain
from esscli.server.folder import STARTED, Folder, write_private
from esscli.server.jvm import Jvm

# Recovery after a crash in the middle of a large load takes minutes.
_PATIENCE_SECONDS = 900


class PortTakenError(ServerError):
    """Another program took a port between our choice of it and the server's start."""


def launch(folder: Folder, jvm: Jvm) -> psutil.Process:
    """Bring the folder up to date, and launch a server on it."""
    for name in ("import", "logs"):
        (folder.root / name).mkdir(mode=0o700, exist_ok=True)
    ports = free_ports(folder.last_ports())
    write_private(folder.ports, json.dumps(ports))
    write_private(folder.conf, neo4j_conf(jvm.release, **ports))
    web.install(folder, jvm.jars)
    if not folder.password.exists():
        _choose_password(folder, jvm)
    if folder.debug_log.exists():  # so that it tells of this start only
        folder.debug_log.replace(folder.debug_log.with_suffix(".previous.log"))
    return jvm.serve(folder)


def _choose_password(folder: Folder, jvm: Jvm) -> None:
    # Neo4j takes an initial password only as it creates its database of accounts.
    for part in ("databases", "transactions"):
        shutil.rmtree(folder.data / part / "system", ignore_errors=True)
    # By way of a file, which keeps the password out of the process list.
    draft = folder.password.with_suffix(".draft")
    write_private(draft, secrets.token_hex(12))
    jvm.admin(folder, "Neo4j did not start", "dbms", "set-initial-password", f"@{draft.name}")
    draft.replace(folder.password)


def await_ready(folder: Folder, process: psutil.Process) -> None:
    """Return when the server has opened the graph, or raise the reason why it will not."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    # Its own log is the witness: what answers on its port could be another program.
    while not folder.has_logged(STARTED):
        if processes.has_ended(process):
            raise _failure(folder)
        if time.monotonic() > deadline:
            raise ServerError(f"Neo4j did not start in {_PATIENCE_SECONDS} s. See {folder.log}")
        time.sleep(0.05)
    if not _graph_is_open(folder):
        raise _failure(folder)


def _graph_is_open(folder: Folder) -> bool:
    """Neo4j also starts when it cannot open the graph, so ask it a question."""
    account = base64.b64encode(b"neo4j:" + folder.password.read_bytes().strip()).decode()
    client = HTTPConnection(HOST, folder.last_ports()["http"], timeout=_PATIENCE_SECONDS)
    try:
        client.request(
            "POST",
            "/db/neo4j/query/v2",
            json.dumps({"statement": "RETURN 1"}),
            {"Authorization": f"Basic {account}", "Content-Type": "application/json"},
        )
        # A refused password is no failure to start, and the first real query reports it.
        return client.getresponse().status in (202, 401)
    except OSError, HTTPException:
        return False
    finally:
        client.close()


def _failure(folder: Folder) -> ServerError:
    logs = [log for log in (folder.debug_log, folder.log) if log.exists()]
    said = "\n".join(log.read_text("utf-8", errors="replace") for log in logs)
    kind = PortTakenError if "already in use" in said else ServerError
    return kind(f"Neo4j did not start: {explain(said, folder.root)} Its logs: {folder.log.parent}")
