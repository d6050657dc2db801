"""What the formats of GO annotations have in common."""

import re

import pandas as pd

from esscli.loaders.table import Table

GO_ID = r"GO:\d+"
ASPECTS = ("C", "F", "P")
# The top term of each aspect. An annotation to one of them says that nothing is known.
ROOTS = ("GO:0003674", "GO:0005575", "GO:0008150")
UNKNOWN = "says that nothing is known"


def has_terms(table: Table, term: int, aspect: int) -> bool:
    """Whether most of the first rows have a GO id and an aspect in these columns."""
    rows = [row for row in table.sample if len(row) > max(term, aspect)]
    fitting = [row for row in rows if row[aspect] in ASPECTS and re.fullmatch(GO_ID, row[term])]
    return 2 * len(fitting) > len(table.sample)


def require_layout(table: Table, sound: pd.Series, layout: str) -> None:
    """Refuse the first row that is not sound, since its columns cannot be trusted."""
    if not sound.all():
        raise table.error(f"{layout}, and this row does not. Correct or remove it.", sound.idxmin())
