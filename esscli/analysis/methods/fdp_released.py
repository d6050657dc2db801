"""FDP as the authors' R program computes it, which is what the paper's tables count."""

import numpy as np

from esscli.analysis.fusion.scoring import CITATION, PARAMETERS, fuse_activity, min_max
from esscli.analysis.fusion.views import View
from esscli.analysis.method import Method
from esscli.analysis.network import Network
from esscli.analysis.workspace import Workspace
from esscli.core.dataset import Floats
from esscli.core.ranking import Scores

_STEPS = 30


def view(network: Network, mu: float) -> View:
    """Every pair's weight is a normal density of the distance D, which is ECC/2 or else 0.

    So all pairs that do not interact get one huge weight, and clustered ones almost none.
    """
    clustered = network.ecc > 0
    weights = _density(network.ecc[clustered] / 2, mu)
    return View(network.size, network.edges[clustered], weights, _density(np.zeros(1), mu)[0])


def _density(distance: Floats, mu: float) -> Floats:
    deviation = mu * (distance + 5 * np.finfo(float).eps) / 3
    return np.exp(-((distance / deviation) ** 2) / 2) / (deviation * np.sqrt(2 * np.pi))


def fdp_released(
    work: Workspace, lambda_: float, neighbours: int, mu: float, alpha: float, rounds: int
) -> Scores:
    """`fdp` with the program's views, in which a protein also counts as its own neighbour.

    The walk stops after 30 steps and is min-max scaled. The entropy is that of the fused weights
    themselves: q = weight / `neighbours`.
    """
    fusion = work.once(
        fuse_activity, weigh=view, mu=mu, neighbours=neighbours, rounds=rounds, dense=True
    )
    walk = min_max(fusion.projection.walk(alpha, _STEPS))
    entropy = fusion.entropy(np.full(len(walk), float(neighbours)))
    return fusion.scores(work.network.size, lambda_, walk, entropy)


METHOD = Method(
    "fdp-released",
    "FDP as its authors' program computes it, for reproducing their tables",
    CITATION,
    fdp_released,
    needs=("activity", "orthologs"),
    parameters=PARAMETERS,
)
