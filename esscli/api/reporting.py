"""The HTML report of a data set's rankings."""

from pathlib import Path
from typing import Any

from esscli.analysis import registry
from esscli.analysis.evaluation.result import Evaluation
from esscli.api.evaluation import Rankings, evaluate, gather
from esscli.api.figures import figures
from esscli.core import progress
from esscli.core.atomic import replacing
from esscli.core.dataset import Dataset
from esscli.report.figures import render
from esscli.report.html import Judgement, report_page


def write_report(
    dataset: Dataset,
    rankings: Rankings = "all",
    path: str | Path = "report.html",
    *,
    ablation: bool = True,
    **options: Any,
) -> Evaluation | None:
    """Write one self-contained HTML file, and give the evaluation that it shows.

    `rankings` and `options` are those of `evaluate`. A data set that lacks either kind of label
    gets the rankings, inputs and provenance alone.
    """
    with replacing(path) as draft:
        found, evaluation = gather(dataset, rankings, options.get("scheduler")), None
        if dataset.essential is not None and {0, 1} <= set(dataset.essential.tolist()):
            evaluation = evaluate(dataset, found, **options).best_first()
            found = list(evaluation.rankings)
        found.sort(key=lambda ranking: ranking.name != registry.DEFAULT_METHOD)
        known = {ranking.method for ranking in found}.intersection(registry.names())
        citations = {method: registry.get(method).citation for method in known}
        with progress.step("Writing the report"):
            judgement = _judgement(evaluation, ablation) if evaluation else None
            draft.write_text(report_page(dataset, found, citations, judgement), "utf-8")
    return evaluation


def _judgement(evaluation: Evaluation, ablation: bool) -> Judgement:
    names = ["summary", "intervals", "cutoffs", "areas", "matched"]
    if len(evaluation.rankings) > 1:
        names += ["comparisons", "overlap"]
    if ablation and len(evaluation.ablation):
        names.append("ablation")
    tables = {name: getattr(evaluation, name) for name in names}
    settings = ("labelled", "essentials", "resamples", "confidence", "seed")
    return Judgement(
        tables,
        {name: render(figure, "svg") for name, figure in figures(evaluation, ablation).items()},
        {name: getattr(evaluation, name) for name in settings},
    )
