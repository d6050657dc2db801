"""Local average connectivity."""

import numpy as np

from esscli.analysis.method import Method
from esscli.analysis.workspace import Workspace
from esscli.core.ranking import Scores


def lac(work: Workspace) -> Scores:
    """The mean degree of a protein's neighbours among themselves; 0 with no neighbour."""
    network = work.network
    return Scores(score=network.total(network.common) / np.maximum(network.degree, 1))


METHOD = Method("lac", "Local average connectivity", "Li et al. 2011", lac)
