"""Methods run over many settings, and over networks changed at random."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd

from esscli.analysis import perturbation
from esscli.analysis.evaluation.cutoffs import Cutoffs, headline
from esscli.analysis.evaluation.metrics import Ordering
from esscli.analysis.method import Method
from esscli.analysis.parallel import spread
from esscli.analysis.running import run
from esscli.analysis.workspace import Workspace
from esscli.core import progress
from esscli.core.dataset import Dataset, Floats

Job = tuple[Method, dict[str, Any]]


@dataclass(frozen=True)
class Change:
    """One random network. `share` is of the interactions, and NaN for a rewiring."""

    kind: Literal["remove", "add", "rewire"]
    share: float
    repeat: int
    seed: int

    def apply(self, dataset: Dataset) -> Dataset:
        """The changed data set, which depends on nothing else that a sweep holds."""
        rng = np.random.default_rng([self.seed, self.repeat, *f"{self.kind}{self.share}".encode()])
        if self.kind == "remove":
            edges = perturbation.remove_edges(dataset.edges, self.share, rng)
        elif self.kind == "add":
            edges = perturbation.add_edges(dataset.edges, len(dataset.proteins), self.share, rng)
        else:
            edges = perturbation.rewire(dataset.edges, rng)
        return perturbation.with_edges(dataset, edges, rng)


def _score(shared: tuple[Dataset, Workspace], job: Job) -> Floats:
    (dataset, work), (method, settings) = shared, job
    with progress.listening():
        return run(method, dataset, settings, work).score


def score_settings(dataset: Dataset, jobs: Sequence[Job], scheduler: str | None) -> list[Floats]:
    """Each job's scores. What a method's settings share, such as FDP's fusion, is done once."""
    shared = dataset, Workspace(dataset)
    # Each method runs once here first, so that other processes get its work ready made.
    for method, settings in {job[0].name: job for job in reversed(jobs)}.values():
        if not method.reads_labels:
            with progress.step(f"Ranking with {method.name}"):
                run(method, dataset, settings, shared[1])
    return spread(_score, shared, jobs, scheduler=scheduler, title="Trying each setting")


def measures(score: Floats, essential: Floats | None, top: Cutoffs) -> dict[str, float]:
    """How many proteins have a score and, with labels, how good the scores are."""
    scored = {"scored": int(np.count_nonzero(~np.isnan(score)))}
    return scored | ({} if essential is None else headline(Ordering(score, essential), top))


def stability(before: Floats, after: Floats, top: Cutoffs) -> dict[str, float]:
    """Spearman's correlation, and the share of the first top list that is kept.

    Unscored proteins are tied last, and ties at the cut-off are broken alike on both sides.
    """
    ranks = pd.DataFrame({"before": before, "after": after}).rank(na_option="top")
    label, k = next(iter(top.items()))
    lists = [np.argsort(-score, kind="stable")[:k] for score in (before, after)]
    kept = len(np.intersect1d(lists[0], lists[1])) / k
    return {f"kept_{label}": kept, "spearman": ranks.corr().to_numpy()[0, 1]}


def _try_change(
    shared: tuple[Dataset, Sequence[Job], Sequence[Floats], Cutoffs], change: Change
) -> list[dict[str, float]]:
    dataset, jobs, originals, top = shared
    changed = change.apply(dataset)
    work = Workspace(changed)
    scores = [_score((changed, work), job) for job in jobs]
    return [
        measures(score, dataset.essential, top) | stability(original, score, top)
        for score, original in zip(scores, originals, strict=True)
    ]


def try_changes(
    dataset: Dataset,
    jobs: Sequence[Job],
    originals: Sequence[Floats],
    changes: Sequence[Change],
    top: Cutoffs,
    scheduler: str | None,
) -> pd.DataFrame:
    """A row per job and network, indexed by job: the real network first, then each change."""
    shared = dataset, jobs, originals, top
    title = "Ranking changed networks"
    found = spread(_try_change, shared, changes, scheduler=scheduler, title=title)
    rows = [
        {"job": job, "change": "none", "share": 0.0, "repeat": 1}
        | measures(score, dataset.essential, top)
        | stability(score, score, top)
        for job, score in enumerate(originals)
    ] + [
        {"job": job, "change": change.kind, "share": change.share, "repeat": change.repeat} | row
        for change, by_job in zip(changes, found, strict=True)
        for job, row in enumerate(by_job)
    ]
    return pd.DataFrame(rows).set_index("job").sort_index(kind="stable")


def over_repeats(trials: pd.DataFrame) -> pd.DataFrame:
    """The means of `try_changes` over the repeats, with the spread of average precision.

    For rewired networks `p` is (1 + the repeats as good as the real one) / (1 + the repeats).
    """
    keys = ["job", "change", "share"]
    groups = trials.drop(columns="repeat").groupby(keys, sort=False, dropna=False)
    table = groups.mean()
    table.insert(0, "repeats", groups.size())
    if "average_precision" in trials:
        table["average_precision_sd"] = groups["average_precision"].std()
    table = table.reset_index(keys[1:])
    rewired = table["change"] == "rewire"
    if "average_precision" in trials and rewired.any():
        precision = trials["average_precision"]
        null = precision[trials["change"] == "rewire"]
        as_good = (null >= precision[trials["change"] == "none"].loc[null.index]).groupby("job")
        table["p"] = math.nan
        table.loc[rewired, "p"] = (1 + as_good.sum()) / (1 + as_good.size())
    return table
