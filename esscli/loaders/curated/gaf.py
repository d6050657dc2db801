"""GO's annotation files, GAF 1.0 to 2.2: 15 or 17 columns, with no header."""

from collections.abc import Iterator

import pandas as pd

from esscli.core.annotations import Annotation
from esscli.loaders.curated.members import gather
from esscli.loaders.curated.request import Request
from esscli.loaders.curated.terms import ASPECTS, GO_ID, ROOTS, UNKNOWN, has_terms, require_layout
from esscli.loaders.formats import Format
from esscli.loaders.table import Table

_COLUMNS = {
    1: "id",
    2: "symbol",
    3: "qualifier",
    4: "group",
    6: "evidence",
    8: "aspect",
    10: "synonyms",
    11: "type",
    12: "taxon",
}


def _recognises(table: Table) -> bool:
    return any("gaf-version" in line for line in table.preamble) or has_terms(table, 4, 8)


def _rows(request: Request) -> Iterator[pd.DataFrame]:
    table, tally = request.table, request.tally
    for chunk in table.chunks(list(_COLUMNS), literal=True):
        rows = chunk.rename(columns=_COLUMNS)
        sound = rows["group"].str.fullmatch(GO_ID) & rows["aspect"].isin(ASPECTS)
        require_layout(table, sound, "a GAF has a GO id in column 5, and C, F or P in column 9")
        tally.read += len(rows)
        reasons = {
            "negated by NOT": rows["qualifier"].str.contains(r"(?i)\bNOT\b"),
            UNKNOWN: (rows["evidence"] == "ND") | rows["group"].isin(ROOTS),
            "about a complex": rows["type"].str.contains("complex"),
        }
        rows = rows[tally.sift(len(rows), reasons)].drop(columns=["qualifier", "type"])
        # A second taxon is that of a host or a partner.
        yield rows.assign(taxon=rows["taxon"].str.replace(r"^\D+|\|.*", "", regex=True))


def read(request: Request) -> Annotation:
    if request.ontology is None:
        request.tally.notes.append("terms have no names and no hierarchy without --obo")
    return gather(request, "Term", _rows(request))


FORMAT = Format("gaf", _recognises, read)
