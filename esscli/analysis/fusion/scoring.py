"""From the active networks to what FDP keeps of their fusion, and from that to scores."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from esscli.analysis.fusion.projection import HIGHEST_ALPHA, Projection, project
from esscli.analysis.fusion.views import View
from esscli.analysis.method import Parameter
from esscli.analysis.network import Network
from esscli.analysis.walk import ortholog_prior
from esscli.analysis.workspace import Workspace
from esscli.core.dataset import Floats
from esscli.core.errors import InputError
from esscli.core.memory import require_memory
from esscli.core.ranking import Links, Scores
lazy from esscli.analysis.fusion.engine import fusing

CITATION = "Zhang et al. 2019"
PARAMETERS = (
    Parameter("lambda", 0.8, "The walk's share of the score; the entropy has the rest", 0, 1),
    Parameter("neighbours", 20, "How many of its strongest links each protein keeps", 1, 1000),
    Parameter("mu", 0.5, "The width of the kernel that weighs interactions", 0.01, 100),
    Parameter("alpha", 0.5, "The chance that the walk goes on", 0, HIGHEST_ALPHA),
    Parameter("rounds", 20, "Rounds of diffusion in each fusion", 1, 1000),
)

_FLAT = 1e-12
_LINKS_SHOWN = 20
_BYTES_PER_LINK = 160


@dataclass(frozen=True, eq=False)
class Fusion:
    """All that scores need of the fused matrix, in memory that grows only as the proteins do.

    Attributes:
        proteins: The positions in the data set of those with an active interaction.
        strongest: Each row's largest entries off the diagonal.
        sums: Each row's sum off the diagonal; 1 if it is empty.
        projection: What gives the walk for any alpha.
    """

    proteins: NDArray[np.intp]
    strongest: sparse.csr_array
    sums: Floats
    projection: Projection

    def entropy(self, divisors: Floats) -> Floats:
        """-Σ q·ln q over each protein's strongest links, q = weight / its divisor, on 0 to 1."""
        links = self.strongest.tocoo()
        share = links.data / divisors[links.row]
        terms = -share * np.log(np.where(share > 0, share, 1))
        return min_max(np.bincount(links.row, terms, len(self.proteins)).astype(float))

    def scores(self, size: int, lambda_: float, walk: Floats, entropy: Floats) -> Scores:
        """λ·walk + (1 - λ)·entropy, among `size` proteins of which the rest are unscored."""
        columns = np.full((3, size), np.nan)
        columns[:, self.proteins] = lambda_ * walk + (1 - lambda_) * entropy, walk, entropy
        links = self.strongest.tocoo()
        place = np.arange(links.nnz) - self.strongest.indptr[links.row]
        order = np.lexsort((-links.data, links.row))[place < _LINKS_SHOWN]
        source, target = self.proteins[links.row[order]], self.proteins[links.col[order]]
        return Scores(
            score=columns[0],
            parts={"walk": columns[1], "entropy": columns[2]},
            links=Links(source, target, links.data[order]),
        )


def min_max(values: Floats) -> Floats:
    """`values` stretched from 0 to 1. Those that exceed the least only by rounding are 0.

    >>> min_max(np.array([1.0, 2.0, 5.0])).tolist()
    [0.0, 0.25, 1.0]
    """
    excess = values - values.min()
    return np.where(excess < _FLAT, 0.0, excess / max(excess.max(), _FLAT))


def fuse_activity(
    work: Workspace,
    weigh: Callable[[Network, float], View],
    mu: float,
    neighbours: int,
    rounds: int,
    dense: bool,
) -> Fusion:
    """Fuse the time points that have an active interaction, each as `weigh` sees it.

    A `dense` view weighs every pair, even a protein with itself, which is then its own neighbour.
    """
    subnetworks = [pairs for pairs in work.activity.subnetworks if len(pairs)]
    if not subnetworks:
        raise InputError(
            "No interaction is active at any time point, so FDP has nothing to fuse. Check "
            "--scale and --period, and that the expression covers the network's proteins."
        )
    active = np.zeros((len(subnetworks), work.network.size), dtype=bool)
    for flags, pairs in zip(active, subnetworks, strict=True):
        flags[pairs] = True
    proteins = np.flatnonzero(active.any(axis=0))
    size = len(proteins)
    prior = ortholog_prior(work.orthologs[proteins])
    block = size if dense else int(active.sum(axis=1).max())
    require_memory(
        8 * (size**2 + 2 * block**2) + _BYTES_PER_LINK * size * min(neighbours, size),
        f"FDP on {size:,} active proteins",
        "Keep fewer interactions with --min-score, or rank with poem or consensus.",
    )
    views = [weigh(Network(size, np.searchsorted(proteins, pairs)), mu) for pairs in subnetworks]

    with fusing(views, neighbours, rounds, with_diagonal=dense) as fused:
        strongest = fused.largest(neighbours, with_diagonal=False)
        product = fused.as_product()
        sums = product(np.ones(size))
        sums[sums == 0] = 1.0
        return Fusion(proteins, strongest, sums, project(product, sums, prior))
