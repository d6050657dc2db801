"""Eigenvector centrality."""

from esscli.analysis.centrality.eigenvector import eigenvector
from esscli.analysis.method import Method
from esscli.analysis.workspace import Workspace
from esscli.core.ranking import Scores


def ec(work: Workspace) -> Scores:
    """The principal eigenvector of the adjacency matrix, at length 1."""
    return Scores(score=eigenvector(work.network.adjacency))


METHOD = Method("ec", "Eigenvector centrality", "Bonacich 1987", ec)
