"""FDP as its paper defines it."""

import numpy as np

from esscli.analysis.fusion.scoring import CITATION, PARAMETERS, fuse_activity
from esscli.analysis.fusion.views import View
from esscli.analysis.method import Method
from esscli.analysis.network import Network
from esscli.analysis.workspace import Workspace
from esscli.core.ranking import Scores


def view(network: Network, mu: float) -> View:
    """w = exp(ECC / (μ·ε)) on each interaction, and 1 where ECC is 0.

    ε is the mean of three numbers: the interaction's ECC, and the mean ECC at each of its ends.

    >>> view(Network(3, np.array([[0, 1], [0, 2], [1, 2]])), mu=0.5).weights.round(3).tolist()
    [7.389, 7.389, 7.389]
    """
    ecc = network.ecc
    typical = network.total(ecc) / np.maximum(network.degree, 1)
    epsilon = (typical[network.u] + typical[network.v] + ecc) / 3
    return View(network.size, network.edges, np.exp(ecc / (mu * np.where(ecc > 0, epsilon, 1))))


def fdp(
    work: Workspace, lambda_: float, neighbours: int, mu: float, alpha: float, rounds: int
) -> Scores:
    """λ·walk + (1 - λ)·entropy on H, the fused time points with rows scaled to sum to 1.

    The walk solves p = (1 - α)·o + α·H·p, o being the ortholog count over the largest. The
    entropy is -Σ q·ln q over a row's largest entries, q = entry / their number, min-max scaled.
    A protein that never has an active interaction is unscored.
    """
    fusion = work.once(
        fuse_activity, weigh=view, mu=mu, neighbours=neighbours, rounds=rounds, dense=False
    )
    entropy = fusion.entropy(fusion.sums * np.diff(fusion.strongest.indptr))
    return fusion.scores(work.network.size, lambda_, fusion.projection.walk(alpha), entropy)


METHOD = Method(
    "fdp",
    "Ortholog counts spread over the fused networks of each time point",
    CITATION,
    fdp,
    needs=("activity", "orthologs"),
    parameters=PARAMETERS,
)
