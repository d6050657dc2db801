"""GEO's series matrices: metadata on lines that begin with `!`, and then an ordinary table."""

import csv

from esscli.loaders.formats import Format
from esscli.loaders.table import Table


def metadata(table: Table, name: str) -> list[str]:
    """The values on one line of the metadata."""
    lines = [line for line in table.preamble if line.lstrip('"').startswith(f"!{name}")]
    return next(csv.reader(lines[:1], delimiter=table.separator), [""])[1:]


def recognises(table: Table) -> bool:
    return any(line.lstrip('"').startswith(("!Series_", "!Sample_")) for line in table.preamble)


def titles(table: Table) -> list[str]:
    """Each column's title, which says more than its accession does."""
    if not table.header or not table.sample:
        raise table.error(
            "this GEO series matrix has an empty table, as those of RNA-seq series do. Download "
            "the series' supplementary table of counts, and give that."
        )
    found = metadata(table, "Sample_title")[: table.width - 1]
    usable = len(set(found) - {""}) == table.width - 1
    return [table.header[0], *found] if usable else list(table.header)


FORMAT = Format("geo", recognises, titles)
