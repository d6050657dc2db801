"""POEM on the bare network."""

import numpy as np

from esscli.analysis.method import Method
from esscli.analysis.modules import ACT, CITATION, Candidates
from esscli.analysis.workspace import Workspace
from esscli.core.ranking import Scores


def _candidates(work: Workspace) -> Candidates:
    return Candidates(work.network, np.ones(len(work.network.edges)))


def naive_poem(work: Workspace, act: float) -> Scores:
    """POEM with every interaction's weight set to 1."""
    return work.once(_candidates).scores(act)


METHOD = Method(
    "naive-poem",
    "POEM with every weight set to 1",
    CITATION,
    naive_poem,
    parameters=(ACT,),
)
