"""How much each kind of evidence counts, judged without labels by how far the others agree."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import numpy as np

from esscli.analysis.evidence import (
    agreement,
    beyond,
    expression_levels,
    foretold,
    percentile,
    ranked_profiles,
    standardised,
)
from esscli.analysis.partners import close_partners
from esscli.analysis.workspace import Workspace
from esscli.core.dataset import Floats
from esscli.core.ranking import Scores

# The least weight of the expression level where it must stand in for conservation.
_STAND_IN = 0.3


@dataclass(frozen=True)
class Kind:
    """A kind of evidence.

    Attributes:
        power: Its percentiles are raised to this, since essential proteins gather at the top.
        convincing: The agreement that earns the full weight of 1.
        caution: Lesser agreement earns its fraction of `convincing`, raised to this.
    """

    name: str
    power: int
    convincing: float
    caution: int = 1

    def strength(self, values: Floats) -> Floats:
        """Evidence from 0 to 1. An unknown value takes the middle rank."""
        return np.nan_to_num(percentile(values), nan=0.5) ** self.power

    def weight(self, agreed: float, proteins: int) -> float:
        """One standard error is the benefit of the doubt: a small network disproves nothing."""
        return min(1.0, (max(0.0, agreed) + proteins**-0.5) / self.convincing) ** self.caution


CONSERVATION = Kind("conservation", power=3, convincing=0.1, caution=2)
NETWORK = Kind("network", power=2, convincing=0.4)
PROFILE = Kind("expression_profile", power=1, convincing=0.5)
LEVEL = Kind("expression_level", power=2, convincing=0.25, caution=2)


@dataclass(frozen=True, eq=False)
class Evidence:
    """One kind's weight, and its strength for each protein."""

    weight: float
    strength: Floats


def weighed_evidence(work: Workspace) -> dict[str, Evidence]:
    """The network's evidence, and that of every other kind that tells proteins apart."""
    size, orthologs = work.network.size, work.dataset.orthologs
    links = work.once(close_partners)
    conservation = CONSERVATION.strength(np.full(size, np.nan) if orthologs is None else orthologs)
    network = NETWORK.strength(links.sum(axis=1))
    level = LEVEL.strength(work.once(expression_levels))

    # Conservation predicts essentiality in every organism studied, so it is the yardstick,
    # unless it follows nothing at all. Then the network takes its place.
    witnesses = network, level, links @ standardised(conservation)
    best = max(agreement(conservation, witness) for witness in witnesses)
    trust = CONSERVATION.weight(best, size) if np.ptp(conservation) else 0.0
    yardstick = trust * conservation + (1 - trust) * network
    network_weight = NETWORK.weight(max(agreement(network, conservation), 1 - trust), size)

    profile = PROFILE.strength(foretold(work.once(ranked_profiles), beyond(yardstick, level)))
    profile_weight = PROFILE.weight(agreement(profile, yardstick), size)

    # Abundant proteins evolve slowly whether or not they are essential, so the level's
    # agreement with conservation proves nothing. It must convince the other two.
    with_network, with_profile = (
        agreement(beyond(level, conservation), beyond(witness, conservation))
        for witness in (network, profile)
    )
    agreed = (with_network + min(1.0, 2 * profile_weight) * with_profile) / np.sqrt(2)
    level_weight = max(LEVEL.weight(agreed, size), _STAND_IN * (1 - trust))

    found = {
        CONSERVATION: Evidence(trust, conservation),
        NETWORK: Evidence(network_weight, network),
        PROFILE: Evidence(profile_weight, profile),
        LEVEL: Evidence(level_weight, level),
    }
    return {k.name: e for k, e in found.items() if k is NETWORK or np.ptp(e.strength)}


def combined(evidence: Mapping[str, Evidence], share: Callable[[Floats], Floats]) -> Scores:
    """The weighted mean of the evidence after `share` has spread it, with each kind's part."""
    total = sum(kind.weight for kind in evidence.values())
    weights = {name: kind.weight / total for name, kind in evidence.items()}
    parts = {name: weights[name] * share(kind.strength) for name, kind in evidence.items()}
    told = ", ".join(f"{name.replace('_', ' ')} {weight:.0%}" for name, weight in weights.items())
    return Scores(
        score=np.sum(list(parts.values()), axis=0),
        parts=parts,
        notes=(f"Weights found in the data: {told}.",),
    )
