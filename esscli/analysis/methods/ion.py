"""ION: conservation, spread over clustered interactions."""

import numpy as np
from scipy import sparse

from esscli.analysis.method import Method
from esscli.analysis.walk import ortholog_prior, walk
from esscli.analysis.workspace import Workspace
from esscli.core.ranking import Scores

_ALPHA = 0.5


def ion(work: Workspace) -> Scores:
    """The p that solves p = (o + H·p) / 2.

    o is the ortholog count over the largest count, and H the matrix of edge clustering
    coefficients with each row that is not empty scaled to sum to 1.
    """
    network = work.network
    total = network.total(network.ecc)
    transition = sparse.diags_array(1 / np.where(total > 0, total, 1)) @ network.matrix(network.ecc)
    return Scores(score=walk(transition, ortholog_prior(work.orthologs), _ALPHA))


METHOD = Method(
    "ion",
    "Ortholog counts spread over clustered interactions",
    "Peng et al. 2012",
    ion,
    needs=("network", "orthologs"),
)
