"""Reading and writing a data set's interactions in bulk."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from esscli.core.dataset import Flags, Floats, Pairs, pair_keys, simple_edges
from esscli.cypher.columns import Positions, batches, used_only, with_nulls
from esscli.cypher.manifest import Manifest
from esscli.cypher.runner import Transaction


def read(tx: Transaction, at: Positions, name: str | None = None) -> tuple[Pairs, Floats | None]:
    """Every interaction, with the numeric property `name` if one is asked for."""
    rows = tx.rows("neighbourhoods", name=name)
    first, second = at.nested((row[0] for row in rows), [row[1] for row in rows])
    edges = simple_edges(first, second)
    if name is None:
        return edges, None
    values = np.fromiter(chain.from_iterable(row[2] for row in rows), dtype=float)
    return edges, values[np.unique(first << 32 | second, return_index=True)[1]]


def read_active(tx: Transaction, at: Positions, times: int) -> tuple[Pairs, ...]:
    """Each time point's interactions."""
    found = {time: (first, second) for time, first, second in tx.rows("active_subnetworks")}
    return tuple(
        simple_edges(*map(at.of, found.get(time, ((), ())))) for time in range(1, times + 1)
    )


def timetable(edges: Pairs, subnetworks: Sequence[Pairs]) -> Flags:
    """Interactions by time points: whether each is active."""
    keys = pair_keys(edges)
    table = np.zeros((len(edges), len(subnetworks)), dtype=bool)
    for time, active in enumerate(subnetworks):
        table[np.searchsorted(keys, pair_keys(active)), time] = True
    return table


def time_patterns(table: Flags) -> tuple[list[list[int]], NDArray[np.intp]]:
    """The distinct `active_at` lists of a timetable, and which one each row has."""
    pattern = np.zeros(len(table), dtype=np.intp)
    for column in np.packbits(table, axis=1).T:
        pattern = pd.factorize(pattern << 8 | column)[0]
    example = np.zeros(pattern.max(initial=-1) + 1, dtype=np.intp)
    example[pattern] = np.arange(len(table))
    return [(np.flatnonzero(row) + 1).tolist() for row in table[example]], pattern


def create(
    tx: Transaction,
    proteins: Sequence[str],
    edges: Pairs,
    confidence: Floats | None,
    table: Flags | None,
) -> None:
    for rows in batches("Writing interactions", len(edges)):
        ids, ends = used_only(proteins, edges[rows])
        patterns, pattern = ([], np.empty(0)) if table is None else time_patterns(table[rows])
        tx.rows(
            "interactions_create",
            ids=ids,
            first=ends[:, 0].tolist(),
            second=ends[:, 1].tolist(),
            confidence=[] if confidence is None else with_nulls(confidence[rows]),
            patterns=patterns,
            pattern=pattern.tolist(),
        )


def _by_protein(proteins: Sequence[str], edges: Pairs) -> dict[str, Any]:
    """The first ends, each with a map from its partners to their rows."""
    partners: dict[str, dict[str, int]] = {}
    for row, (first, second) in enumerate(edges.tolist()):
        partners.setdefault(proteins[first], {})[proteins[second]] = row
    return {"ids": list(partners), "partners": list(partners.values())}


def set_property(
    tx: Transaction, proteins: Sequence[str], edges: Pairs, name: str, values: list[Any]
) -> None:
    for rows in batches(f"Writing {name}", len(edges)):
        pairs = _by_protein(proteins, edges[rows])
        tx.rows("interactions_set", name=name, values=values[rows], **pairs)


def delete(tx: Transaction, manifest: Manifest, proteins: Sequence[str], edges: Pairs) -> None:
    for rows in batches("Removing interactions", len(edges)):
        pairs = _by_protein(proteins, edges[rows])
        tx.rows("interactions_delete", link_keys=manifest.link_keys, **pairs)
