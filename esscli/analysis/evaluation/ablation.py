"""Methods run again without each of the inputs that they can do without."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from esscli.analysis import registry
from esscli.analysis.method import Method
from esscli.analysis.parallel import spread
from esscli.analysis.running import run
from esscli.core import progress
from esscli.core.dataset import Dataset, Floats, Input
from esscli.core.ranking import Ranking

Trial = tuple[Method, dict[str, Any], Input]


def without(dataset: Dataset, gone: Input) -> Dataset:
    """The data set as if an input had not been loaded: expression takes its activity with it."""
    blank: dict[str, Any] = {gone: () if gone == "annotations" else None}
    if gone == "expression" and all(report.input != "activity" for report in dataset.reports):
        blank["activity"] = None
    return replace(dataset, **blank)


def removable(dataset: Dataset, ranking: Ranking) -> list[Input]:
    """The loaded inputs that a ranking's method can run without, if it can be run again."""
    if ranking.method not in registry.names() or ranking.parameters.get("train_on"):
        return []
    method = registry.get(ranking.method)
    return [
        used
        for used in method.uses
        if used in dataset.inputs
        and used not in ("network", "essential")
        and without(dataset, used).inputs.issuperset(method.needs)
    ]


def _score(dataset: Dataset, trial: Trial) -> Floats:
    method, parameters, gone = trial
    with progress.listening():
        return run(method, without(dataset, gone), parameters).score


def ablate(
    dataset: Dataset, rankings: Sequence[Ranking], scheduler: str | None = None
) -> dict[tuple[str, Input], Floats]:
    """The scores of each ranking's method without each input, by the names of both."""
    trials = {
        (ranking.name, gone): (registry.get(ranking.method), dict(ranking.parameters), gone)
        for ranking in rankings
        for gone in removable(dataset, ranking)
    }
    title = "Ranking without each input"
    scores = spread(_score, dataset, trials.values(), scheduler=scheduler, title=title)
    return dict(zip(trials, scores, strict=True))
