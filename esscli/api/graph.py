"""The graph: ranking what it holds, and connecting to it."""

from collections.abc import Iterable
from typing import Any

from esscli.analysis import registry
from esscli.api import server
from esscli.api.exploring import Exploring
from esscli.api.exporting import Exporting
from esscli.api.store import check_name
from esscli.core.connection import Connection
from esscli.core.dataset import Dataset
from esscli.core.ranking import Ranking
from esscli.cypher import reading, scores
lazy from esscli.api.ranking import chosen_methods, method_names, rank_many


class Graph(Exploring, Exporting):
    """A connection to Neo4j. Use it in a `with` block, or `close` it."""

    def rank(
        self, method: str = registry.DEFAULT_METHOD, dataset: str | None = None, **options: Any
    ) -> Ranking:
        """Rank a stored data set with one method; the options are those of `rank_many`."""
        return self.rank_many([registry.get(method).name], dataset, **options)[0]

    def rank_many(
        self,
        methods: str | Iterable[str] = "all",
        dataset: str | None = None,
        *,
        name: str | None = None,
        write: bool = True,
        train_on: str | Dataset | None = None,
        **options: Any,
    ) -> list[Ranking]:
        """Read what the methods need, rank, and store the scores, all or nothing.

        Args:
            name: Store one method's scores under this name, beside its usual ones.
            write: Whether to store anything.
            train_on: The data set from which a method that reads labels learns.
            options: The methods' parameters, and the other keywords of `esscli.rank_many`.
        """
        methods = method_names(methods)
        needed = {need for method in chosen_methods(methods) for need in method.inputs}
        if options.get("stability"):
            needed.add("network")
        if name is not None:
            check_name(name, "ranking")
        data = self._read(dataset, lambda tx, it: reading.read_dataset(tx, it, needed), lock=write)
        teacher = self.dataset(train_on, needed) if isinstance(train_on, str) else train_on
        rankings = rank_many(data, methods, name=name, train_on=teacher, **options)
        if write:
            self._write(data.name, "Storing scores", lambda tx: scores.write(tx, data, rankings))
        return rankings


def connect(
    uri: str | None = None,
    username: str = "neo4j",
    password: str = "",
    database: str | None = None,
) -> Graph:
    """Connect to `uri`, else to the server that `NEO4J_URI` names, else to the local one.

    The local server is installed and started if need be, and left running.
    """
    return Graph(Connection(uri, username, password, database) if uri else server.connection())
