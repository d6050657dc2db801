"""Betweenness centrality."""

from esscli.analysis.method import Method
from esscli.analysis.workspace import Workspace
from esscli.core.ranking import Scores


def bc(work: Workspace) -> Scores:
    """The share of shortest paths that pass through a protein, averaged over pairs of others."""
    # Imported here, so that listing the methods does not load Numba.
    from esscli.analysis.centrality.betweenness import betweenness

    return Scores(score=betweenness(work.network.adjacency))


METHOD = Method("bc", "Betweenness centrality", "Joy et al. 2005", bc)
