"""Curated biology: groups of proteins, and tables of protein properties."""

from dataclasses import dataclass, field
from typing import Literal

import pandas as pd

Kind = Literal["Term", "Complex", "GeneSet"]


def _no_hierarchy() -> pd.DataFrame:
    return pd.DataFrame(columns=["child", "parent", "relation"], dtype=str)


@dataclass(frozen=True, eq=False)
class Annotation:
    """The groups that one source defines. Every cell is text, empty where it does not apply.

    Attributes:
        source: The name under which it is stored; loading the same name again replaces it.
        kind: The label of its nodes in the graph.
        groups: Columns `id`, `name` and `aspect` (GO's `C`, `F` or `P`), one row per id.
        members: Columns `protein` (an identifier of the network), `group` and `evidence`
            (GO's codes, joined by `|`), one row per pair. Direct memberships only.
        hierarchy: Columns `child`, `parent` and `relation` (`IS_A` or `PART_OF`).
    """

    source: str
    kind: Kind
    groups: pd.DataFrame
    members: pd.DataFrame
    hierarchy: pd.DataFrame = field(default_factory=_no_hierarchy)


@dataclass(frozen=True, eq=False)
class PropertyTable:
    """Protein properties from one source: a column each, indexed by protein identifier."""

    source: str
    values: pd.DataFrame
