"""Which of the free-text edge types of SIF files and tables are not physical."""

import re
from collections.abc import Callable
from functools import lru_cache

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from esscli.core.dataset import Flags

# Cytoscape's two-letter codes, Pathway Commons' relations and plain words.
_NOT_PHYSICAL = {
    "with DNA, RNA or a small molecule": (
        r"pd|dp|pr|rc|cr|pm|mp|.*\b[dr]na\b.*|.*(chemical|compound|metabolite).*|reacts.with"
        r"|used.to.produce|consumption.controlled.by|controls.production.of"
    ),
    "genetic interaction": r"gl|gi|sl|.*(genetic|synthetic|suppress|epista|dosage|phenotyp).*",
    "colocalisation only": r"co.?locali[sz].*",
    "functional association": r"co.?express.*|controls.expression.of|catalysis.precedes|function.*",
}
_PHYSICAL = "ppi?|interacts?(.?with)?|physical.*|bind(s|ing)|in.complex.with|neighbor.of|controls.*"
KNOWN = "|".join([_PHYSICAL, *_NOT_PHYSICAL.values()])


@lru_cache(maxsize=1024)
def _why_not_physical(kind: str) -> str:
    words = kind.lower().replace("_", " ")
    found = (reason for reason, pattern in _NOT_PHYSICAL.items() if re.fullmatch(pattern, words))
    return "" if "physical" in words else next(found, "")


def not_physical(types: pd.Series) -> dict[str, Flags]:
    """For each reason, the rows that it applies to. A type that is not known is kept."""
    return rows_by_reason(types, _why_not_physical)


def rows_by_reason(types: pd.Series, why: Callable[[str], str]) -> dict[str, Flags]:
    """The rows for which `why` gives each reason. It is asked once for each distinct type."""
    coded = pc.dictionary_encode(pa.chunked_array(pa.array(types)).combine_chunks())
    reasons = np.array([why(kind) for kind in coded.dictionary.to_pylist()])
    return {
        reason: (reasons == reason).take(coded.indices)
        for reason in sorted(set(reasons.tolist()) - {""})
    }
