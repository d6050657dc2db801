"""Which Neo4j to use: the user's own, or else the local one."""

import os

from esscli.core.connection import Connection
from esscli.server.local import LocalServer
from esscli.server.settings import variable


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
