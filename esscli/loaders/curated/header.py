"""Headers that only the network reveals, in tables whose every column is text."""

import io
import re
from dataclasses import replace
from functools import partial
from itertools import takewhile

import pandas as pd

from esscli.loaders.identifiers import Lexicon
from esscli.loaders.layout import TOP, key
from esscli.loaders.numbers import is_number
from esscli.loaders.table import Table

_HEADING = re.compile(r"(protein|gene|orf|complex)(id|ac|name|symbol)?|id|symbol")


def _is_word(cell: str) -> bool:
    return cell != cell.upper() and not any(map(str.isdigit, cell))


def with_header(table: Table, lexicon: Lexicon) -> Table:
    """The table, with a header if a row above its first protein reads as one.

    A row does if it starts with a usual heading that never comes again. The first row also does
    if it has a word above proteins that are never words.
    """
    if (table.header and all(table.header)) or table.source.header is not None:
        return table

    def names_protein(cells: list[str]) -> bool:
        return bool((lexicon.match(pd.Series(cells, dtype="str")) >= 0).any())

    top = takewhile(lambda row: not names_protein(row), table.sample[:-1][:TOP])
    for at, row in enumerate(top):
        if any(map(is_number, row)) or not all(row[: min(2, table.width)]):
            continue
        for column, cell in enumerate(row[:2]):
            below = [other[column] for other in table.sample[at + 1 :]]
            usual = _HEADING.fullmatch(key(cell)) and cell not in below
            first = not (at or table.header) and _is_word(cell)
            if usual or (first and not any(map(_is_word, below)) and names_protein(below)):
                return _starting_at(table, row)
    return table


def _starting_at(table: Table, header: list[str]) -> Table:
    """The lines above the header are blanked, so that the others keep their numbers."""
    lines = [line for _, line in table.lines()]
    wanted = key("".join(header))
    start = next((at for at, line in enumerate(lines) if key(line) == wanted), 0)
    text = "\n" * start + "\n".join(lines[start:])
    source = replace(table.source, raw=partial(io.BytesIO, text.encode()))
    return Table(source, header=True, decimal=table.decimal)
