"""Conservation, network and expression, each weighted by how far the others bear it out."""

import numpy as np

from esscli.analysis.evidence import (
    agreement,
    beyond,
    expression_levels,
    foretold,
    standardised,
    strength,
)
from esscli.analysis.method import Method
from esscli.analysis.partners import close_partners, profiles_of, shared_with
from esscli.analysis.workspace import Workspace
from esscli.core.dataset import Floats
from esscli.core.ranking import Scores

# The agreement that earns each kind its full weight.
_CONVINCING = {
    "conservation": 0.1,
    "network": 0.3,
    "expression_profile": 0.5,
    "expression_level": 0.2,
}


def weighed_evidence(work: Workspace) -> dict[str, tuple[float, Floats]]:
    """Each kind of evidence that tells proteins apart: its weight, and its strength per protein."""
    dataset, links = work.dataset, work.once(close_partners)
    unknown = np.full(work.network.size, np.nan)
    profiles = work.once(profiles_of)
    conservation = strength(unknown if dataset.orthologs is None else dataset.orthologs)
    network = strength(links.sum(axis=1))
    level = strength(expression_levels(dataset))
    weights = {}

    def earn(kind: str, *agreements: float) -> float:
        # One standard error is the benefit of the doubt: a small network disproves nothing.
        best = max(0, *agreements) + work.network.size**-0.5
        weights[kind] = min(1, best / _CONVINCING[kind])
        return weights[kind]

    def profile_for(target: Floats) -> Floats:
        return strength(unknown if profiles is None else foretold(profiles, beyond(target, level)))

    of_partners = links @ standardised(conservation)
    trusted = (
        conservation.any()
        and np.ptp(conservation) > 0
        and earn(
            "conservation",
            *(agreement(conservation, other) for other in (network, level, of_partners)),
        )
    )
    earn(
        "network",
        agreement(network, conservation),
        1 - trusted
        if profiles is None
        else (1 - trusted) * agreement(network, profile_for(network)),
    )
    target = trusted * conservation + (1 - trusted) * network
    profile = profile_for(target)
    earn("expression_profile", agreement(profile, target))
    earn(
        "expression_level",
        agreement(beyond(level, conservation), beyond(network + profile, conservation)),
    )
    strengths = {
        "conservation": conservation,
        "network": network,
        "expression_profile": profile,
        "expression_level": level,
    }
    return {
        kind: (weights[kind], values)
        for kind, values in strengths.items()
        if kind == "network" or np.ptp(values) > 0
    }


def consensus(work: Workspace) -> Scores:
    """The weighted mean of the kinds of evidence, shared between close partners."""
    evidence, links = work.once(weighed_evidence), work.once(close_partners)
    total = sum(weight for weight, _ in evidence.values())
    parts = {
        kind: weight / total * shared_with(links, values)
        for kind, (weight, values) in evidence.items()
    }
    shares = (f"{kind.replace('_', ' ')} {w / total:.0%}" for kind, (w, _) in evidence.items())
    return Scores(
        score=np.sum(list(parts.values()), axis=0),
        parts=parts,
        notes=(f"Weights found in the data: {', '.join(shares)}.",),
    )


METHOD = Method(
    "consensus",
    "Conservation, network and expression, weighted by how far they agree",
    "esscli",
    consensus,
    uses=("expression", "activity", "orthologs"),
)
