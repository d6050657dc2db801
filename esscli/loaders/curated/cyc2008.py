"""The CYC2008 catalogue of yeast complexes, in its own layout and as papers pass it on."""

import re

from esscli.core.annotations import Annotation
from esscli.loaders.curated.members import gather
from esscli.loaders.curated.request import Request
from esscli.loaders.formats import Format, require
from esscli.loaders.table import Table

_ORF = re.compile(r"Y[A-P][LR]\d{3}[CW](-[A-Z])?|Q\d{4}", re.IGNORECASE)


def _recognises(table: Table) -> bool:
    if table.header:
        return {"orf", "name", "complex", "pubmedid"} <= {*table.keys}
    if table.width != 3 or not table.is_numeric(1) or table.is_numeric(2):
        return False
    return 2 * sum(bool(_ORF.fullmatch(row[0])) for row in table.sample) > len(table.sample)


def read(request: Request) -> Annotation:
    """With a header, a complex is known by its name; without, the columns are ORF, number, name."""
    table = request.table
    if table.header:
        columns = require(table, "orf", "name", "complex")
        rows = table.read(columns).set_axis(["id", "symbol", "group"], axis=1)
    else:
        rows = table.read([0, 1, 2], strict=True).set_axis(["id", "group", "name"], axis=1)
    request.tally.read = len(rows)
    return gather(request, "Complex", [rows])


FORMAT = Format("cyc2008", _recognises, read)
