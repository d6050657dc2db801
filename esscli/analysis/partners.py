"""Each protein's closest partners: the interactions most likely to lie within one machine."""

import numpy as np
from scipy import sparse

from esscli.analysis.evidence import expression_profiles
from esscli.analysis.workspace import Workspace
from esscli.core.dataset import Floats

CLOSEST = 20
HALF_TRUSTED = 0.3
_ROUNDS = 2


def closeness(work: Workspace) -> Floats:
    """Per interaction, (z + 1) / √(d(u)·d(v)) times (1 + PCC) / 2: between 0 and 1."""
    network = work.network
    overlap = (network.common + 1) / np.sqrt(network.degree[network.u] * network.degree[network.v])
    correlation = network.correlation(work.once(expression_profiles))
    # Rounded, so that noise does not choose among equally close partners.
    return (overlap * (1 + correlation) / 2).round(9)


def close_partners(work: Workspace) -> sparse.csr_array:
    """Closeness, of which each end grants half if the other is among its `CLOSEST` partners.

    Without this cut one large clique, such as the ribosome, outweighs every smaller complex.
    Partners that tie for the last place all count.
    """
    degree = work.network.degree
    halves = work.network.matrix(closeness(work) / 2)
    for hub in np.flatnonzero(degree > CLOSEST):
        row = halves.data[halves.indptr[hub] : halves.indptr[hub + 1]]
        row[row < np.partition(row, -CLOSEST)[-CLOSEST]] = 0
    halves.eliminate_zeros()
    return halves + halves.T


def partner_mean(links: sparse.csr_array, values: Floats) -> Floats:
    """The weighted mean of the partners' values, shrunk towards 0 where the links are weak."""
    return links @ values / (links.sum(axis=1) + HALF_TRUSTED)


def shared_with(links: sparse.csr_array, own: Floats) -> Floats:
    """Mix each protein's value with the weighted mean of its partners', for two rounds.

    The partners' share is ½·s / (s + 0.3), where s is the sum of the protein's links: a
    protein that hangs on one loose interaction keeps nearly all of its own value.
    """
    kept = own * (1 - partner_mean(links, np.ones(len(own))) / 2)
    mixed = own
    for _ in range(_ROUNDS):
        mixed = kept + partner_mean(links, mixed) / 2
    return mixed
