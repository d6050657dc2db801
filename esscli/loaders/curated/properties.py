"""A table with a row per protein, whose columns become typed properties."""

from typing import Any

import numpy as np
import pandas as pd

from esscli.core.annotations import PropertyTable
from esscli.core.errors import LimitError
from esscli.loaders.curated.request import Request
from esscli.loaders.matching import match_rows
from esscli.loaders.numbers import is_missing
from esscli.loaders.spelling import is_blank, is_filler

MOST_PROPERTIES = 500

# A leading zero or very many digits make an identifier, which a number would not keep whole.
_WHOLE = r"([1-9]\d{0,2}([.,'\xa0 ]\d{3})+|[1-9]\d{0,14}|0)"
_NUMBER = rf"[-+−]?({_WHOLE}([.,]\d*)?|[.,]\d+)([eE][-+−]?\d{{1,3}})?"
_TRUTH = {"true": True, "yes": True, "false": False, "no": False}


def read_properties(request: Request, names: pd.DataFrame, cells: pd.DataFrame) -> PropertyTable:
    """The values in `cells` for the proteins that the columns of `names` identify."""
    tally = request.tally
    tally.format = "properties"
    headings = _headings(request, list(cells.columns))
    found = match_rows(names, request.lexicon, tally)
    values = _typed(request, cells).set_axis(headings, axis=1)
    values = values.set_index(pd.MultiIndex.from_arrays([found, cells.index]))[found >= 0]
    repeat = values.reset_index(level=0, names=["", "line"]).duplicated().to_numpy()
    values = values[tally.sift(len(values), {"repeated row": repeat})].sort_index()
    proteins = [request.lexicon.proteins[at] for at, _ in values.index]
    if (again := pd.Index(proteins).duplicated()).any():
        at = int(again.argmax())
        raise request.table.error(
            f"{proteins[at]} has other values on line {values.index[at - 1][1]}. Keep one row for "
            "each protein or, if the rows are memberships, give --annotations-format pairs.",
            values.index[at][1],
        )
    tally.notes.append(f"properties: {', '.join(headings)}")
    return PropertyTable(request.source, values.set_axis(pd.Index(proteins, name="protein")))


def _headings(request: Request, columns: list[int]) -> list[str]:
    table = request.table
    if len(columns) > MOST_PROPERTIES:
        raise LimitError(
            f"{table.name} has {len(columns):,} properties, and the limit is {MOST_PROPERTIES}. "
            "Choose some with --columns."
        )
    if not columns:
        raise table.error("it has no column of values beside the proteins.")
    headings = [table.header[at] if at < len(table.header) else "" for at in columns]
    if headings == [""]:
        headings = [request.stem]
    unnamed = [
        at for at, h in zip(columns, headings, strict=True) if not h or headings.count(h) > 1
    ]
    if unnamed:
        raise table.error(
            f"each property needs a name of its own in a header row, which columns "
            f"{table.describe(unnamed)} lack. Add one, or choose others with --columns."
        )
    return [request.prefix + heading for heading in headings]


def _typed(request: Request, cells: pd.DataFrame) -> pd.DataFrame:
    """Each column as numbers or truth values if all its cells are such, and otherwise as text."""
    typed: dict[int, Any] = {}
    for at, column in cells.items():
        given = column[~column.isin([cell for cell in column.unique() if is_missing(cell)])]
        numeric = given.str.fullmatch(_NUMBER)
        if len(given) and numeric.all():
            continue
        if len(given) and given.str.lower().isin(_TRUTH).all():
            typed[at] = column.str.lower().map(_TRUTH).astype("boolean")
            continue
        typed[at] = column.mask(is_blank(column) | is_filler(column))
        if 2 * numeric.sum() > len(given):
            line = numeric.idxmin()
            request.tally.notes.append(
                f"column {request.table.describe([at])} is kept as text: line {line} has "
                f"{column[line][:30]!r}"
            )
    # Together, so that one column can settle the decimal mark for another.
    numbers = cells.drop(columns=list(typed))
    typed |= dict(zip(numbers.columns, np.transpose(request.table.numbers(numbers)), strict=True))
    return pd.DataFrame(typed, index=cells.index)[cells.columns]
