"""A list of essential genes, or a table with a label for each gene."""

import re

import numpy as np

from esscli.loaders.formats import Format
from esscli.loaders.labels.calls import Calls, Job
from esscli.loaders.layout import key
from esscli.loaders.matching import (
    is_counter,
    is_numeric_id,
    match_rows,
    name_columns,
    value_columns,
)
from esscli.loaders.numbers import is_missing
from esscli.loaders.records import each
from esscli.loaders.table import Table
from esscli.loaders.truth import truth

_CALLS = {
    **dict.fromkeys(("e", "essential", "inviable", "nonviable", "lethal", "commonessential"), 1.0),
    **dict.fromkeys(("ne", "nonessential", "notessential", "viable", "dispensable"), 0.0),
    **dict.fromkeys(
        ("c", "conditional", "conditionallyessential", "u", "unknown", "ambiguous"), np.nan
    ),
}
_UNREADABLE = -1.0
_LABEL = re.compile(r"essential|label|^(status|class|call|lethal|viable|viability|dispensable)$")
_REVERSED = re.compile(r"(is)?(no[nt]essential|viable|viability|dispensable)")
_NON_ESSENTIAL = re.compile(r"no[nt][-_ .]?essential|^NEGv\d", re.IGNORECASE)


def _call(cell: str, reverse: bool = False) -> float:
    if is_missing(cell):
        return np.nan
    flag = truth(cell)
    return _CALLS.get(key(cell), _UNREADABLE) if flag is None else float(flag != reverse)


def _label_columns(table: Table) -> list[int]:
    """The columns that read as labels; of several, those whose heading says so."""
    readable = [
        at
        for at in range(min(table.width, 100))
        if 2 * sum(_call(value) >= 0 for value in table.values(at))
        > sum(_call(value) == _call(value) for value in table.values(at))
        and not (at == 0 and is_counter(table, at))
    ]
    named = [at for at in range(1, table.width) if _LABEL.search(table.keys[at])]
    return [at for at in readable if _LABEL.search(table.keys[at])] or readable or named


def _label_column(table: Table) -> int:
    found = _label_columns(table)
    if len(found) != 1:
        raise table.error(
            f"it is not clear which of columns {table.describe(found or range(table.width))} is "
            "the label. Name it, or give its number, with --essential-columns."
        )
    return found[0]


def read_table(job: Job) -> Calls:
    table = job.table
    names, column = value_columns(table, job.options.essential_columns, _label_column)
    rows = table.read([*names, column], strict=True)
    reverse = _REVERSED.fullmatch(table.keys[column]) is not None
    values = each(rows[column], lambda cell: _call(cell, reverse))
    if len(wrong := rows[column][values == _UNREADABLE]):
        raise table.error(
            f"{wrong.iloc[0][:60]!r} is not a label. Write 1 or 0, true or false, yes or no, "
            "E or NE, or essential or non-essential.",
            wrong.index[0],
        )
    job.tally.read = len(rows)
    job.tally.notes.append(f"labels from column {table.describe([column])}")
    return Calls(match_rows(rows[names], job.lexicon, job.tally), values)


def check_not_non_essential(job: Job) -> None:
    """A list has no labels, so only its name and heading can show that it is the wrong one."""
    if any(_NON_ESSENTIAL.search(text) for text in (job.table.name, *job.table.header)):
        raise job.refuse_non_essential("its name says")


def read_list(job: Job) -> Calls:
    check_not_non_essential(job)
    table = job.table
    rows = table.read(name_columns(table), strict=table.width == 1)
    job.tally.read = len(rows)
    found = match_rows(rows, job.lexicon, job.tally)
    covered, size = len(np.unique(found[found >= 0])), len(job.lexicon.proteins)
    scored = any(
        table.is_numeric(at) and not is_numeric_id(table, at) for at in range(1, table.width)
    )
    doubtful = scored or (table.width > 1 and covered > 50)
    if doubtful and job.options.essential_format is None and covered >= 0.75 * size:
        raise table.error(
            f"it has no column of labels, and as a list it would make {covered:,} of {size:,} "
            "proteins essential. Add labels of 1 and 0, or give --essential-format list."
        )
    return Calls(found, np.ones(len(found)))


TABLE = Format("table", lambda table: table.width > 1 and bool(_label_columns(table)), read_table)
LIST = Format("list", lambda table: True, read_list)
