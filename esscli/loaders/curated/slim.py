"""SGD's `go_slim_mapping.tab`: genes already mapped to the yeast slim, with no header."""

from collections.abc import Iterator

import pandas as pd

from esscli.core.annotations import Annotation
from esscli.loaders.curated.members import gather
from esscli.loaders.curated.request import Request
from esscli.loaders.curated.terms import ASPECTS, GO_ID, ROOTS, UNKNOWN, has_terms, require_layout
from esscli.loaders.formats import Format

_COLUMNS = dict(enumerate(["id", "symbol", "other_id", "aspect", "name", "group", "type"]))


def _rows(request: Request) -> Iterator[pd.DataFrame]:
    table, tally = request.table, request.tally
    for chunk in table.chunks(list(_COLUMNS), literal=True):
        rows = chunk.rename(columns=_COLUMNS)
        # The rows `other` and `not_yet_annotated` have no id.
        sound = rows["aspect"].isin(ASPECTS) & rows["group"].str.fullmatch(f"({GO_ID})?")
        require_layout(table, sound, "a slim has C, F or P in column 4, and a GO id in column 6")
        tally.read += len(rows)
        reasons = {
            "about a complex": rows["type"].str.contains("complex"),
            UNKNOWN: rows["group"].isin(["", *ROOTS]),
        }
        yield rows[tally.sift(len(rows), reasons)].drop(columns="type")


def read(request: Request) -> Annotation:
    return gather(request, "Term", _rows(request))


FORMAT = Format("go-slim", lambda table: has_terms(table, 5, 3), read)
