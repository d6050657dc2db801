"""Betweenness centrality."""

from esscli.analysis.method import Method
from esscli.analysis.workspace import Workspace
from esscli.core.ranking import Scores
lazy from esscli.analysis.centrality.betweenness import betweenness


def bc(work: Workspace) -> Scores:
    """The share of shortest paths that pass through a protein, averaged over pairs of others."""
    return Scores(score=betweenness(work.network.adjacency))


METHOD = Method("bc", "Betweenness centrality", "Joy et al. 2005", bc)
