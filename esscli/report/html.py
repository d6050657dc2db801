"""The report: one HTML file that holds its own data, figures, style and script."""

import base64
import hashlib
import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files
from typing import Any

import jinja2
import numpy as np
import pandas as pd
from numpy.typing import NDArray

from esscli.core.dataset import Dataset
from esscli.core.ranking import Ranking
from esscli.core.version import VERSION

_PAGE = files("esscli.report") / "page"


@dataclass(frozen=True)
class Judgement:
    """What an evaluation adds to a report: tables and SVG figures by name, and its settings."""

    tables: Mapping[str, pd.DataFrame]
    figures: Mapping[str, bytes]
    settings: Mapping[str, Any]


def report_page(
    dataset: Dataset,
    rankings: Sequence[Ranking],
    citations: Mapping[str, str],
    judgement: Judgement | None,
) -> str:
    """The page, which opens on the first ranking. `citations` is by method."""
    environment = jinja2.Environment(
        autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters |= {"cell": _cell, "base64": _base64}
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "allow_nan": False}
    template, style, script = (
        (_PAGE / f"report.{kind}").read_text("utf-8") for kind in ("html", "css", "js")
    )
    return environment.from_string(template).render(
        style=style,
        script=script,
        script_hash=hashlib.sha256(script.encode()).digest(),
        version=VERSION,
        written=pd.Timestamp.now("UTC"),
        dataset=dataset,
        rankings=rankings,
        judgement=judgement,
        data=_table_data(dataset, rankings),
        coverage=_coverage(dataset),
        files=_files(dataset),
        methods=_methods(rankings, citations),
        settings=_settings(dataset.settings),
    )


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()


def _cell(value: Any, column: str) -> str:
    if isinstance(value, str):
        return value
    if pd.isna(value):
        return ""
    if column in ("p", "p_holm"):
        return "< 0.0001" if value < 1e-4 else f"{value:.4f}"
    if column == "coverage" or column.endswith("share"):
        return f"{value:.0%}"
    if abs(value - round(value)) < 1e-9 or abs(value) >= 1000:
        return f"{value:,.0f}"
    return f"{value:.3f}" if abs(value) < 1 else f"{value:.1f}"


def _column(values: NDArray[Any]) -> list[Any]:
    """Values that JSON can hold, numbers to six digits, which is more than the page shows."""
    if values.dtype.kind != "f":
        return values.tolist()
    return [float(f"{value:.6g}") if math.isfinite(value) else None for value in values.tolist()]


def _table_data(dataset: Dataset, rankings: Sequence[Ranking]) -> dict[str, Any]:
    """The ranking table by column, each in the data set's order of proteins."""
    names, about = dataset.names, {}
    if dataset.essential is not None:
        labels = {1.0: "essential", 0.0: "non-essential"}
        about["label"] = [labels.get(value) for value in dataset.essential.tolist()]
    if names is not None:
        about |= {"symbol": list(names.symbols), "description": list(names.descriptions)}
    return {
        "proteins": dataset.proteins,
        "about": {name: values for name, values in about.items() if any(values)},
        "aliases": [" ".join(known) for known in names.aliases] if names else [],
        "rankings": [
            {
                "order": ranking.order.tolist(),
                "score": _column(ranking.score),
                "parts": [[name, _column(values)] for name, values in ranking.parts.items()],
                "notes": ranking.notes,
            }
            for ranking in rankings
        ],
    }


def _coverage(dataset: Dataset) -> pd.DataFrame:
    size = len(dataset.proteins)
    covered: dict[str, Any] = {"have an interaction": len(np.unique(dataset.edges))}
    if dataset.expression is not None:
        covered["have an expression profile"] = np.isfinite(dataset.expression.values[:, 0]).sum()
    if dataset.activity is not None:
        covered["are active at some time point"] = dataset.activity.flags.any(axis=1).sum()
    if dataset.orthologs is not None:
        covered["have an ortholog count"] = np.isfinite(dataset.orthologs).sum()
    if dataset.essential is not None:
        covered["have a label"] = np.isfinite(dataset.essential).sum()
        covered["are labelled essential"] = np.nansum(dataset.essential)
    for annotation in dataset.annotations:
        covered[f"are annotated by {annotation.source}"] = annotation.members["protein"].nunique()
    rows = [(what, count, count / size) for what, count in covered.items()]
    return pd.DataFrame(rows, columns=["proteins_that", "number", "share"])


def _files(dataset: Dataset) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "input": report.input,
            "file": f"{report.file} ({report.format})",
            "rows_read": report.read,
            "kept": report.kept,
            "dropped": "; ".join(f"{count:,}: {why}" for why, count in report.dropped.items()),
            "notes": "; ".join(report.notes),
        }
        for report in dataset.reports
    )


def _settings(settings: Mapping[str, Any]) -> str:
    return ", ".join(
        f"{name}={json.dumps(value, default=str, ensure_ascii=False)}"
        for name, value in settings.items()
    )


def _methods(rankings: Sequence[Ranking], citations: Mapping[str, str]) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "ranking": ranking.name,
            "method": ranking.method,
            "parameters": _settings(ranking.parameters),
            "reads": ", ".join(ranking.inputs),
            "source": citations.get(ranking.method, ""),
        }
        for ranking in rankings
    )
