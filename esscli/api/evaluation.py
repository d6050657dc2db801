"""Judging rankings against the essential labels."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from esscli.analysis.evaluation.bootstrap import RESAMPLES
from esscli.analysis.evaluation.cutoffs import Top
from esscli.analysis.evaluation.result import Evaluation
from esscli.api.ranking import method_names, rank_many
from esscli.core import progress
from esscli.core.dataset import Dataset
from esscli.core.errors import InputError
from esscli.core.ranking import Ranking
lazy from esscli.loaders.scores import read_score_table
lazy from esscli.loaders.source import Given

Rankings = str | Ranking | Iterable[str | Ranking] | Mapping[str, Ranking]

REFERENCES = ("fdp", "poem", "ion", "rank-sum")


def evaluate(
    dataset: Dataset,
    rankings: Rankings = "all",
    *,
    top: Top | None = None,
    against: str | Iterable[str] | None = None,
    resamples: int = RESAMPLES,
    confidence: float = 0.95,
    seed: int = 0,
    scheduler: str | None = None,
) -> Evaluation:
    """Judge rankings on a data set's labels. Each table of the result is computed when read.

    Args:
        rankings: Rankings, names of methods to run, or a dict of rankings by the name to show.
        top: Cut-offs, such as `[100, "5%"]`.
        against: The references of the comparisons, which are run if they are not among the
            rankings, or `all` for every pair. By default those of fdp, poem, ion and rank-sum
            that are there, and every pair if none is.
    """
    checked = Evaluation(dataset, (), top, (), resamples, confidence, seed, scheduler)
    found = gather(dataset, rankings, scheduler)
    names = [ranking.name for ranking in found]
    if against is None:
        references = [name for name in REFERENCES if name in names]
    elif (references := method_names(against)) == ["all"]:
        references = []
    elif absent := [name for name in references if name not in names]:
        added = {each.name: each for each in rank_many(dataset, absent, scheduler=scheduler)}
        references = list(dict.fromkeys([*(name for name in references if name in names), *added]))
        found += [each for name, each in added.items() if name not in names]
    return replace(checked, rankings=tuple(found), against=tuple(references))


def read_scores(dataset: Dataset, table: Given, name: str | None = None, **options: Any) -> Ranking:
    """Someone else's scores as a ranking, from a file, a DataFrame or a Series.

    It is named after the file, unless `name` is given. The options are `columns` (the scores'
    column, after the names' if need be), `lower_is_better` and `decimal`.
    """
    score, report = read_score_table(table, dataset, **options)
    account = report.describe(len(dataset.proteins))
    progress.note(account)
    return Ranking(
        score=score,
        notes=(account,),
        name=name or Path(report.file.removesuffix(".gz")).stem,
        method="(scores from a table)",
        dataset=dataset.name,
        proteins=dataset.proteins,
        symbols=dataset.names.symbols if dataset.names else None,
        parameters={"file": report.file, "sha256": report.sha256},
    )


def gather(dataset: Dataset, rankings: Rankings, scheduler: str | None = None) -> list[Ranking]:
    """The given rankings, then those of the named methods, each under a name of its own."""
    if isinstance(rankings, Mapping):
        rankings = [replace(ranking, name=name) for name, ranking in rankings.items()]
    given = [rankings] if isinstance(rankings, str | Ranking) else list(rankings)
    found = [item for item in given if isinstance(item, Ranking)]
    if methods := [item for item in given if isinstance(item, str)]:
        found += rank_many(dataset, methods, scheduler=scheduler)
    if not found or not all(isinstance(item, str | Ranking) for item in given):
        raise InputError("Give rankings or names of methods; read_scores makes a table a ranking.")
    for ranking in found:
        if ranking.proteins != dataset.proteins:
            raise InputError(
                f"Ranking {ranking.name} of {ranking.dataset} is of other proteins than those "
                f"of {dataset.name}."
            )
    found = [replace(ranking, name=_distinct_name(ranking, found)) for ranking in found]
    name, count = Counter(ranking.name for ranking in found).most_common(1)[0]
    if count > 1:
        raise InputError(
            f"{count} rankings are named {name!r}. Give each a name of its own, "
            "as in --scores NAME=FILE."
        )
    return found


def _distinct_name(ranking: Ranking, among: list[Ranking]) -> str:
    """Its name, with the parameters in which it differs from others of that name."""
    namesakes = [other.parameters for other in among if other.name == ranking.name]
    differing = [
        f"{name}={value}"
        for name, value in ranking.parameters.items()
        if name != "sha256" and any(other.get(name, value) != value for other in namesakes)
    ]
    return f"{ranking.name} ({' '.join(differing)})" if differing else ranking.name
