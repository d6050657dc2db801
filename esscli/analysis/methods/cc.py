"""Closeness centrality."""

from esscli.analysis.centrality.closeness import closeness
from esscli.analysis.method import Method
from esscli.analysis.workspace import Workspace
from esscli.core.ranking import Scores


def cc(work: Workspace) -> Scores:
    """1 / the mean distance to the proteins in reach, times the share that is in reach."""
    return Scores(score=closeness(work.network.adjacency))


METHOD = Method("cc", "Closeness centrality", "Wuchty and Stadler 2003", cc)
