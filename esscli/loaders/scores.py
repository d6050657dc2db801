"""Another method's scores or ranks, from a table."""

import re

import numpy as np

from esscli.core.dataset import Dataset, Floats
from esscli.core.load_report import InputReport
from esscli.loaders.identifiers import Lexicon
from esscli.loaders.matching import is_numeric_id, match_rows, value_columns
from esscli.loaders.numbers import Decimal
from esscli.loaders.options import Columns
from esscli.loaders.source import Given
from esscli.loaders.table import Table
from esscli.loaders.tally import Tally

_RANK = re.compile(r"(.*[\W_])?(rank|ranking|position)", re.IGNORECASE)
_SIGNIFICANCE = re.compile(r"(adj(usted)?)?[pqe]val(ue)?|padj|fdr")


def read_score_table(
    given: Given,
    dataset: Dataset,
    columns: Columns = (),
    lower_is_better: bool | None = None,
    decimal: Decimal = "auto",
) -> tuple[Floats, InputReport]:
    """A score per protein, higher being better, and NaN for those that the table lacks.

    A list of names alone is ranked in its own order. Unless told, lower is better only in a
    column that is headed as a rank or a p-value. A protein with several rows keeps its best.
    """
    table = Table(given, decimal=decimal)
    tally = Tally("scores", table.source)
    if not columns and table.width == 1:
        cells = table.read(names := [0])
        values = -np.arange(1.0, len(cells) + 1)
        tally.notes.append("no scores: ranked in the order of the rows")
    else:
        names, column = value_columns(table, columns, _score_column)
        cells = table.read([*names, column], strict=True)
        values = table.numbers(cells[[column]])[:, 0]
        if lower_is_better is None:
            lower_is_better = _falls(table, column, values)
        values = -values if lower_is_better else values
        direction = "lower" if lower_is_better else "higher"
        tally.notes.append(f"column {table.describe([column])}: {direction} is more essential")

    tally.read = len(cells)
    kept = tally.sift(len(cells), {"no score": np.isnan(values)})
    if not kept.any():
        raise table.error("it holds no score.")
    found = match_rows(cells[kept][names], Lexicon.of(dataset.proteins, dataset.names), tally)
    score = np.full(len(dataset.proteins), np.nan)
    np.fmax.at(score, found[found >= 0], values[kept][found >= 0])
    covered = int((~np.isnan(score)).sum())
    tally.drop("repeat of a protein, which keeps its best", (found >= 0).sum() - covered)
    return score, tally.report(covered)


def _numeric(table: Table) -> list[int]:
    return [
        at for at in range(table.width) if table.is_numeric(at) and not is_numeric_id(table, at)
    ]


def _score_column(table: Table) -> int:
    """The column headed `score`; else the only one of numbers, ranks and row numbers aside."""
    if (named := table.find("scores?")) is not None:
        return named
    numeric = _numeric(table)
    if not numeric:
        raise table.error("it has no column of numbers. Give scores, or a list of names alone.")
    if numeric == list(range(table.width)):
        numeric = numeric[1:]
    headed = [at for at in numeric if table.keys[at] not in ("", "index", "rank")]
    for candidates in (numeric, headed):
        if len(candidates) == 1:
            return candidates[0]
    raise table.error(
        f"the scores could be in any of columns {table.describe(numeric)}. "
        "Name one with --scores-columns."
    )


def _falls(table: Table, column: int, values: Floats) -> bool:
    """Whether lower is better: by the heading, or with none because the values run 1, 2, 3."""
    if not table.keys[column]:
        return np.array_equal(values, np.arange(1, len(values) + 1))
    # A PageRank is no rank, and its values under 1 show it.
    ranks = _RANK.fullmatch(table.header[column]) and not ((values > 0) & (values < 1)).any()
    return bool(ranks or _SIGNIFICANCE.fullmatch(table.keys[column]))
