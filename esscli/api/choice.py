"""The data set in use: the user's own setting, kept for each server."""

import hashlib
from pathlib import Path

from esscli.core.atomic import replacing
from esscli.core.connection import Connection
from esscli.server.settings import home


def _file(connection: Connection) -> Path:
    # The local server's port can change between starts.
    server = "local" if connection.browser else f"{connection.uri} {connection.database}"
    return home() / "in-use" / hashlib.sha256(server.encode()).hexdigest()[:16]


def recall(connection: Connection) -> str | None:
    file = _file(connection)
    return file.read_text(encoding="utf-8") if file.exists() else None


def remember(connection: Connection, dataset: str) -> None:
    file = _file(connection)
    home().mkdir(mode=0o700, parents=True, exist_ok=True)
    file.parent.mkdir(mode=0o700, exist_ok=True)
    with replacing(file) as draft:
        draft.chmod(0o600)
        draft.write_text(dataset, encoding="utf-8")
