"""Degree centrality."""

from esscli.analysis.method import Method
from esscli.analysis.workspace import Workspace
from esscli.core.ranking import Scores


def dc(work: Workspace) -> Scores:
    """The number of interaction partners."""
    return Scores(score=work.network.degree.astype(float))


METHOD = Method("dc", "Degree centrality", "Jeong et al. 2001", dc)
