"""Degree centrality in the active network."""

import numpy as np

from esscli.analysis.active_union import CITATION, active_union
from esscli.analysis.method import Method
from esscli.analysis.workspace import Workspace
from esscli.core.ranking import Scores


def appin_dc(work: Workspace) -> Scores:
    """The number of a protein's interactions that are ever active; unscored with none."""
    degree = work.once(active_union).degree
    return Scores(score=np.where(degree > 0, degree, np.nan))


METHOD = Method(
    "appin-dc", "DC in the union of the active networks", CITATION, appin_dc, needs=("activity",)
)
