"""Consensus with curated localisation and complexes."""

from functools import partial

import numpy as np
from scipy import sparse

from esscli.analysis.curation import curated_groups, group_means, pooled
from esscli.analysis.evidence import agreement, beyond, expression_levels
from esscli.analysis.method import Method
from esscli.analysis.partners import CLOSEST, close_partners, shared_with
from esscli.analysis.weighing import LEVEL, NETWORK, Evidence, Kind, combined, weighed_evidence
from esscli.analysis.workspace import Workspace
from esscli.core.errors import MissingInputError
from esscli.core.ranking import Scores

LOCALISATION = Kind("localisation", power=2, convincing=0.5)

# Keeps a small, tight term from counting as a whole compartment.
_PRIOR_MEMBERS = 100


def complex_links(complexes: sparse.csr_array) -> sparse.csr_array:
    """Links between the members of each complex, worth 1 but at most `CLOSEST` in all per member.

    >>> complex_links(sparse.csr_array([[1.0], [1], [0]])).toarray().tolist()
    [[0.0, 1.0, 0.0], [1.0, 0.0, 0.0], [0.0, 0.0, 0.0]]
    """
    others = np.maximum(complexes.sum(axis=0) - 1, CLOSEST)
    links = ((complexes * (CLOSEST / others)) @ complexes.T).minimum(1).tocsr()
    return links - sparse.diags_array(links.diagonal())


def consensus_curated(work: Workspace) -> Scores:
    """`consensus`, in which members of a complex are close partners, and localisation is evidence.

    A compartment is worth the network evidence of its other members, beyond what their
    expression level explains.
    """
    groups, size = work.once(curated_groups), work.network.size
    if not groups.keys() & {"Complex", "C"}:
        raise MissingInputError(
            "consensus-curated needs complexes or GO component terms (esscli annotate), "
            f"which data set {work.dataset.name} lacks."
        )
    evidence, links = dict(work.once(weighed_evidence)), work.once(close_partners)
    if "C" in groups:
        network = evidence[NETWORK.name].strength
        worth = beyond(network, LEVEL.strength(work.once(expression_levels)))
        means = group_means(groups["C"], worth, np.ones(size), _PRIOR_MEMBERS)
        strength = LOCALISATION.strength(pooled(means).round(12))
        weight = LOCALISATION.weight(agreement(strength, network), size)
        evidence[LOCALISATION.name] = Evidence(weight, strength)
    if "Complex" in groups:
        links = links + complex_links(groups["Complex"])
    return combined(evidence, partial(shared_with, links))


METHOD = Method(
    "consensus-curated",
    "Consensus, with curated localisation and complexes",
    "esscli",
    consensus_curated,
    needs=("network", "annotations"),
    uses=("expression", "activity", "orthologs"),
)
