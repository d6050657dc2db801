"""Neighbourhood centrality in the active network."""

import numpy as np

from esscli.analysis.active_union import CITATION, active_union
from esscli.analysis.method import Method
from esscli.analysis.workspace import Workspace
from esscli.core.ranking import Scores


def appin_nc(work: Workspace) -> Scores:
    """NC among the interactions that are ever active; unscored with none."""
    network = work.once(active_union)
    return Scores(score=np.where(network.degree > 0, network.total(network.ecc), np.nan))


METHOD = Method(
    "appin-nc", "NC in the union of the active networks", CITATION, appin_nc, needs=("activity",)
)
