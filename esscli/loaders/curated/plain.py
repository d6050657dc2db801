"""Any other table: a list of proteins, pairs of protein and group, or protein properties."""

import re
from functools import partial

import numpy as np
import pandas as pd

from esscli.core.annotations import Annotation, Kind, PropertyTable
from esscli.loaders.curated.members import gather
from esscli.loaders.curated.properties import read_properties
from esscli.loaders.curated.request import Request
from esscli.loaders.curated.terms import GO_ID
from esscli.loaders.formats import Format
from esscli.loaders.identifiers import Lexicon
from esscli.loaders.matching import is_counter, name_columns
from esscli.loaders.table import Table

_GROUP = re.compile(r"(complex|pathway|group|module|(gene)?set|(go)?term|go)(id|ac|name)?")


def _naming_columns(table: Table, cells: pd.DataFrame, lexicon: Lexicon) -> list[int]:
    """The column that names most proteins, then those that name the same ones in another way."""
    tried = dict.fromkeys([*name_columns(table), *([] if is_counter(table, 0) else [0])])
    found = {at: lexicon.match(cells[at], exclusive=False) for at in tried}
    best = max(found, key=lambda at: len(np.unique(found[at][found[at] >= 0])))
    known = found[best] >= 0
    alike = [at for at in found if 2 * (found[at] == found[best])[known].sum() > known.sum()]
    return list(dict.fromkeys([best, *alike]))


def _kind(heading: str, groups: pd.Series) -> Kind:
    if 2 * groups.str.fullmatch(GO_ID).sum() > len(groups):
        return "Term"
    return "Complex" if heading.startswith("complex") else "GeneSet"


def _read_pairs(request: Request, names: pd.Series, others: pd.DataFrame) -> Annotation:
    """The other columns are the group and perhaps its name. With none, the file is one set."""
    table = request.table
    request.tally.format = "pairs" if others.shape[1] else "list"
    if others.shape[1] > 2:
        raise table.error(
            "say which columns hold the protein and the group: --columns PROTEIN,GROUP. "
            f"It has {table.describe(range(table.width))}."
        )
    if not others.shape[1]:
        return gather(request, "GeneSet", [pd.DataFrame({"id": names, "group": request.stem})])
    rows = others.set_axis(["group", "name"][: others.shape[1]], axis=1).assign(id=names)
    return gather(request, _kind(table.keys[others.columns[0]], rows["group"]), [rows])


def _are_pairs(table: Table, names: pd.Series, others: pd.DataFrame) -> bool:
    """Whether a table lists memberships: its header says so, or a protein has several values."""
    if not 0 < others.shape[1] < 3:
        return others.shape[1] == 0
    group, last = others.columns[0], others.columns[-1]
    # A second column is the group's name only if the two go one to one.
    if (others.nunique() != len(others.drop_duplicates())).any():
        return False
    if _GROUP.fullmatch(table.keys[group]) and (last == group or not table.is_numeric(last)):
        return True
    repeated = (others[group].groupby(names).nunique().drop("", errors="ignore") > 1).any()
    return not table.is_numeric(last) and (repeated or not table.header)


def read(request: Request, pairs: bool | None = None) -> Annotation | PropertyTable:
    table = request.table
    cells = table.read(range(table.width), strict=True)
    request.tally.read = len(cells)
    chosen = list(dict.fromkeys(table.column(column) for column in request.columns))
    naming = chosen[:1] or _naming_columns(table, cells, request.lexicon)
    rest = chosen[1:] or [
        at
        for at in cells
        if at not in naming
        and (cells[at] != "").any()
        and not (at == 0 and not table.keys[0] and is_counter(table, 0))
    ]
    names, others = cells[naming[0]], cells[rest]
    if _are_pairs(table, names, others) if pairs is None else pairs:
        return _read_pairs(request, names, others)
    return read_properties(request, cells[naming], others)


FORMATS = (
    Format("table", lambda table: True, read),
    Format("pairs", lambda table: False, partial(read, pairs=True)),
    Format("properties", lambda table: False, partial(read, pairs=False)),
)
