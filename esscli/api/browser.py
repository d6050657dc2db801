"""Neo4j Browser: its guide, links into it, and its style and queries for other servers."""

from pathlib import Path
from urllib.parse import quote, urlencode

from esscli.core.atomic import replacing
from esscli.core.connection import Connection
from esscli.cypher import library
from esscli.server import style, web
from esscli.server.local import LocalServer

# The guide's pages: modules, hubs, time and scores.
_PAGES = [
    ["complex-module", "protein-modules", "neighbourhood"],
    ["top-hubs", "bridging-hubs"],
    ["active-subnetwork", "complex-cycle"],
    ["candidates", "missed-essentials", "scores-by-term", "disagreements"],
]


def _guide(dataset: str | None) -> str:
    if dataset is None:
        return web.guide(None)
    pages = [
        [web.Example(q.title, q.description, q.filled(dataset)) for q in map(library.get, page)]
        for page in _PAGES
    ]
    return web.guide(dataset, pages)


def publish(connection: Connection, dataset_name: str | None) -> None:
    """Point the guide's queries at a data set, or at none. Only the local server has a guide."""
    if connection.browser is None:
        return
    server = LocalServer()
    if server.status().browser == connection.browser:
        web.publish(server.folder, _guide(dataset_name))


def link(connection: Connection, cypher: str | None = None) -> str | None:
    """The Browser's address, with all but the password filled in and `cypher` in the editor.

    None for a server of the user's own, whose Browser could be anywhere.
    """
    if connection.browser is None:
        return None
    filled = {
        "dbms": connection.uri.replace("://", f"://{connection.username}@"),
        "db": connection.database,
    }
    if cypher:
        filled |= {"cmd": "edit", "arg": cypher}
    return f"{connection.browser}?{urlencode(filled, safe=':/@', quote_via=quote)}"


def neighbourhood_link(connection: Connection, dataset_name: str, protein_id: str) -> str | None:
    """A link to the query that draws a protein with its partners."""
    return link(connection, library.get("neighbourhood").filled(dataset_name, protein=protein_id))


def export(folder: str | Path, dataset_name: str) -> list[Path]:
    """Write the style, the guide and each query, filled in for a data set, for any Browser."""
    files = {"esscli.grass": style.grass(), "esscli.html": _guide(dataset_name)}
    for query in map(library.get, library.names()):
        # The Browser names a favourite after its opening comment.
        files[f"{query.name}.cypher"] = f"// {query.title}\n{query.filled(dataset_name)}\n"
    folder = Path(folder).expanduser()
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        with replacing(folder / name) as draft:
            draft.write_text(text, encoding="utf-8")
    return [folder / name for name in files]
