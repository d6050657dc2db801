"""Where a Neo4j server is, and how to sign in."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Connection:
    """A server's address and credentials. `browser` is set for the local server only."""

    uri: str
    username: str = "neo4j"
    password: str = field(default="", repr=False)
    database: str | None = None
    browser: str | None = None
