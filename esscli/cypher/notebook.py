"""The same database through py2neo, for notebooks that were written with it."""

from typing import Any

from esscli.core.connection import Connection
from esscli.core.errors import EsscliError


def py2neo_graph(connection: Connection) -> Any:
    try:
        import py2neo
    except ImportError as error:
        raise EsscliError("py2neo is optional: install esscli's py2neo extra.") from error
    credentials = connection.username, connection.password
    return py2neo.Graph(connection.uri, auth=credentials, name=connection.database)
