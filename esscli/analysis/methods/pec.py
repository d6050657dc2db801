"""PeC: edge clustering times co-expression."""

import numpy as np

from esscli.analysis.method import Method
from esscli.analysis.workspace import Workspace
from esscli.core.ranking import Scores


def pec(work: Workspace) -> Scores:
    """The sum of (z + 1) / min(d(u), d(v)) · PCC(u, v) over a protein's interactions."""
    network = work.network
    smaller = np.minimum(network.degree[network.u], network.degree[network.v])
    return Scores(score=network.signed_total((network.common + 1) / smaller * work.pcc))


METHOD = Method(
    "pec",
    "Edge clustering times co-expression",
    "Li et al. 2012",
    pec,
    needs=("network", "expression"),
)
