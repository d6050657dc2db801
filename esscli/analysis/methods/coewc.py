"""CoEWC: co-expression weighted by the clustering coefficient."""

import numpy as np

from esscli.analysis.method import Method
from esscli.analysis.network import denoise
from esscli.analysis.workspace import Workspace
from esscli.core.ranking import Scores


def coewc(work: Workspace) -> Scores:
    """The sum over a protein's neighbours v of PCC(u, v) times v's clustering coefficient."""
    network = work.network
    degree = network.degree
    clustering = network.total(network.common) / np.maximum(degree * (degree - 1), 1)
    return Scores(score=denoise(network.matrix(work.pcc) @ clustering))


METHOD = Method(
    "coewc",
    "Co-expression weighted by the neighbours' clustering",
    "Zhang et al. 2013",
    coewc,
    needs=("network", "expression"),
)
