"""Which of the free-text edge types of SIF files and tables are not physical."""

import pandas as pd

from esscli.core.dataset import Flags

# Cytoscape's two-letter codes, Pathway Commons' relations and plain words.
_OTHER_MOLECULE = (
    r"pd|dp|pr|rc|cr|pm|mp|.*\b[dr]na\b.*|.*(chemical|compound|metabolite).*|reacts.with"
    r"|used.to.produce|consumption.controlled.by|controls.production.of"
)
_NOT_PHYSICAL = {
    "genetic interaction": r"gl|gi|sl|.*(genetic|synthetic|suppress|epista|dosage|phenotyp).*",
    "colocalisation only": r"co.?locali[sz].*",
    "functional association": r"co.?express.*|controls.expression.of|catalysis.precedes|functional.*",
}
KNOWN = "|".join(
    [
        "pp|ppi|interacts?(.?with)?|physical.*|bind(s|ing)|in.complex.with|neighbor.of|controls.*",
        _OTHER_MOLECULE,
        *_NOT_PHYSICAL.values(),
    ]
)


def judge(types: pd.Series) -> tuple[dict[str, Flags], dict[str, Flags]]:
    """The rows that are not between two proteins, and those that are but are not physical."""
    codes, distinct = types.factorize()
    words = pd.Series(distinct).str.lower().str.replace("_", " ")

    def among(pattern: str) -> Flags:
        return words.str.fullmatch(pattern).to_numpy()[codes]

    mixed = among(".*physical.*")
    return (
        {"not between two proteins": among(_OTHER_MOLECULE)},
        {reason: among(pattern) & ~mixed for reason, pattern in _NOT_PHYSICAL.items()},
    )
