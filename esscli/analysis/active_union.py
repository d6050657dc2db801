"""The static network of whatever is ever active, which the APPIN baselines rank."""

import numpy as np

from esscli.analysis.network import Network
from esscli.analysis.workspace import Workspace
from esscli.core.dataset import simple_edges

CITATION = "Xiao et al. 2015"


def active_union(work: Workspace) -> Network:
    """The interactions that are active at one time point or more."""
    pairs = np.concatenate(work.activity.subnetworks)
    return Network(work.network.size, simple_edges(*pairs.T))
