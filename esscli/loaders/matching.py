"""The rows of a per-protein table, matched to the network and accounted for."""

import re
from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from esscli.core.errors import InputError
from esscli.core.names import AMBIGUOUS, UNMATCHED
from esscli.loaders.identifiers import OUTRANKED, Lexicon, Positions
from esscli.loaders.options import Columns, listed
from esscli.loaders.spelling import is_blank, is_date
from esscli.loaders.table import Table
from esscli.loaders.tally import Tally

_IDENTIFIER = re.compile(
    r"(entrez|ncbi|hgnc|gene|protein|probe|locus|tax)(gene|set)?(ids?)?|(ensembl.*)?id(ref)?|uid"
)


def is_numeric_id(table: Table, column: int) -> bool:
    """Whether a column's name says that its numbers are identifiers."""
    return _IDENTIFIER.fullmatch(table.keys[column]) is not None


def name_columns(table: Table, taken: Sequence[int] = ()) -> list[int]:
    """The columns that may name a row's protein: text, numeric ids, or else the first."""
    free = [at for at in range(table.width) if at not in taken]
    found = [
        at
        for at in free
        if is_numeric_id(table, at) or (table.values(at) and not table.is_numeric(at))
    ]
    if free and not is_counter(table, free[0]) and table.values(free[0]) and not table.header:
        found = sorted({free[0], *found})
    return found[:8] or free[:1]


def is_counter(table: Table, column: int) -> bool:
    """Whether a column only numbers the rows."""
    values = [row[column] for row in table.sample]
    return table.width > 2 and any(
        values == [str(at + first) for at in range(len(values))] for first in (0, 1)
    )


def value_columns(
    table: Table, given: Columns, find: Callable[[Table], int]
) -> tuple[list[int], int]:
    """The columns of names and the one of values, as the user gives them or as `find` does."""
    *names, value = [table.column(column) for column in listed(given)] or [find(table)]
    if value in names or table.width < 2:
        raise table.error("it needs a column of names and another of values.")
    return names or name_columns(table, [value]), value


def match_rows(names: pd.DataFrame, lexicon: Lexicon, tally: Tally) -> Positions:
    """Each row's protein, with the other rows counted as dropped."""
    best, found = best_match(names, lexicon)
    account(names[best], found, lexicon, tally)
    return found


def best_match(names: pd.DataFrame, lexicon: Lexicon) -> tuple[int, Positions]:
    """The column of names that matches the network best, and each row's protein.

    Another column stands in where that one fails, if the two agree wherever both match.
    """
    matches = {at: lexicon.match(names[at]) for at in names.columns}
    best, *others = sorted(matches, key=lambda at: -len(np.unique(matches[at][matches[at] >= 0])))
    found = matches[best]
    for other in (matches[at] for at in others):
        both = (found >= 0) & (other >= 0)
        if both.any() and np.mean(found[both] == other[both]) >= 0.9:
            found = fall_back(found, other)
    return best, found


def fall_back(found: Positions, other: Positions) -> Positions:
    """Rows' proteins by one name, or else by another that leads to a protein not yet named."""
    usable = (other >= 0) & ~np.isin(other, found) | (other == AMBIGUOUS)
    return np.where((found < 0) & usable, other, found)


def no_match(names: pd.Series, lexicon: Lexicon, tally: Tally) -> InputError:
    theirs = ", ".join(repr(name[:30]) for name in names.drop_duplicates().head(3))
    return tally.source.error(
        f"none of its names matches a protein of the network. It has {theirs or 'none'}; the "
        f"network has {', '.join(map(repr, lexicon.proteins[:3]))}. If they are identifiers of "
        "different kinds, give a mapping with --ids."
    )


def account(names: pd.Series, found: Positions, lexicon: Lexicon, tally: Tally) -> None:
    """Count the rows that reached no protein, by reason. It is an error if none did."""
    if not (found >= 0).any():
        raise no_match(names, lexicon, tally)
    lost, why = names[found < 0], found[found < 0]
    for reason, applies in {
        "no name": is_blank(lost).to_numpy(),
        "a date in place of a name": is_date(lost).to_numpy(),
        "ambiguous name": why == AMBIGUOUS,
        "synonym of a protein that has its own row": why == OUTRANKED,
        "not in the network": why == UNMATCHED,
    }.items():
        fresh = applies & (why != 0)
        tally.drop(reason, int(fresh.sum()))
        if reason != "no name":
            tally.unmapped |= dict.fromkeys(lost[fresh].tolist(), reason)
        why = np.where(fresh, 0, why)
