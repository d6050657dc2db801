"""POEM: essential proteins from overlapping modules of co-clustered, co-expressed proteins."""

import numpy as np

from esscli.analysis.method import Method
from esscli.analysis.modules import ACT, CITATION, Candidates
from esscli.analysis.network import denoise
from esscli.analysis.workspace import Workspace
from esscli.core.ranking import Scores


def _candidates(work: Workspace) -> Candidates:
    network = work.network
    possible = (network.degree[network.u] - 1) * (network.degree[network.v] - 1)
    return Candidates(network, denoise(network.common**2 / np.maximum(possible, 1) + work.pcc))


def poem(work: Workspace, act: float) -> Scores:
    """The sum of a protein's weighted degrees within the modules that it belongs to.

    An interaction weighs z² / ((d(u) - 1)(d(v) - 1)) + PCC(u, v), z being the number of shared
    neighbours. A protein in one module is a party hub, in several a date hub, in none unscored.
    """
    return work.once(_candidates).scores(act)


METHOD = Method(
    "poem",
    "Weighted degree within overlapping essential modules",
    CITATION,
    poem,
    needs=("network", "expression"),
    parameters=(ACT,),
)
