"""The one way in which statements reach Neo4j, and what its failures mean to a user."""

import logging
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

import neo4j
from neo4j import exceptions

from esscli.core.connection import Connection
from esscli.core.errors import EsscliError, GraphError, LimitError

# A cluster needs time to elect a leader; a single server that is gone stays gone.
_RETRY_SECONDS = {"routed": 20, "direct": 1}
# What creating, changing or deleting one relationship costs a transaction on Neo4j 5.26, commit
# included. One figure for all three means that what can be loaded can also be dropped.
_BYTES_A_CHANGE = 2_000
_ALWAYS_FITS = 60e6
_UNITS = {"B": 0, "KiB": 10, "MiB": 20, "GiB": 30, "TiB": 40}
_MORE_HEAP = (
    "Give the server more heap (for the local one: esscli db stop, then set ESSCLI_HEAP, such "
    "as 8g), or load fewer interactions."
)

# The driver logs each retry as a warning; the outcome is all that a user needs.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


@cache
def statement(name: str) -> str:
    """The text of a named statement."""
    return (files("esscli.cypher") / "queries" / f"{name}.cypher").read_text(encoding="utf-8")


class Transaction:
    """Runs named statements about one data set, whose name each gets as `$dataset`."""

    def __init__(self, database: Database, tx: neo4j.ManagedTransaction, dataset: str) -> None:
        self.database = database
        self.dataset = dataset
        self.driver_transaction = tx

    def rows(self, statement_name: str, /, **parameters: Any) -> list[neo4j.Record]:
        parameters["dataset"] = self.dataset
        return list(self.driver_transaction.run(statement(statement_name), parameters))

    def value(self, statement_name: str, /, **parameters: Any) -> Any:
        """The first value of the first record, or None."""
        rows = self.rows(statement_name, **parameters)
        return rows[0][0] if rows else None


class Database:
    """A connection that runs work in managed transactions, which the driver may retry."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        kind = "routed" if connection.uri.startswith("neo4j") else "direct"
        with self._explained():
            self._driver = neo4j.GraphDatabase.driver(
                connection.uri,
                auth=(connection.username, connection.password),
                connection_timeout=10,
                max_transaction_retry_time=_RETRY_SECONDS[kind],
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
            try:
                self._driver.verify_connectivity()
            except (exceptions.ServiceUnavailable, ValueError, OSError) as error:
                self.close()
                raise GraphError(
                    f"Cannot reach Neo4j at {connection.uri}. Check that it is running, and "
                    "that NEO4J_URI is its address."
                ) from error
            except BaseException:
                self.close()
                raise
        # Shared bookmarks let a cluster's readers see what this connection has written.
        self._bookmarks = neo4j.GraphDatabase.bookmark_manager()

    def close(self) -> None:
        self._driver.close()

    def run[T](self, work: Callable[[Transaction], T], dataset: str = "", write: bool = False) -> T:
        """Do `work` in one transaction: all of it, or none."""

        def attempt(tx: neo4j.ManagedTransaction) -> T:
            try:
                return work(Transaction(self, tx, dataset))
            except exceptions.Neo4jError as error:
                # The driver takes these for passing faults, and would do it all again.
                if _out_of_memory(error):
                    raise self._explain(error) from error
                raise

        with (
            self._explained(),
            self._driver.session(
                database=self.connection.database, bookmark_manager=self._bookmarks, fetch_size=-1
            ) as session,
        ):
            return (session.execute_write if write else session.execute_read)(attempt)

    def query(
        self, text: str, parameters: Mapping[str, Any], write: bool
    ) -> tuple[list[str], list[list[Any]]]:
        """The columns and rows of a user's statement, as plain Python values."""

        def work(tx: Transaction) -> tuple[list[str], list[list[Any]]]:
            result = tx.driver_transaction.run(text, dict(parameters))
            return list(result.keys()), [[_plain(value) for value in record] for record in result]

        return self.run(work, write=write)

    def require_room(self, changes: int, job: str) -> None:
        """Refuse a write to more nodes and relationships than one transaction can hold."""
        needed = changes * _BYTES_A_CHANGE
        if needed > _ALWAYS_FITS and needed > self._transaction_limit:
            raise LimitError(
                f"{job} needs about {needed / 1e9:,.2f} GB in one transaction, and the server "
                f"allows {self._transaction_limit / 1e9:,.2f} GB. Nothing was changed. {_MORE_HEAP}"
            )

    @cached_property
    def _transaction_limit(self) -> float:
        try:
            settings = self.run(lambda tx: tx.value("transaction_limits"))
        except GraphError:
            # A hosted server may hide its settings; it then enforces them itself.
            settings = []
        sizes = (re.fullmatch(r"([\d.]+)(\w+)", setting or "") for setting in settings)
        limits = (float(size[1]) * 2 ** _UNITS[size[2]] for size in sizes if size)
        return min(filter(None, limits), default=float("inf"))

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (exceptions.Neo4jError, exceptions.DriverError) as error:
            raise self._explain(error) from error

    def _explain(self, error: Exception) -> EsscliError:
        uri = self.connection.uri
        if isinstance(error, exceptions.AuthError):
            return GraphError(
                f"Neo4j at {uri} refused the password of user {self.connection.username}. "
                "Check NEO4J_USERNAME and NEO4J_PASSWORD."
            )
        if isinstance(error, exceptions.ConfigurationError):
            return GraphError(f"NEO4J_URI must be like neo4j://host:7687, not {uri!r}: {error}")
        if not isinstance(error, exceptions.Neo4jError):
            return GraphError(
                f"The connection to Neo4j at {uri} was lost. The graph holds either all of "
                "this command's change or none of it: run the command again."
            )
        if _out_of_memory(error):
            return LimitError(f"Neo4j ran out of memory. Nothing was changed. {_MORE_HEAP}")
        if error.code == "Neo.ClientError.Statement.AccessMode":
            return GraphError("This query would change the graph. Give --write to allow that.")
        if isinstance(error, exceptions.DatabaseError):
            return GraphError(
                f"Neo4j failed: {error.message} If its disk is full, free some space and restart "
                "it. The graph holds either all of this command's change or none of it."
            )
        return GraphError(f"Neo4j refused the request: {error.message}")


def _out_of_memory(error: exceptions.Neo4jError) -> bool:
    return "OutOfMemory" in (error.code or "") or "MemoryLimit" in (error.code or "")


def _plain(value: Any) -> Any:
    """Nodes and relationships become dicts of their properties, and times ISO text."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, neo4j.graph.Path):
        return [_plain(node) for node in value.nodes]
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if hasattr(value, "iso_format"):
        return value.iso_format()
    return [_plain(item) for item in value] if isinstance(value, list | tuple) else str(value)
