"""What differs between a stored data set and the one that is to replace it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from esscli.core.dataset import Dataset, Flags, Floats, Pairs, pair_keys, simple_edges
from esscli.cypher import interactions
from esscli.cypher.columns import Positions, read_columns, with_nulls
from esscli.cypher.manifest import LOAD, Manifest
from esscli.cypher.reading import read_flags
from esscli.cypher.runner import Transaction

Rows = NDArray[np.intp]


@dataclass(frozen=True)
class Contents:
    """What a load owns, in the form in which the graph holds it."""

    proteins: tuple[str, ...]
    columns: dict[str, list[Any]]
    edges: Pairs
    confidence: Floats | None = None
    timetable: Flags | None = None
    flags: Flags | None = None

    @classmethod
    def of(cls, dataset: Dataset) -> Contents:
        activity = dataset.activity
        return cls(
            dataset.proteins,
            _protein_columns(dataset),
            dataset.edges,
            dataset.confidence,
            interactions.timetable(dataset.edges, activity.subnetworks) if activity else None,
            activity.flags if activity else None,
        )

    @classmethod
    def stored(cls, tx: Transaction, stored: Manifest) -> Contents:
        if not stored.revision:
            return cls((), {}, simple_edges([], []))
        loaded = [name for name, by in stored.protein_properties.items() if by == LOAD]
        proteins, columns = read_columns(tx, loaded)
        at = Positions(proteins)
        weight = "confidence" if "confidence" in stored.interaction_properties else None
        edges, confidence = interactions.read(tx, at, weight)
        if not (times := len(stored.layout.get("times", ()))):
            return cls(proteins, columns, edges, confidence)
        table = interactions.timetable(edges, interactions.read_active(tx, at, times))
        return cls(proteins, columns, edges, confidence, table, read_flags(tx, at, times))


def _protein_columns(dataset: Dataset) -> dict[str, list[Any]]:
    columns: dict[str, list[Any]] = {"symbol": dataset.symbols}
    if names := dataset.names:
        columns["description"] = [text or None for text in names.descriptions]
        columns["aliases"] = [list(known) or None for known in names.aliases]
    if dataset.essential is not None:
        columns["essential"] = [x if x is None else bool(x) for x in with_nulls(dataset.essential)]
    if dataset.orthologs is not None:
        counts = with_nulls(dataset.orthologs)
        columns["orthologs"] = [x if x is None or x % 1 else int(x) for x in counts]
    if dataset.expression is not None:
        rows = dataset.expression.values.tolist()
        columns["expression"] = [None if np.isnan(row[0]) else row for row in rows]
    return columns


@dataclass(frozen=True)
class Changes:
    """The difference. Rows are positions in the new contents unless they are of removals.

    Attributes:
        edited: For each protein property, the surviving proteins whose value differs.
        reweighted: Surviving interactions whose confidence differs.
        retimed: Surviving interactions whose active time points differ.
    """

    added_proteins: Rows
    removed_proteins: list[str]
    edited: dict[str, list[int]]
    added_edges: Rows
    removed_edges: Pairs
    reweighted: Rows
    retimed: Rows


def _differing(old: NDArray[Any] | None, new: NDArray[Any] | None, was: Rows, now: Rows) -> Rows:
    """Those of the rows `now` of `new` that are not the rows `was` of `old`."""
    if new is None:
        return now[:0]
    if old is None or old.shape[1:] != new.shape[1:]:
        return now
    before, after = old[was], new[now]
    differs = (before != after) & ~(np.isnan(before) & np.isnan(after))
    return now[differs.any(axis=1) if differs.ndim > 1 else differs]


def compare(old: Contents, new: Contents) -> Changes:
    position = dict(zip(new.proteins, range(len(new.proteins)), strict=True))
    moved = np.array([position.get(protein, -1) for protein in old.proteins], dtype=np.int64)
    surviving = [(was, now) for was, now in enumerate(moved.tolist()) if now >= 0]
    edited = {}
    for name, values in new.columns.items():
        before = old.columns.get(name) or [None] * len(old.proteins)
        edited[name] = [now for was, now in surviving if before[was] != values[now]]

    # Both orders of proteins are sorted, so a surviving pair keeps its orientation.
    old_keys, new_keys = pair_keys(moved[old.edges]), pair_keys(new.edges)
    found = np.searchsorted(new_keys, old_keys)
    stays = (old_keys >= 0) & (np.append(new_keys, -1)[found] == old_keys)
    was, now = np.flatnonzero(stays), found[stays]
    return Changes(
        added_proteins=np.delete(np.arange(len(new.proteins)), moved[moved >= 0]),
        removed_proteins=[old.proteins[at] for at in np.flatnonzero(moved < 0)],
        edited=edited,
        added_edges=np.delete(np.arange(len(new.edges)), now),
        removed_edges=old.edges[~stays],
        reweighted=_differing(old.confidence, new.confidence, was, now),
        retimed=_differing(old.timetable, new.timetable, was, now),
    )
