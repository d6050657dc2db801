"""Information centrality."""

from esscli.analysis.centrality.information import information
from esscli.analysis.method import Method
from esscli.analysis.workspace import Workspace
from esscli.core.ranking import Scores


def ic(work: Workspace) -> Scores:
    """1 / the sum of the effective resistances to other proteins, in the largest component."""
    return Scores(score=information(work.network.adjacency))


METHOD = Method("ic", "Information centrality", "Stephenson and Zelen 1989", ic)
