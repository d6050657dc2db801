"""Neighbourhood centrality."""

from esscli.analysis.method import Method
from esscli.analysis.workspace import Workspace
from esscli.core.ranking import Scores


def nc(work: Workspace) -> Scores:
    """The sum of the edge clustering coefficients of a protein's interactions."""
    return Scores(score=work.network.total(work.network.ecc))


METHOD = Method("nc", "Sum of edge clustering coefficients", "Wang et al. 2012", nc)
