"""What a mapping says: records of genes, each with its names, as one long frame."""

from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from esscli.loaders.spelling import is_blank, is_filler


class Kind(IntEnum):
    """The standing of a name. An earlier kind wins when two genes share a name."""

    OWN = 0  # As the network has it.
    ID = 1
    SYMBOL = 2
    REFERENCE = 3  # Good for joining, but nobody would type it, so it is not kept as an alias.
    SYNONYM = 4
    DESCRIPTION = 5


def each(cells: pd.Series, function: Callable[[str], Any]) -> NDArray[Any]:
    """A function of every cell, worked out once for each distinct one."""
    codes, distinct = cells.factorize()
    return np.array([function(cell) for cell in distinct.tolist()])[codes]


def field(records: pd.Series, cells: pd.Series, kind: Kind, split: str = "") -> pd.DataFrame:
    """One column of a mapping, as rows of `record`, `name`, `kind` and `sole`.

    `sole` says that the record has no other name in this column, so that the name cannot be
    that of a second gene. `split` is a regular expression for what separates a cell's names.
    """
    rows = pd.DataFrame({"record": records.array, "name": cells.array})
    if split and rows["name"].str.contains(split).any():
        rows = rows.assign(name=rows["name"].str.split(split, regex=True)).explode("name")
        rows["name"] = rows["name"].astype("str").str.strip()
    # Unlike the network, a mapping has gaps. Programs fill them with words, and then write a
    # column of Entrez ids as floats.
    rows = rows[~(is_blank(rows["name"]) | is_filler(rows["name"]))]
    if rows["name"].str.endswith(".0").any():
        rows["name"] = rows["name"].str.replace(r"^(\d+)\.0$", r"\1", regex=True)
    rows = rows.drop_duplicates()
    return rows.assign(kind=np.int8(kind), sole=~rows["record"].duplicated(keep=False))


def joined(fields: Iterable[pd.DataFrame]) -> pd.DataFrame:
    """Several fields as one frame; with none, an empty one."""
    nothing = pd.Series([], dtype="str")
    return pd.concat(list(fields) or [field(nothing, nothing, Kind.ID)], ignore_index=True)
