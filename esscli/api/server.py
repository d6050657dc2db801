"""Which Neo4j to use, the user's own or the local one, and the care of the local one."""

import os
from pathlib import Path

from esscli.core.connection import Connection
from esscli.core.errors import InputError
from esscli.server.local import LocalServer, Status
from esscli.server.settings import RELEASES, variable
lazy from esscli.server import backups


def own_server() -> Connection | None:
    """The server that the `NEO4J_*` variables name, if they do."""
    if not (uri := variable("NEO4J_URI")):
        return None
    return Connection(
        uri=uri,
        username=variable("NEO4J_USERNAME") or "neo4j",
        password=os.environ.get("NEO4J_PASSWORD", ""),
        database=variable("NEO4J_DATABASE"),
    )


def connection() -> Connection:
    """The user's own server, or else the local one, which is started if need be."""
    return own_server() or LocalServer().start()


def local_server(task: str) -> LocalServer:
    """The local server, for a `task` that makes no sense while the user's own is selected."""
    if own := own_server():
        raise InputError(
            f"NEO4J_URI selects your own server, {own.uri}, and esscli can {task} only the "
            "local one. Unset NEO4J_URI to work on that."
        )
    return LocalServer()


def status() -> Status:
    """The state of the local server."""
    return LocalServer().status()


def stop() -> bool:
    """Stop this home's local server, of whichever release, and say whether one was running."""
    stopped = [LocalServer(release=release).stop() for release in RELEASES]
    return any(stopped)


def backup(file: str | Path) -> None:
    """Write the whole local graph, the user's additions included, to one file."""
    backups.backup(local_server("back up"), Path(file).expanduser())


def restore(file: str | Path) -> None:
    """Replace the whole local graph with a backup. If that fails, the graph is as it was."""
    backups.restore(local_server("restore"), Path(file).expanduser())
