"""From a block of a table's lines to its cells."""

import csv
import io
import re
from collections.abc import Iterator
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from esscli.loaders.layout import extent
from esscli.loaders.numbers import SPREADSHEET_ERRORS
from esscli.loaders.source import Source

LONGEST_LINE = 1 << 24
_COMMENT = re.compile(r'"?[#!^]|sep=.$')

csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))


def is_comment(line: str) -> bool:
    return bool(_COMMENT.match(line)) and not line.startswith(SPREADSHEET_ERRORS)


@dataclass(frozen=True)
class Parser:
    """Gives the `wanted` columns of a block. Where `allowed` is given, no cell may lie past it."""

    source: Source
    separator: str
    quoted: bool

    def regular(
        self, block: str, count: int, cells: int, wanted: list[int], allowed: range | None
    ) -> list[pa.Array] | None:
        """Quickly, if the block is `count` lines of that many `cells` each; otherwise None."""
        spare = range(allowed.stop, cells) if allowed else ()
        spaced = self.quoted and '"' in block and f'{self.separator} "' in block
        if max(wanted) >= cells or spaced:
            return None
        names = [str(at) for at in range(cells)]
        # In aligned text an empty cell is only padding, so every column has to be looked at.
        used = names if self.separator == " " else [names[at] for at in (*wanted, *spare)]
        data = block.encode()
        try:
            parsed = pyarrow.csv.read_csv(
                pa.BufferReader(data),
                pyarrow.csv.ReadOptions(
                    column_names=names, block_size=len(data) + 1, use_threads=False
                ),
                pyarrow.csv.ParseOptions(
                    delimiter=self.separator,
                    quote_char=self.quoted and '"',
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
        padded = self.separator == " " and any(
            pc.min(pc.binary_length(column)).as_py() == 0 for column in parsed.columns
        )
        overfull = any(pc.max(pc.binary_length(parsed[str(at)])).as_py() for at in spare)
        if len(parsed) != count or padded or overfull:
            return None
        return [parsed[str(at)] for at in wanted]

    def ragged(
        self, block: str, first: int, wanted: list[int], allowed: range | None
    ) -> tuple[list[pa.Array], list[int]]:
        """Of any block, whose first line has that number; with the line of each row."""
        lines, rows = [], []
        for line, row in self.rows(block, first):
            if allowed and "".join(row[allowed.stop :]).strip() and not is_comment(row[0]):
                raise self.source.error(
                    f"the row has {extent(row) - allowed.start} cells where the table has "
                    f"{len(allowed)}. Put quotes round any cell that holds the separator.",
                    line,
                )
            lines.append(line)
            rows.append([row[at] if at < len(row) else "" for at in wanted])
        return [pa.array(cells, pa.large_string()) for cells in zip(*rows, strict=True)], lines

    def stripped(self, columns: list[pa.Array], block: str) -> list[pa.Array]:
        """A block's columns without space round their cells. Most blocks have none to strip."""
        # Within quotes, a cell can be padded with the separator too.
        spaces = set(' \t\v\f\x1c\x1d\x1e\x1f"') - {self.separator}
        if block.isascii() and not any(space in block for space in spaces):
            return columns
        return [pc.utf8_trim_whitespace(column) for column in columns]

    def rows(self, block: str, first: int) -> Iterator[tuple[int, list[str]]]:
        """Each row's cells, with the number of the line on which it starts."""
        lines = io.StringIO(block).readlines()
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
