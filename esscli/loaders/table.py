"""The one reader of tables: any source and separator, in chunks, with line numbers."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa

from esscli.core.dataset import Floats
from esscli.core.errors import InputError, LimitError
from esscli.loaders.blocks import Block, ahead, next_line, read_blocks
from esscli.loaders.cells import Parser, has_empty, initials, is_comment, stripped
from esscli.loaders.layout import TOP, Body, extent, find_separator, find_start, key
from esscli.loaders.numbers import SPREADSHEET_ERRORS, Decimal, is_missing, is_number, parse_numbers
from esscli.loaders.source import Given, open_source

MOST_COLUMNS = 20_000
_HEAD, _HEAD_SIZE = 300, 1 << 20
_TOTALS = ("total", "totals", "grandtotal")
_GEO_MARKER = re.compile(r'"?!\w+_table_(begin|end)')


class Table:
    """A table as people save it. Opening one reads only its first lines.

    Titles, comments (`#`, `!`, `^`), blank rows and empty columns on the left are passed over,
    and cells are stripped. Every cell is text: none is taken for a number or a missing value.

    Args:
        given: A path, a DataFrame or a source.
        header: Whether the first row names the columns. By default the content decides.
        decimal: The decimal mark, for numbers that could be read both ways.

    Attributes:
        preamble: The comment lines above the table.
        head: The first other lines that are not blank, as they stand.
        header: The columns' names; empty if there are none.
        sample: The first rows of data, each at least `width` long.
        width: The number of columns.
    """

    def __init__(self, given: Given, header: bool | None = None, decimal: Decimal = "auto") -> None:
        self.source = open_source(given)
        self.name, self.error, self.decimal = self.source.name, self.source.error, decimal
        self.preamble: list[str] = []
        head = self._read_head()
        self.head = list(head.values())
        self.separator = find_separator(self.head[:100])
        rows = self._split_head(head)
        self._indent = min(next(at for at, c in enumerate(row) if c) for row in rows.values())
        self._cells = Counter(map(len, rows.values())).most_common(1)[0][0]
        cells = [row[self._indent :] for row in rows.values()]
        self.body = Body(cells[min(TOP, len(cells) // 2) :])
        header = self.source.header if header is None else header
        if header is None:
            named, start = find_start(cells, self.body)
        else:
            named, start = (0, 1) if header else (None, 0)
        self._start = [*rows, max(head) + 1][start]
        self.width = max(self.body.width, 1)
        self.header = self._name_columns(None if named is None else cells[named])
        self.width = max(self.width, len(self.header))
        self.sample = [row + [""] * (self.width - len(row)) for row in cells[start:]]

    def _read_head(self) -> dict[int, str]:
        head: dict[int, str] = {}
        size = 0
        for number, line in self.lines():
            if "\0" in line:
                raise self.error("it is not UTF-8 text. Save it as UTF-8 text, CSV or xlsx.")
            if not is_comment(line):
                if line.strip(' \t,;"\u00a0'):
                    head[number], size = line, size + len(line)
            elif marker := _GEO_MARKER.match(line):
                if marker[1] == "end":
                    break
                # Line breaks within GEO's metadata leave lines that look like rows.
                head.clear()
            elif (not head or line[0] == "!") and len(self.preamble) < 10 * _HEAD:
                self.preamble.append(line)
            if len(head) == _HEAD or (size > _HEAD_SIZE and len(head) > 2 * TOP):
                break
        if not head:
            raise self.error("it is empty: there are no rows of data.")
        return head

    def _split_head(self, head: dict[int, str]) -> dict[int, list[str]]:
        text = "\n".join(head.values())
        try:
            split = list(Parser(self.source, self.separator, quoted=True).rows(text, 0))
        except InputError:
            split = list(Parser(self.source, self.separator, quoted=False).rows(text, 0))
        if max(len(row) for _, row in split) > MOST_COLUMNS:
            raise LimitError(f"{self.name} has over {MOST_COLUMNS:,} columns, which is the limit.")
        numbers = list(head)
        rows = {numbers[at]: [cell.strip() for cell in row] for at, row in split}
        rows = {number: row for number, row in rows.items() if any(row)}
        if not rows:
            raise self.error("it is empty: there are no rows of data.")
        return rows

    def _name_columns(self, row: list[str] | None) -> tuple[str, ...]:
        if row is None:
            last = self.preamble[-1] if self.preamble else ""
            bare = last.replace('"', "").removeprefix("#").strip(" ").split(self.separator)
            is_header = last.lstrip('"').startswith("#") and extent(bare) >= max(self.width, 2)
            if not is_header or (self.separator == " " and len(bare) != self.width):
                return ()
            row = [cell.strip() for cell in bare]
        names = tuple(row[: extent(row)])
        # R writes no name above its row names.
        return ("", *names) if len(row) == self.width - 1 else names

    def lines(self) -> Iterator[tuple[int, str]]:
        """Every line as it stands, with its number."""
        with self.source.text() as text:
            for number, line in enumerate(iter(lambda: next_line(text, self.source), ""), 1):
                yield number, line.removesuffix("\n")

    @cached_property
    def keys(self) -> list[str]:
        """The columns' names without case, spaces or punctuation; empty where there is none."""
        return [key(name) for name in self.header] + [""] * (self.width - len(self.header))

    def find(self, *patterns: str) -> int | None:
        """The first column whose key matches the earliest of these regular expressions."""
        found = (at for p in patterns for at, name in enumerate(self.keys) if re.fullmatch(p, name))
        return next(found, None)

    def column(self, wanted: str | int) -> int:
        """The position of the column that a user gives by name, or by number from 1."""
        text = str(wanted).strip()
        if isinstance(wanted, str) and text in self.header:
            return self.header.index(text)
        if text.isdecimal() and 0 < int(text[:9]) <= self.width:
            return int(text[:9]) - 1
        if key(text) and key(text) in self.keys:
            return self.keys.index(key(text))
        raise self.error(f"there is no column {text!r}. It has {self.describe(range(self.width))}.")

    def describe(self, columns: Sequence[int]) -> str:
        """Columns as a message lists them: by number, with the name or the first value."""
        shown = self.header or (self.sample[0] if self.sample else ())
        listed = [f"{at + 1} ({shown[at][:30] if at < len(shown) else ''})" for at in columns[:12]]
        return ", ".join(listed) + (", ..." if len(columns) > 12 else "")

    def values(self, column: int) -> list[str]:
        """The first values of a column, less the missing ones."""
        return [row[column] for row in self.sample if not is_missing(row[column])]

    def is_numeric(self, column: int) -> bool:
        """Whether most of a column's first values are numbers."""
        values = self.values(column)[:50]
        return sum(map(is_number, values)) * 2 > len(values)

    def numbers(self, cells: pd.DataFrame) -> Floats:
        """Cells of this table as numbers, with NaN for each missing one."""
        return parse_numbers(cells, self.source, self.decimal)

    def read(
        self, columns: Sequence[int], literal: bool = False, strict: bool = False
    ) -> pd.DataFrame:
        """All the chunks as one frame."""
        return pd.concat(self.chunks(columns, literal, strict))

    def chunks(
        self, columns: Sequence[int], literal: bool = False, strict: bool = False
    ) -> Iterator[pd.DataFrame]:
        """The data as at least one frame, labelled by column position and indexed by line.

        Args:
            columns: Positions from 0. A row that is too short has empty cells there.
            literal: The provider writes tabs and never quotes a cell, so a quote is only text.
            strict: Refuse a row with more cells than the table has columns.
        """
        columns = list(dict.fromkeys(columns))
        quoted = not (literal and self.separator == "\t" and not self.head[-1].startswith('"'))
        wanted = [at + self._indent for at in dict.fromkeys([0, *columns])]
        parser = Parser(self.source, self.separator, quoted)
        allowed = range(self._indent, self._indent + self.width) if strict else None

        def parse(block: Block) -> pd.DataFrame:
            cells, lines = parser.regular(block, self._cells, wanted, allowed), None
            if cells is None:
                cells, lines = parser.ragged(block, wanted, allowed)
            frame = pd.DataFrame(
                {
                    at - self._indent: pd.array(stripped(column), dtype="str")
                    for at, column in zip(wanted, cells, strict=True)
                },
                index=range(block.first, block.first + block.count) if lines is None else lines,
                copy=False,
            )
            return self._data_rows(frame)[columns]

        empty = True
        for frame in ahead(parse, self.blocks(quoted)):
            if len(frame):
                empty = False
                yield frame
        if empty:
            raise self.error("it has a header but no rows of data.")

    def _data_rows(self, frame: pd.DataFrame) -> pd.DataFrame:
        """Without comments, blank rows, repeats of the header and a closing row of totals."""
        first, skipped = frame[0], np.zeros(len(frame), dtype=bool)
        starts = initials(pa.array(first)).tobytes()
        if marks := tuple(mark for mark in "#!^" if ord(mark) in starts):
            skipped |= (first.str.startswith(marks) & ~first.isin(SPREADSHEET_ERRORS)).to_numpy()
        for row in {(), () if self.source.header else self.header}:
            cells = [row[at] if at < len(row) else "" for at in frame.columns]
            possible = cells[0].encode()[0] in starts if cells[0] else has_empty(pa.array(first))
            if possible and (first == cells[0]).any():
                skipped |= (frame == cells).all(axis=1).to_numpy()
        frame = frame[~skipped] if skipped.any() else frame
        return frame[:-1] if len(frame) and key(frame[0].iloc[-1]) in _TOTALS else frame

    def blocks(self, quoted: bool = False) -> Iterator[Block]:
        """The lines of data."""
        return read_blocks(self.source, self._start, quoted)
