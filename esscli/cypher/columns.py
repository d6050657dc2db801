"""Arrays to and from the columns that statements take and return."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from esscli.core import progress
from esscli.cypher.runner import Transaction

BATCH_ROWS = 100_000


def with_nulls(values: NDArray[Any] | pd.Series) -> list[Any]:
    """Plain Python values, with None for whatever is missing."""
    plain = np.array(values, dtype=object)
    plain[np.asarray(pd.isna(values))] = None
    return plain.tolist()


def batches(title: str, count: int, size: int = BATCH_ROWS) -> Iterator[slice]:
    """Slices that cover `count` rows, a statement's worth each, with progress."""
    with progress.step(title, count) as advance:
        for start in range(0, count, size):
            yield slice(start, start + size)
            advance(min(size, count - start))


class Positions:
    """The positions of identifiers in a data set's order."""

    def __init__(self, proteins: Sequence[str]) -> None:
        self.proteins = proteins
        self._at = dict(zip(proteins, range(len(proteins)), strict=True))

    def __contains__(self, protein: str) -> bool:
        return protein in self._at

    def of(self, ids: Iterable[str]) -> NDArray[np.int64]:
        return np.fromiter(map(self._at.__getitem__, ids), dtype=np.int64)

    def nested(
        self, heads: Iterable[str], lists: Sequence[Sequence[str]]
    ) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Two columns with a row for each item of each list: its head, and the item."""
        lengths = np.fromiter(map(len, lists), dtype=np.int64)
        return np.repeat(self.of(heads), lengths), self.of(chain.from_iterable(lists))


def used_only(names: Sequence[str], positions: NDArray[Any]) -> tuple[list[str], NDArray[Any]]:
    """The names that `positions` refer to, and the positions among just those."""
    used = np.bincount(positions.ravel(), minlength=len(names)) > 0
    return [names[at] for at in np.flatnonzero(used).tolist()], (np.cumsum(used) - 1)[positions]


def read_columns(tx: Transaction, names: Iterable[str]) -> tuple[tuple[str, ...], dict[str, list]]:
    """The data set's identifiers, sorted, and the named properties in that order."""
    names = list(names)
    ids, columns = tx.rows("proteins", names=names)[0]
    order = sorted(range(len(ids)), key=ids.__getitem__)
    ordered = ([column[at] for at in order] for column in columns)
    return tuple(ids[at] for at in order), dict(zip(names, ordered, strict=True))


def write_columns(
    tx: Transaction, ids: Sequence[str], columns: Mapping[str, list], remove: Iterable[str] = ()
) -> None:
    """Set properties of the proteins with these identifiers, and remove others."""
    if columns := {**{name: [] for name in remove}, **columns}:
        for rows in batches("Writing properties", len(ids), max(1, 4 * BATCH_ROWS // len(columns))):
            values = [column[rows] for column in columns.values()]
            tx.rows("proteins_set", ids=list(ids[rows]), names=list(columns), columns=values)
