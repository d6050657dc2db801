"""Gene sets in GMT: a row per set, with its name, a description, and then its genes."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

import pandas as pd

from esscli.core.annotations import Annotation
from esscli.loaders.curated.members import gather
from esscli.loaders.curated.request import Request
from esscli.loaders.formats import Format
from esscli.loaders.layout import extent
from esscli.loaders.numbers import is_missing, is_number
from esscli.loaders.table import Table

_SETS_AT_ONCE = 2_000
_ACCESSION = re.compile(r"[A-Za-z]+:[\w-]*\d")


def _cells(line: str, separator: str) -> list[str]:
    # A line at a time, so that a stray quote cannot swallow the next set.
    cells = [cell.strip() for cell in next(csv.reader([line], delimiter=separator))]
    return cells[: extent(cells)]


def _is_link(cell: str) -> bool:
    return cell.startswith(("http://", "https://"))


def _recognises(table: Table) -> bool:
    """By its name, or by lists without gaps that differ in length or follow no description."""
    if re.search(r"(?i)\.gmt(\.\w+)?$", table.name):
        return True
    rows = [row for line in table.head if len(row := _cells(line, table.separator)) > 2]
    if not rows or not all(all(row[2:]) for row in rows):
        return False
    if all(_is_link(row[1]) or is_missing(row[1]) for row in rows):
        return True
    words = not any(is_number(row[1]) or "." in row[-1] for row in rows)
    longest = max(map(len, rows))
    return words and longest > min(map(len, rows)) and longest > len(table.header)


def _sets(table: Table) -> Iterator[tuple[str, str, list[str]]]:
    for _, line in table.lines():
        cells = _cells(line, table.separator)
        if len(cells) > 2 and not cells[0].startswith("#"):
            group, about, *genes = cells
            explained = _ACCESSION.fullmatch(group) and not (_is_link(about) or is_missing(about))
            yield group, about if explained else group, [gene for gene in genes if gene]


def _rows(request: Request) -> Iterator[pd.DataFrame]:
    sets = _sets(request.table)
    while batch := list(islice(sets, _SETS_AT_ONCE)):
        rows = pd.DataFrame(batch, columns=["group", "name", "id"]).explode("id").astype("str")
        request.tally.read += len(rows)
        # Enrichr weights some genes, as in `TP53,1.0`.
        yield rows.assign(id=rows["id"].str.replace(r",\d\.\d+$", "", regex=True))
    if not request.tally.read:
        raise request.table.error("a GMT row has a name, a description and genes, between tabs.")


def read(request: Request) -> Annotation:
    return gather(request, "GeneSet", _rows(request))


FORMAT = Format("gmt", _recognises, read)
