"""Headers that only the network reveals, in tables whose every column is text."""

import re

import pandas as pd

from esscli.loaders.identifiers import Lexicon
from esscli.loaders.layout import key
from esscli.loaders.numbers import is_number
from esscli.loaders.table import Table

_HEADING = re.compile(r"(protein|gene|orf|complex)(id|ac|name|symbol)?|id|symbol")


def _is_word(cell: str) -> bool:
    return cell != cell.upper() and not any(map(str.isdigit, cell))


def with_header(table: Table, lexicon: Lexicon) -> Table:
    """The table, with its first row as the header if that names no protein and reads as one.

    It does if it starts with a usual heading, or has a word above proteins that are never words.
    """
    if table.header or table.source.header is not None or len(table.sample) < 2:
        return table
    first, *rest = table.sample
    if any(map(is_number, first)) or (lexicon.match(pd.Series(first, dtype="str")) >= 0).any():
        return table
    below = ([row[at] for row in rest] for at in range(min(table.width, 3)) if _is_word(first[at]))
    if any(_HEADING.fullmatch(key(cell)) for cell in first[:2]) or any(
        not any(map(_is_word, cells)) and (lexicon.match(pd.Series(cells)) >= 0).any()
        for cells in below
    ):
        return Table(table.source, header=True, decimal=table.decimal)
    return table
