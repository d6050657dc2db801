"""The figures of an evaluation and of a sweep."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd
from matplotlib.figure import Figure

from esscli.analysis.evaluation.result import JACKKNIFE_DEPTH, Evaluation
from esscli.core import progress
from esscli.report import figures as draw

_MOST_REFERENCES = 4


def figures(evaluation: Evaluation, ablation: bool = False) -> dict[str, Figure]:
    """Matplotlib figures by name: the three curves, the intervals, and the paired differences."""
    title, curves = evaluation.dataset.title, evaluation.curves
    order = pd.Index([ranking.name for ranking in evaluation.best_first().rankings])
    areas = evaluation.areas.set_index("method").loc[order]
    depth = min(JACKKNIFE_DEPTH, evaluation.labelled)
    head = curves[curves["k"] <= depth]
    level = f"{100 * evaluation.confidence:g}%"
    intervals = evaluation.intervals.set_index("method").groupby("measure")
    drawn = {
        "precision-recall": draw.curve_figure(
            curves, areas["average_precision"], "recall", "precision", title
        ),
        "roc": draw.curve_figure(curves, areas["auroc"], "false_positive_rate", "recall", title),
        "jackknife": draw.curve_figure(head, areas[f"jackknife_{depth}"], "k", "essentials", title),
        "intervals": draw.interval_figure(
            {
                "Average precision": intervals.get_group("average_precision"),
                "AUROC": intervals.get_group("auroc"),
            },
            order,
            f"Value, with its {level} interval",
            title,
        ),
    }
    axis = f"Difference in average precision, with its paired {level} interval"
    if len(order) > 1:
        tests = evaluation.comparisons
        turned = tests.assign(
            method=tests["reference"],
            reference=tests["method"],
            difference=-tests["difference"],
            low=-tests["high"],
            high=-tests["low"],
        )
        every = _differences(pd.concat([tests, turned]), "reference", "against")
        references = (evaluation.against or tuple(order[1:]))[:_MOST_REFERENCES]
        panels = {f"against {name}": every[f"against {name}"] for name in references}
        drawn["comparisons"] = draw.interval_figure(panels, order, axis, title, paired=True)
    if ablation and len(evaluation.ablation):
        panels = _differences(evaluation.ablation, "without", "without")
        drawn["ablation"] = draw.interval_figure(panels, order, axis, title, paired=True)
    return drawn


def _differences(tests: pd.DataFrame, by: str, word: str) -> dict[str, pd.DataFrame]:
    rows = tests[tests["measure"] == "average_precision"].set_index("method")
    rows = rows.assign(value=rows["difference"])
    return {f"{word} {name}": table for name, table in rows.groupby(by, sort=False)}


def save_figures(
    evaluation: Evaluation,
    folder: str | Path,
    formats: Iterable[str] = tuple(draw.FORMATS),
    ablation: bool = False,
) -> list[Path]:
    """Write each figure in each of `svg`, `pdf` and `png`, and give the files' paths."""
    forms = [draw.check_format(form) for form in formats]
    folder = Path(folder).expanduser()
    folder.mkdir(parents=True, exist_ok=True)
    files = {
        folder / f"{name}.{form}": figure
        for name, figure in figures(evaluation, ablation).items()
        for form in forms
    }
    with progress.step("Drawing figures", len(files)) as advance:
        for path, figure in files.items():
            draw.save_figure(figure, path)
            advance(1)
    return list(files)


def save_sweep_figure(table: pd.DataFrame, path: str | Path, title: str = "") -> None:
    """Draw a sweep: average precision against the change to the network, or the first parameter.

    Without labels it is Spearman's correlation that is drawn.
    """
    y = "average_precision" if "average_precision" in table else "spearman"
    keys = list(table.columns[: table.columns.get_loc("change" if "change" in table else "scored")])
    if "change" in table:
        x = "network"
        shares = table["share"].map("\n{:.0%}".format).where(table["share"] > 0, "")
        table = table.assign(network=table["change"].replace("none", "real") + shares)
    else:
        x = keys.pop(1)
    lines = {}
    for (method, *values), rows in table.groupby(keys, sort=False, dropna=False):
        settings = [f"{k}={v}" for k, v in zip(keys[1:], values, strict=True) if pd.notna(v)]
        points = rows.dropna(subset=x)
        if len(points):
            lines[" ".join([str(method), *settings])] = points
    draw.save_figure(draw.sweep_figure(lines, x, y, title), path)
