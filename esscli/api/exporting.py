"""A stored data set as tables, as a networkx graph, or as a file for another program."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
lazy import networkx as nx

from esscli.api.store import Store, as_frame, pick_runs
from esscli.core.errors import InputError
from esscli.cypher import interactions, notebook, reading, scores
from esscli.cypher.columns import Positions, read_columns
from esscli.cypher.manifest import Manifest
from esscli.cypher.runner import Transaction
from esscli.report import exports
from esscli.report.graphml import write_graphml
from esscli.report.tables import write_file, write_workbook

Tables = dict[str, pd.DataFrame]


def _proteins(tx: Transaction, stored: Manifest) -> pd.DataFrame:
    runs = [run["name"] for run in scores.runs(tx)]
    links = {scores.property_name(run, part) for run in runs for part in scores.LINK_PARTS}
    ids, columns = read_columns(tx, [key for key in stored.protein_properties if key not in links])
    return as_frame(["protein", *columns], list(zip(ids, *columns.values(), strict=True)))


def _interactions(tx: Transaction, stored: Manifest, ids: list[str]) -> pd.DataFrame:
    at = Positions(ids)
    columns: dict[str, Any] = {}
    edges = None
    for name in stored.interaction_properties:
        if name != "active_at":
            edges, columns[name] = interactions.read(tx, at, name)
    edges = interactions.read(tx, at)[0] if edges is None else edges
    if times := len(stored.layout.get("times", ())):
        table = interactions.timetable(edges, interactions.read_active(tx, at, times))
        patterns, pattern = interactions.time_patterns(table)
        columns["active_at"] = [list(patterns[which]) for which in pattern.tolist()]
    first, second = np.array(ids, dtype=object)[edges.T]
    return pd.DataFrame({"protein_a": first, "protein_b": second, **columns})


def _fused(tx: Transaction, stored: Manifest, run: str, strongest: int) -> pd.DataFrame:
    if strongest < 1:
        raise InputError(f"Keep at least 1 link a protein, not {strongest}.")
    data = reading.read_dataset(tx, stored, ())
    chosen = pick_runs(scores.runs(tx), [run], stored.name)
    if (links := scores.read(tx, stored, data, chosen, whole=True)[0].links) is None:
        raise InputError(f"{run} has no fused network; fdp and fdp-released give one.")
    kept = np.arange(len(links.source)) - np.searchsorted(links.source, links.source) < strongest
    ends = np.sort([links.source[kept], links.target[kept]], axis=0)
    first, second = np.array(data.proteins, dtype=object)[ends]
    frame = pd.DataFrame({"protein_a": first, "protein_b": second, "weight": links.weight[kept]})
    return frame.groupby(["protein_a", "protein_b"], as_index=False).max()


class Exporting(Store):
    """With `fused`, the name of a stored FDP ranking, its fused network stands in for the
    interactions, cut to each protein's `strongest` links."""

    def proteins(self, dataset: str | None = None) -> pd.DataFrame:
        """A row per protein, with its inputs, annotated properties and scores."""
        return self._read(dataset, _proteins)

    def tables(
        self, dataset: str | None = None, fused: str | None = None, strongest: int = 5
    ) -> Tables:
        """The tables `proteins` and `interactions`."""

        def work(tx: Transaction, stored: Manifest) -> Tables:
            nodes = _proteins(tx, stored)
            if fused:
                return {"proteins": nodes, "interactions": _fused(tx, stored, fused, strongest)}
            edges = _interactions(tx, stored, nodes["protein"].tolist())
            return {"proteins": nodes, "interactions": edges}

        return self._read(dataset, work)

    def to_networkx(
        self, dataset: str | None = None, fused: str | None = None, strongest: int = 5
    ) -> nx.Graph:
        """The network, with the proteins' and interactions' properties as attributes."""
        return exports.as_networkx(
            **self.tables(dataset, fused, strongest), name=self.title(dataset)
        )

    def export(
        self,
        path: str | Path,
        dataset: str | None = None,
        table: str | None = None,
        fused: str | None = None,
        strongest: int = 5,
    ) -> None:
        """Write GraphML or xlsx, which hold both tables, or one `table` as TSV, CSV or JSON."""
        form = exports.form_of(path)
        table = table or ("interactions" if fused else "proteins")
        if table not in ("proteins", "interactions"):
            raise InputError(f"The table must be proteins or interactions, not {table!r}.")
        if form == "graphml":
            tables = self.tables(dataset, fused, strongest)
            write_graphml(**tables, name=self.title(dataset), path=path)
        elif form == "xlsx":
            write_workbook(self.tables(dataset, fused, strongest), path)
        elif table == "proteins":
            write_file(self.proteins(dataset), path, form)
        else:
            write_file(self.tables(dataset, fused, strongest)[table], path, form)

    def py2neo(self) -> Any:
        """A `py2neo.Graph` on the same database. It needs the `py2neo` extra."""
        return notebook.py2neo_graph(self.connection)
