"""Subgraph centrality."""

from esscli.analysis.centrality.subgraph import subgraph
from esscli.analysis.method import Method
from esscli.analysis.workspace import Workspace
from esscli.core.ranking import Scores


def sc(work: Workspace) -> Scores:
    """The logarithm of the diagonal of exp(A): closed walks, those of length k weighing 1/k!."""
    return Scores(score=subgraph(work.network.adjacency))


METHOD = Method("sc", "Subgraph centrality", "Estrada and Rodríguez-Velázquez 2005", sc)
