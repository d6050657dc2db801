"""SGD_features.tab: sixteen columns and no header."""

import re
from collections.abc import Iterator

from esscli.loaders.formats import Format
from esscli.loaders.mappings.part import Part, line_records
from esscli.loaders.records import Kind, field
from esscli.loaders.table import Table

# SGD's id, the systematic name, the standard name, aliases and the description.
_COLUMNS = {0: Kind.ID, 3: Kind.ID, 4: Kind.SYMBOL, 5: Kind.SYNONYM, 15: Kind.DESCRIPTION}
_CHROMOSOME = 6


def recognises(table: Table) -> bool:
    rows = table.sample
    return (
        table.width > _CHROMOSOME
        and all(re.fullmatch(r"S\d{9}", row[0]) for row in rows)
        and any(row[1] in ("ORF", "CDS") for row in rows)
    )


def read(table: Table) -> Iterator[Part]:
    for rows in table.chunks(list(_COLUMNS), literal=True):
        # The other rows are the exons and other parts of a gene.
        genes = rows[rows[3] != ""]
        yield Part(
            line_records(rows),
            (
                field(line_records(genes), genes[at], kind, r"\|" if kind == Kind.SYNONYM else "")
                for at, kind in _COLUMNS.items()
            ),
        )


FORMAT = Format("sgd-features", recognises, read)
