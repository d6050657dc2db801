"""What a method finds, and the ranking made from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from esscli.core.dataset import Floats

TIE_TOLERANCE = 1e-11


@dataclass(frozen=True, eq=False)
class Modules:
    """Overlapping modules: parallel arrays with one entry per membership.

    A module is known by the position of the protein that seeded it.
    """

    seed: NDArray[np.int64]
    member: NDArray[np.int64]
    weighted_degree: Floats

    def __len__(self) -> int:
        return len(np.unique(self.seed))


@dataclass(frozen=True, eq=False)
class Links:
    """Each protein's strongest links in a derived network, by source and then falling weight."""

    source: NDArray[np.int64]
    target: NDArray[np.int64]
    weight: Floats


@dataclass(frozen=True, eq=False, kw_only=True)
class Scores:
    """A method's result, in the data set's order of proteins.

    Attributes:
        score: Higher is more likely essential; NaN where the method cannot score.
        parts: More columns per protein: floats (NaN if absent), integers, or text (None).
        edge_weight: A weight per interaction; NaN where there is none.
        notes: What a reader of these scores should be told.
    """

    score: Floats
    parts: Mapping[str, NDArray[Any]] = field(default_factory=dict)
    modules: Modules | None = None
    edge_weight: Floats | None = None
    links: Links | None = None
    notes: tuple[str, ...] = ()


def property_name(run: str, part: str) -> str:
    """Where a part of a run is stored.

    >>> property_name("naive-poem", "rank")
    'naive_poem_rank'
    """
    return f"{run.replace('-', '_')}_{part}"


def settle_ties(score: Floats) -> Floats:
    """Make scores that differ only by rounding noise equal, so that noise decides no rank.

    >>> settle_ties(np.array([0.1 + 0.2, 0.3, 0.2])).tolist()
    [0.3, 0.3, 0.2]
    """
    order = np.argsort(score)[: np.count_nonzero(~np.isnan(score))]
    ordered = score[order]
    starts = np.diff(ordered, prepend=-np.inf) > TIE_TOLERANCE * np.abs(ordered)
    settled = score.copy()
    settled[order] = ordered[starts][np.cumsum(starts) - 1]
    return settled


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Ranking(Scores):
    """A method's scores for every protein of a data set, with how they were made.

    Attributes:
        name: What it is stored and shown as: the method's name unless another was given.
        inputs: The inputs that the method would read, so that a change makes it stale.
        revision: The graph's revision of the data that was ranked, if it came from there.
    """

    name: str
    method: str
    dataset: str
    proteins: tuple[str, ...]
    symbols: Sequence[str] | None = None
    parameters: Mapping[str, Any] = field(default_factory=dict)
    inputs: tuple[str, ...] = ()
    revision: str | None = None

    @cached_property
    def order(self) -> NDArray[np.intp]:
        """Positions from best to worst: equal scores by identifier, unscored proteins last."""
        return np.argsort(-self.score, kind="stable")

    @cached_property
    def rank(self) -> Floats:
        """Each protein's rank, from 1; NaN if it is unscored."""
        rank = np.empty(len(self.score))
        rank[self.order] = np.arange(1, len(rank) + 1)
        return np.where(np.isnan(self.score), np.nan, rank)

    @property
    def scored(self) -> int:
        """How many proteins have a score."""
        return int(np.count_nonzero(~np.isnan(self.score)))

    def to_frame(self) -> pd.DataFrame:
        """A row per protein, best first: `rank`, `protein`, `score`, the parts, and `symbol`."""
        columns = {
            "rank": pd.array(self.rank, dtype="Int64"),
            "protein": self.proteins,
            "score": self.score,
            **self.parts,
        }
        if self.symbols is not None:
            columns["symbol"] = [symbol or None for symbol in self.symbols]
        return pd.DataFrame(columns).iloc[self.order].reset_index(drop=True)

    def top(self, count: int = 10) -> pd.DataFrame:
        """The first rows of `to_frame`."""
        return self.to_frame().head(count)

    def __repr__(self) -> str:
        counts = f"{self.scored:,} of {len(self.score):,} scored"
        return f"<Ranking {self.name} of {self.dataset}: {counts}>"
