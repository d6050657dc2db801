"""A table of proteins, each with the number of species in which it has an ortholog."""

import numpy as np

from esscli.loaders.formats import Format
from esscli.loaders.identifiers import Lexicon
from esscli.loaders.matching import is_counter, is_numeric_id, match_rows, value_columns
from esscli.loaders.options import Options
from esscli.loaders.orthologs.found import Found
from esscli.loaders.table import Table
from esscli.loaders.tally import Tally


def _count_column(table: Table) -> int:
    numeric = [
        at for at in range(table.width) if table.is_numeric(at) and not is_numeric_id(table, at)
    ]
    if numeric[:1] == [0] and (len(numeric) == table.width or is_counter(table, 0)):
        numeric = numeric[1:]
    named = [
        at
        for at in numeric
        if any(word in table.keys[at] for word in ("ortho", "count", "species"))
    ]
    if len(named or numeric) == 1:
        return (named or numeric)[0]
    if not numeric:
        raise table.error(
            "it has no column of numbers. Give each protein with its count of species."
        )
    raise table.error(
        f"columns {table.describe(named or numeric)} could each be the ortholog count. "
        "Name it, or give its number, with --orthologs-columns."
    )


def read(table: Table, lexicon: Lexicon, options: Options, tally: Tally) -> Found:
    names, column = value_columns(table, options.orthologs_columns, _count_column)
    rows = table.read([*names, column], strict=True)
    counts = table.numbers(rows[[column]])[:, 0]
    if (counts < 0).any():
        raise table.error("an ortholog count cannot be negative.", rows.index[counts < 0][0])
    tally.read = len(rows)
    found = match_rows(rows[names], lexicon, tally)
    tally.drop("no count", np.isnan(counts[found >= 0]).sum())
    return Found(found[found >= 0], "", counts[found >= 0], bool((counts == 0).any()))


FORMAT = Format("table", lambda table: True, read)
