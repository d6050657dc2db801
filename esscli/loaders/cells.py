"""From a block of a table's lines to its cells."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
from numpy.typing import NDArray

from esscli.loaders.blocks import LONGEST_LINE, Block
from esscli.loaders.layout import extent
from esscli.loaders.numbers import SPREADSHEET_ERRORS
from esscli.loaders.source import Source

_COMMENT = re.compile(r'"?[#!^]|sep=.$')

csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))


def is_comment(line: str) -> bool:
    return bool(_COMMENT.match(line)) and not line.startswith(SPREADSHEET_ERRORS)


def _bounds(cells: pa.Array) -> NDArray[np.int64]:
    """Where in a column's text each cell starts, and where the last one ends."""
    return np.frombuffer(cells.buffers()[1], np.int64, len(cells) + 1, 8 * cells.offset)


def has_empty(cells: pa.Array) -> bool:
    ends = _bounds(cells)
    return bool((ends[1:] == ends[:-1]).any())


def is_plain(cells: pa.Array) -> bool:
    """Whether a column is all visible ASCII, with no space in any cell."""
    # As signed bytes, whatever is not ASCII is negative.
    return bool(np.frombuffer(cells.buffers()[2], np.int8).min(initial=127) > ord(" "))


def initials(cells: pa.Array, last: bool = False) -> NDArray[np.int8]:
    """The first byte of each cell, or the last. An empty cell gives one of a neighbour's."""
    ends = _bounds(cells)
    data = np.frombuffer(cells.buffers()[2], np.int8, ends[-1])
    return data.take(ends[1:] - 1 if last else ends[:-1], mode="clip") if len(data) else data


def stripped(cells: pa.Array) -> pa.Array:
    """A column without space round its cells. Most have none, and their ends show it."""
    if is_plain(cells) or min(initials(cells).min(), initials(cells, last=True).min()) > ord(" "):
        return cells
    return pc.utf8_trim_whitespace(cells)


@dataclass(frozen=True)
class Parser:
    """Gives the `wanted` columns of a block. Where `allowed` is given, no cell may lie past it."""

    source: Source
    separator: str
    quoted: bool

    def regular(
        self, block: Block, cells: int, wanted: list[int], allowed: range | None
    ) -> list[pa.Array] | None:
        """Quickly, if each line of the block has that many `cells`; otherwise None."""
        spare = range(allowed.stop, cells) if allowed else ()
        quoted = self.quoted and block.has('"')
        spaced = quoted and f'{self.separator} "'.encode() in block.data
        if max(wanted) >= cells or spaced:
            return None
        names = [str(at) for at in range(cells)]
        # In aligned text an empty cell is only padding, so every column has to be looked at.
        used = names if self.separator == " " else [names[at] for at in (*wanted, *spare)]
        try:
            parsed = pyarrow.csv.read_csv(
                pa.BufferReader(block.data),
                pyarrow.csv.ReadOptions(
                    column_names=names, block_size=len(block.data) + 1, use_threads=False
                ),
                pyarrow.csv.ParseOptions(
                    delimiter=self.separator,
                    quote_char=quoted and '"',
                    ignore_empty_lines=False,
                ),
                pyarrow.csv.ConvertOptions(
                    check_utf8=False,
                    column_types=dict.fromkeys(used, pa.large_string()),
                    include_columns=used,
                ),
            )
        except pa.ArrowInvalid:
            return None
        # Unlike a column's own `combine_chunks`, the table's does not copy a lone chunk.
        whole = parsed.combine_chunks()
        columns = {name: whole[name].chunk(0) for name in used}
        padded = self.separator == " " and any(map(has_empty, columns.values()))
        overfull = any(pc.max(pc.binary_length(parsed[str(at)])).as_py() for at in spare)
        if len(parsed) != block.count or padded or overfull:
            return None
        return [columns[str(at)] for at in wanted]

    def ragged(
        self, block: Block, wanted: list[int], allowed: range | None
    ) -> tuple[list[pa.Array], list[int]]:
        """Of any block; with the line of each row."""
        lines, rows = [], []
        for line, row in self.rows(block.data.decode(), block.first):
            if allowed and "".join(row[allowed.stop :]).strip() and not is_comment(row[0]):
                raise self.source.error(
                    f"the row has {extent(row) - allowed.start} cells where the table has "
                    f"{len(allowed)}. Put quotes round any cell that holds the separator.",
                    line,
                )
            lines.append(line)
            rows.append([row[at] if at < len(row) else "" for at in wanted])
        return [pa.array(cells, pa.large_string()) for cells in zip(*rows, strict=True)], lines

    def rows(self, text: str, first: int) -> Iterator[tuple[int, list[str]]]:
        """Each row's cells, with the number of the line on which it starts."""
        lines = io.StringIO(text).readlines()
        if self.separator == " ":
            lines = [" ".join(line.split()) + "\n" for line in lines]
        dialect = {
            "delimiter": self.separator,
            "skipinitialspace": True,
            "quoting": csv.QUOTE_MINIMAL if self.quoted else csv.QUOTE_NONE,
        }
        reader, done = csv.reader(lines, **dialect), 0  # type: ignore[arg-type]
        try:
            for row in reader:
                if reader.line_num > done + 1:
                    # A stray quote would swallow the rows below it.
                    next(csv.reader(lines[done : reader.line_num], strict=True, **dialect))  # type: ignore[arg-type]
                yield first + done, row
                done = reader.line_num
        except csv.Error as error:
            raise self.source.error("a quote is opened and never closed.", first + done) from error
