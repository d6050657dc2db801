"""A generated data set: planted, overlapping, co-expressed complexes in a noisy network."""

import hashlib
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.random import Generator
from numpy.typing import NDArray

from esscli.core.annotations import Annotation
from esscli.core.dataset import Dataset, Expression, Floats, Pairs, pair_keys, simple_edges
from esscli.core.errors import InputError
from esscli.core.load_report import InputReport
from esscli.core.names import Names

Positions = NDArray[np.int64]

_HUBS = 5
_IN_COMPLEXES = 0.6
_BORROWED = 0.2
_LINKED_WITHIN = 0.65
_ESSENTIAL = 0.23
_SPECIES = 50
_COMPARTMENTS = ("nucleus", "nucleolus", "cytosol", "mitochondrion", "membrane")


@dataclass(frozen=True)
class _Plan:
    """Who belongs where. `home` is each protein's own complex, or -1; some also join another."""

    hubs: Positions
    ordinary: Positions
    complexes: list[Positions]
    home: Positions

    def inherit(self, by_complex: NDArray[Any], otherwise: NDArray[Any]) -> NDArray[Any]:
        """A value per protein: that of its own complex, if it has one."""
        return np.where(self.home >= 0, by_complex[self.home], otherwise)


def generate(
    seed: int = 0,
    proteins: int = 2_000,
    interactions: int = 12_000,
    hub_degree: int = 150,
    period: int = 12,
    cycles: int = 3,
) -> Dataset:
    """The synthetic data set of this seed, with exactly the sizes asked for.

    Five hubs bind `hub_degree` proteins each, at random. Complexes grow with the mean degree.
    Every protein has a hidden importance, partly its complex's, which its label, ortholog count
    and expression level each follow with noise. Activity is left for the reader to derive.

    >>> generate(proteins=100, interactions=400, hub_degree=20).edges.shape
    (400, 2)
    """
    fewest, most = proteins + _HUBS * hub_degree, proteins**2 // 8
    if proteins < 50 or not 0 < hub_degree <= proteins - _HUBS:
        raise InputError("A synthetic network needs 50 proteins or more, and a lower hub degree.")
    if not fewest <= interactions <= most:
        raise InputError(f"This synthetic network can have {fewest:,} to {most:,} interactions.")
    rng = np.random.default_rng(seed)
    plan = _plant(rng, proteins, mean_degree=2 * interactions / proteins)
    edges = _wire(rng, plan, interactions, hub_degree)
    shared = plan.inherit(rng.normal(0.5, 1.0, len(plan.complexes)), np.full(proteins, -0.4))
    importance = shared + rng.normal(0, 0.7, proteins)
    need = importance + rng.normal(0, 0.8, proteins)
    essential = (need > np.quantile(need, 1 - _ESSENTIAL)).astype(float)
    conserved = 1 / (1 + np.exp(0.5 - 0.7 * importance + rng.normal(0, 1.3, proteins)))
    orthologs = rng.binomial(_SPECIES, conserved).astype(float)
    expression = _express(rng, plan, importance, period, cycles)
    ids = tuple(f"SYN{number:0{len(str(proteins))}d}" for number in range(1, proteins + 1))
    tables = {
        "ppi": edges,
        "expression": expression.values,
        "orthologs": orthologs,
        "essential": essential,
    }
    return Dataset(
        "synthetic",
        ids,
        edges,
        expression=expression,
        orthologs=orthologs,
        essential=essential,
        names=_name(plan),
        annotations=(_complexes(plan, ids), _components(rng, plan, ids)),
        settings={"example": "synthetic", "seed": seed, "period": period, "noise_filter": "ar"},
        reports=tuple(_report(role, table, seed, proteins) for role, table in tables.items()),
    )


def _plant(rng: Generator, proteins: int, mean_degree: float) -> _Plan:
    # Shuffled, so that ranking ties by identifier tells nothing.
    hubs, ordinary = np.split(rng.permutation(proteins), [_HUBS])
    members = ordinary[: int(_IN_COMPLEXES * proteins)]
    spread = np.clip(0.4 * mean_degree, 1, len(members) / 10)
    ends = np.cumsum(3 + rng.geometric(1 / spread, len(members)))
    cores = np.split(members, ends[ends <= len(members) - 4])
    home = np.full(proteins, -1)
    complexes = []
    for number, core in enumerate(cores):
        home[core] = number
        lender = cores[number - 1]
        complexes.append(np.union1d(core, lender[: rng.binomial(len(core), _BORROWED)]))
    return _Plan(hubs, ordinary, complexes, home)


def _keys(first: Positions, second: Positions) -> NDArray[np.int64]:
    ends = np.column_stack([np.minimum(first, second), np.maximum(first, second)])
    return pair_keys(ends[first != second])


def _wire(rng: Generator, plan: _Plan, interactions: int, hub_degree: int) -> Pairs:
    """The hubs' interactions, one for every protein, the complexes', and noise to fill up."""
    ordinary = plan.ordinary
    partners = [rng.choice(ordinary, hub_degree, replace=False) for _ in plan.hubs]
    spokes = _keys(np.repeat(plan.hubs, hub_degree), np.concatenate(partners))
    others = np.arange(len(ordinary)) + rng.integers(1, len(ordinary), len(ordinary))
    anchors = _keys(ordinary, ordinary[others % len(ordinary)])
    within = []
    for members in plan.complexes:
        first, second = np.nonzero(np.triu(rng.random((len(members),) * 2) < _LINKED_WITHIN))
        within.append(_keys(members[first], members[second]))
    keys = pd.unique(np.concatenate([spokes, anchors, *within]))
    stickiness = rng.lognormal(0, 0.6, len(ordinary))
    while (lacking := interactions - len(keys)) > 0:
        drawn = rng.choice(ordinary, (2, lacking * 5 // 4 + 10), p=stickiness / stickiness.sum())
        keys = pd.unique(np.concatenate([keys, _keys(*drawn)]))
    return simple_edges(*np.divmod(keys[:interactions], 1 << 32))


def _express(
    rng: Generator, plan: _Plan, importance: Floats, period: int, cycles: int
) -> Expression:
    """One peak a cycle. A complex peaks together, and near the complex that it overlaps."""
    size = len(importance)
    peaks = np.cumsum(rng.normal(0.3, 0.8, len(plan.complexes)))
    peak = plan.inherit(peaks, rng.uniform(0, 2 * np.pi, size)) + rng.normal(0, 0.3, size)
    clock = 2 * np.pi * np.arange(period * cycles) / period
    wave = rng.uniform(0.3, 1.0, (size, 1)) * np.cos(clock - peak[:, None])
    level = 0.2 * importance + rng.normal(0, 0.8, size)
    values = np.exp(level[:, None] + wave + rng.normal(0, 0.25, wave.shape))
    samples = tuple(f"t{time}" for time in range(1, len(clock) + 1))
    return Expression(values, samples, typical=float(np.median(values)))


def _name(plan: _Plan) -> Names:
    size = len(plan.home)
    symbols = [f"SYNP{number}" for number in range(1, size + 1)]
    descriptions = ["Synthetic protein in no complex"] * size
    for number, hub in enumerate(plan.hubs, start=1):
        symbols[hub], descriptions[hub] = f"SYNHUB{number}", "Synthetic hub with random partners"
    for number, members in enumerate(plan.complexes, start=1):
        for subunit, member in enumerate(members[plan.home[members] == number - 1], start=1):
            symbols[member] = f"SYNC{number}-{subunit}"
            descriptions[member] = f"Subunit {subunit} of synthetic complex {number}"
    return Names(symbols, descriptions, [()] * size)


def _complexes(plan: _Plan, ids: tuple[str, ...]) -> Annotation:
    numbers = range(1, len(plan.complexes) + 1)
    groups = [(f"SYNC{number}", f"Synthetic complex {number}", "") for number in numbers]
    members = [
        (ids[member], group[0], "")
        for group, held in zip(groups, plan.complexes, strict=True)
        for member in held.tolist()
    ]
    return Annotation(
        "synthetic-complexes",
        "Complex",
        pd.DataFrame(groups, columns=["id", "name", "aspect"]),
        pd.DataFrame(members, columns=["protein", "group", "evidence"]),
    )


def _components(rng: Generator, plan: _Plan, ids: tuple[str, ...]) -> Annotation:
    """A compartment for every protein, drawn without regard to its importance."""
    count = len(_COMPARTMENTS)
    places = [*_COMPARTMENTS, "cell"]
    terms = np.array([f"SYN:{place}" for place in places])
    names = [f"synthetic {place}" for place in places]
    place = plan.inherit(
        rng.integers(count, size=len(plan.complexes)), rng.integers(count, size=len(ids))
    )
    parents = ["SYN:nucleus" if part == "nucleolus" else "SYN:cell" for part in _COMPARTMENTS]
    return Annotation(
        "synthetic-components",
        "Term",
        pd.DataFrame({"id": terms, "name": names, "aspect": "C"}),
        pd.DataFrame({"protein": ids, "group": terms[place], "evidence": ""}),
        pd.DataFrame({"child": terms[:count], "parent": parents, "relation": "PART_OF"}),
    )


def _report(role: str, table: NDArray[Any], seed: int, proteins: int) -> InputReport:
    digest = hashlib.sha256(table.tobytes()).hexdigest()
    rows = len(table)
    return InputReport(role, f"seed {seed}", "synthetic", digest, rows, rows, covered=proteins)
