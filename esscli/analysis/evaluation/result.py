"""The evaluation of several rankings, as tables that are computed when first read."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations
from typing import cast

import numpy as np
import pandas as pd

from esscli.analysis.evaluation import bootstrap, curves
from esscli.analysis.evaluation.ablation import ablate
from esscli.analysis.evaluation.cutoffs import (
    COUNTS,
    PERCENTS,
    Cutoffs,
    Top,
    classification,
    cutoffs,
    headline,
    overlap,
)
from esscli.analysis.evaluation.matched import DegreeMatched
from esscli.analysis.evaluation.metrics import Ordering, labelled
from esscli.analysis.method import require_inputs
from esscli.analysis.network import Network
from esscli.core.dataset import Dataset, Floats
from esscli.core.errors import InputError
from esscli.core.ranking import Ranking

# The length of list that POEM's paper compares, and that to which its jackknife areas fit.
LIST_LENGTH = 200
JACKKNIFE_DEPTH = 1000

_TEST = ["difference", "low", "high", "p"]


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation:
    """Rankings judged on all labelled proteins, with unscored ones tied last.

    Every count and area is its expected value over the orders of tied proteins. Each property
    is a table.

    Attributes:
        top: The cut-offs, or None for each table's usual ones.
        against: The rankings that the others are compared with; with none, every pair is.
    """

    dataset: Dataset
    rankings: tuple[Ranking, ...]
    top: Top | None = None
    against: tuple[str, ...] = ()
    resamples: int = bootstrap.RESAMPLES
    confidence: float = 0.95
    seed: int = 0
    scheduler: str | None = None

    def __post_init__(self) -> None:
        require_inputs(self.dataset, ("essential",), "Evaluation")
        cutoffs(self.top, self.labelled)
        if not 20 <= self.resamples <= 100_000:
            raise InputError(f"--resamples must be from 20 to 100,000, not {self.resamples:,}.")
        if not 0 < self.confidence < 1:
            raise InputError(f"--confidence must lie between 0 and 1, not {self.confidence:g}.")
        if self.seed < 0:
            raise InputError(f"--seed must not be negative, as {self.seed} is.")

    @property
    def _labels(self) -> Floats:
        return cast(Floats, self.dataset.essential)

    @property
    def labelled(self) -> int:
        """The number of proteins with a label."""
        return len(labelled(self._labels))

    @property
    def essentials(self) -> int:
        """The number of proteins labelled essential."""
        return int(np.nansum(self._labels))

    @cached_property
    def summary(self) -> pd.DataFrame:
        """A row per ranking: how much it scores, essentials in its top k, and both areas."""
        return pd.DataFrame(
            {"method": name, "scored": each.scored, "coverage": each.scored / len(each)}
            | headline(each, self._cut())
            for name, each in self._orderings.items()
        )

    @cached_property
    def cutoffs(self) -> pd.DataFrame:
        """Essentials, sensitivity, specificity, PPV, NPV, F and accuracy at each cut-off.

        The usual cut-offs are 100 to 600, 1% to 25%, and the number of essential proteins.
        """
        top = self._cut()
        if self.top is None:
            top |= cutoffs([*PERCENTS, self.essentials], self.labelled)
        return classification(self._orderings, top)

    @cached_property
    def curves(self) -> pd.DataFrame:
        """The jackknife, precision-recall and ROC curves of the rankings and of random orders."""
        return curves.curve_points(self._with_random)

    @cached_property
    def areas(self) -> pd.DataFrame:
        """The areas under those curves. The jackknife's is also given for the top of the list."""
        depths = cutoffs(min(JACKKNIFE_DEPTH, self.labelled), self.labelled)
        if self.top is not None:
            depths |= self._cut()
        return pd.DataFrame(
            {
                "method": name,
                "average_precision": each.average_precision,
                "average_precision_sklearn": each.stepped_precision,
                "auroc": each.auroc,
                "jackknife": curves.jackknife_area(each, len(each)),
                **{f"jackknife_{at}": curves.jackknife_area(each, k) for at, k in depths.items()},
            }
            for name, each in self._with_random.items()
        )

    @cached_property
    def intervals(self) -> pd.DataFrame:
        """Each measure of the summary with its bootstrap interval."""
        return pd.DataFrame(
            [
                (name, measure, value, *bootstrap.interval(draws, self.confidence))
                for name, measures in self._sampled.items()
                for measure, (value, draws) in measures.items()
            ],
            columns=["method", "measure", "value", "low", "high"],
        )

    @cached_property
    def comparisons(self) -> pd.DataFrame:
        """Method minus reference, with a paired interval, and p adjusted within each measure."""
        sampled = self._sampled
        rows = [
            (name, reference, measure, *self._test(own, sampled[reference][measure]))
            for name, reference in self._pairs
            for measure, own in sampled[name].items()
        ]
        return _adjusted(pd.DataFrame(rows, columns=["method", "reference", "measure", *_TEST]))

    @cached_property
    def matched(self) -> pd.DataFrame:
        """AUROC among proteins of equal degree, and the essentials that degree alone explains."""
        degree = Network(len(self.dataset.proteins), self.dataset.edges).degree
        known = degree[labelled(self._labels)]
        matches = [DegreeMatched(each, known) for each in self._orderings.values()]
        essential = matches[0].ordering.essential
        statistics = [match.auroc for match in matches]
        draws = bootstrap.resample(statistics, essential, self.resamples, self.seed, self.scheduler)
        low, high = bootstrap.interval(draws, self.confidence)
        table = pd.DataFrame(
            {
                "method": list(self._orderings),
                "matched": len(matches[0].cases),
                "auroc": self.summary["auroc"],
                "matched_auroc": [match.auroc()[0] for match in matches],
                "low": low,
                "high": high,
            }
        )
        table.loc[table["matched"] == 0, ["matched_auroc", "low", "high"]] = np.nan
        for label, k in self._cut([LIST_LENGTH]).items():
            table[f"top_{label}"] = [float(match.ordering.hits(k)) for match in matches]
            table[f"by_degree_{label}"] = [match.expected_hits(k) for match in matches]
        return table

    @cached_property
    def overlap(self) -> pd.DataFrame:
        """What two top lists share, and the essentials among the proteins that only one has."""
        orderings = self._orderings
        return pd.DataFrame(
            {"method": name, "reference": other} | overlap(orderings[name], orderings[other], k)
            for name, other in self._pairs
            for k in self._cut([LIST_LENGTH]).values()
        )

    @cached_property
    def ablation(self) -> pd.DataFrame:
        """Each method without each optional input: its measure, and the change, tested in pairs."""
        scores = ablate(self.dataset, self.rankings, self.scheduler)
        ablated = self._sample([Ordering(score, self._labels) for score in scores.values()])
        rows = [
            (name, gone, measure, own[0], *self._test(own, self._sampled[name][measure]))
            for (name, gone), measures in zip(scores, ablated, strict=True)
            for measure, own in measures.items()
        ]
        columns = ["method", "without", "measure", "value", *_TEST]
        return _adjusted(pd.DataFrame(rows, columns=columns))

    def best_first(self) -> Evaluation:
        """The same evaluation, with its rankings by falling average precision."""
        order = np.argsort(-self.summary["average_precision"].to_numpy(), kind="stable")
        return replace(self, rankings=tuple(self.rankings[at] for at in order))

    def __repr__(self) -> str:
        return f"<Evaluation of {', '.join(self._orderings)} on {self.dataset.title}>"

    def _cut(self, usual: Sequence[int] = COUNTS) -> Cutoffs:
        return cutoffs(self.top, self.labelled, usual)

    @cached_property
    def _orderings(self) -> dict[str, Ordering]:
        return {each.name: Ordering(each.score, self._labels) for each in self.rankings}

    @cached_property
    def _with_random(self) -> dict[str, Ordering]:
        return self._orderings | curves.random_orders(self._labels, self.seed)

    @cached_property
    def _pairs(self) -> list[tuple[str, str]]:
        """Each pair once, with the reference second."""
        if len(self.rankings) < 2:
            raise InputError("A comparison takes two rankings: add a --method, or --scores.")
        others = [name for name in self._orderings if name not in self.against]
        pairs = combinations([*others, *self.against], 2)
        return [pair for pair in pairs if pair[1] in self.against or not self.against]

    @cached_property
    def _sampled(self) -> dict[str, dict[str, tuple[float, Floats]]]:
        return dict(zip(self._orderings, self._sample([*self._orderings.values()]), strict=True))

    def _sample(self, orderings: list[Ordering]) -> list[dict[str, tuple[float, Floats]]]:
        """Each measure's value and resampled values. The seed gives every call the same draws."""
        if not orderings:
            return []
        top = self._cut()
        names = ["average_precision", "auroc", *(f"top_{label}" for label in top)]
        ks = list(top.values())
        draws = bootstrap.bootstrap(orderings, ks, self.resamples, self.seed, self.scheduler)
        values = [headline(each, top) for each in orderings]
        return [
            {name: (value[name], row) for name, row in zip(names, rows, strict=True)}
            for value, rows in zip(values, draws, strict=True)
        ]

    def _test(self, own: tuple[float, Floats], other: tuple[float, Floats]) -> tuple[float, ...]:
        difference, draws = own[0] - other[0], own[1] - other[1]
        low, high = bootstrap.interval(draws, self.confidence)
        return difference, low, high, bootstrap.p_value(difference, draws)


def _adjusted(tests: pd.DataFrame) -> pd.DataFrame:
    by_measure = tests.groupby("measure")["p"]
    return tests.assign(p_holm=by_measure.transform(lambda p: bootstrap.holm(p.to_numpy())))
