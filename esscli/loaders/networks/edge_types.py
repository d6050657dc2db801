"""Which of the free-text edge types of SIF files and tables are not physical."""

import pandas as pd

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


def not_physical(types: pd.Series) -> dict[str, Flags]:
    """For each reason, the rows that it applies to. A type that is not known is kept."""
    codes, distinct = types.factorize()
    words = pd.Series(distinct).str.lower().str.replace("_", " ")
    return {
        reason: (words.str.fullmatch(pattern) & ~words.str.contains("physical")).to_numpy()[codes]
        for reason, pattern in _NOT_PHYSICAL.items()
    }
