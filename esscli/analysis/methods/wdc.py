"""Weighted degree centrality."""

from esscli.analysis.method import Method
from esscli.analysis.workspace import Workspace
from esscli.core.ranking import Scores


def wdc(work: Workspace) -> Scores:
    """The sum of (ECC + PCC) / 2 over a protein's interactions."""
    return Scores(score=work.network.signed_total((work.network.ecc + work.pcc) / 2))


METHOD = Method(
    "wdc",
    "Degree weighted by edge clustering and co-expression",
    "Tang et al. 2014",
    wdc,
    needs=("network", "expression"),
)
