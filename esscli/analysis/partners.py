"""Each protein's closest partners: the interactions most likely to lie within one machine."""

import numpy as np
from scipy import sparse

from esscli.analysis.evidence import expression_profiles
from esscli.analysis.workspace import Workspace
from esscli.core.dataset import Floats

CLOSEST = 25
_HALF_TRUSTED = 0.3
_ROUNDS = 2


def closeness(work: Workspace) -> Floats:
    """Per interaction, (z + 1) / √(d(u)·d(v)) times (1 + PCC) / 2, between 0 and 1."""
    network, profiles = work.network, work.once(profiles_of)
    overlap = (network.common + 1) / np.sqrt(network.degree[network.u] * network.degree[network.v])
    correlation = 0 if profiles is None else network.correlation(profiles.round(12))
    # Rounded, so that noise does not choose among equally close partners.
    return (overlap * (1 + correlation) / 2).round(9)


def profiles_of(work: Workspace) -> Floats | None:
    return expression_profiles(work.dataset)


def close_partners(work: Workspace) -> sparse.csr_array:
    """The closeness of the interactions that are among the `CLOSEST` of both their ends.

    Without this cut one large clique, such as the ribosome, outweighs every smaller complex.
    Ties for the last place all stay.
    """
    network, weights = work.network, work.once(closeness)
    links = network.matrix(weights)
    least = np.zeros(network.size)
    for hub in np.flatnonzero(network.degree > CLOSEST):
        row = links.data[links.indptr[hub] : links.indptr[hub + 1]]
        least[hub] = np.partition(row, -CLOSEST)[-CLOSEST]
    links.data[links.data < np.maximum(least.repeat(network.degree), least[links.indices])] = 0
    links.eliminate_zeros()
    return links


def shared_with(links: sparse.csr_array, own: Floats) -> Floats:
    """Mix each protein's value with the weighted mean of its partners', for two rounds.

    The partners' share is ½·s / (s + 0.3), where s is the sum of the protein's links: a
    protein that hangs on one loose interaction keeps nearly all of its own value.
    """
    total = links.sum(axis=1)
    mixed = own
    for _ in range(_ROUNDS):
        mixed = own + (links @ mixed - total * own) / (2 * (total + _HALF_TRUSTED))
    return mixed
