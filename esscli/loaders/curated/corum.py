"""CORUM's mammalian complexes: a row per complex, with parallel lists of its subunits' names."""

import re
from collections.abc import Iterator, Sequence

import pandas as pd

from esscli.core.annotations import Annotation
from esscli.loaders.curated.members import gather
from esscli.loaders.curated.request import Request
from esscli.loaders.formats import Format, require
from esscli.loaders.table import Table

# By their keys, `subunits(UniProt IDs)` of the older releases and `subunits_uniprot_id` of the new.
_LISTS = {
    "id": "subunitsuniprotids?",
    "other_id": "subunitsentrezids?",
    "symbol": "subunitsgenenames?",
}
_TAXA = {
    "human": "9606",
    "mouse": "10090",
    "rat": "10116",
    "bovine": "9913",
    "pig": "9823",
    "dog": "9615",
    "rabbit": "9986",
}


def _recognises(table: Table) -> bool:
    return "complexid" in table.keys and table.find(*_LISTS.values()) is not None


def _subunits(cells: Sequence[str]) -> Iterator[Sequence[str]]:
    """Each subunit's names. Lists of unequal length cannot be paired, so each then stands alone."""
    lists = [
        ["" if name == "None" else name for name in re.split("[;,]", re.sub(r"[()\s]", "", cell))]
        for cell in cells
    ]
    if len({len(names) for names in lists}) == 1:
        return zip(*lists, strict=True)
    return (
        [name if at == own else "" for at in range(len(lists))]
        for own, names in enumerate(lists)
        for name in names
    )


def read(request: Request) -> Annotation:
    table = request.table
    about = require(table, "complexid", "complexname", "organism")
    lists = {role: at for role, key in _LISTS.items() if (at := table.find(key)) is not None}
    cells = table.read([*about, *(lists.values() or require(table, _LISTS["id"]))])
    rows = pd.DataFrame(
        [
            (group, name, _TAXA.get(organism.lower(), ""), *subunit)
            for group, name, organism, *named in cells.to_numpy().tolist()
            for subunit in _subunits(named)
            if any(subunit)
        ],
        columns=["group", "name", "taxon", "id", *list(lists)[1:]],
        dtype="str",
    )
    request.tally.read = len(rows)
    return gather(request, "Complex", [rows])


FORMAT = Format("corum", _recognises, read)
