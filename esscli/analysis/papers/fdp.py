"""Zhang, Peng, Yang, Dai and Song (2019): FDP's three tables, and its twelve methods."""

from collections.abc import Iterator
from functools import partial
from typing import cast

import numpy as np

from esscli.analysis.papers.bench import Bench, Figures, Network
from esscli.core.dataset import Activity

_NETWORKS: tuple[Network, ...] = ("DIP", "SC_net")
_SIZES = {"DIP": (5093, 24743, 1167, 2759, 827), "SC_net": (4746, 15166, 1130, 2559, 785)}
# Essentials in the top 100 to 400, for λ from 0 to 1 in tenths.
_BY_LAMBDA = {
    "DIP": (
        (47, 70, 79, 82, 85, 87, 90, 90, 89, 90, 92),
        (108, 111, 130, 147, 151, 154, 159, 163, 164, 165, 168),
        (156, 166, 176, 193, 201, 211, 215, 215, 223, 229, 226),
        (201, 212, 225, 230, 242, 252, 249, 273, 280, 285, 277),
    ),
    "SC_net": (
        (37, 58, 77, 82, 88, 88, 90, 91, 90, 91, 90),
        (87, 100, 134, 147, 152, 154, 158, 163, 162, 164, 167),
        (131, 156, 182, 199, 209, 217, 222, 222, 226, 232, 221),
        (176, 199, 224, 248, 255, 266, 269, 275, 280, 277, 272),
    ),
}
# The text gives FDP's gains over ION loosely (14% or 20%, "nearly 10%", 3% or 2%, "comparable"),
# and these counts fit them. Its gains over the other methods, in per cent, fix theirs.
_ION = {"DIP": (78, 150, 216, 280), "SC_net": (75, 148, 222, 280)}
_GAINS: dict[str, dict[str, tuple[float, ...]]] = {
    "pec": {"DIP": (20.3, 18, 11.5, 11.1), "SC_net": (23.3, 20.9, 22.8, 22.4)},
    "nc": {"DIP": (61.82, 30.16, 22.53, 21.74), "SC_net": (16.88, 13.29, 13, 12)},
    "appin-nc": {"DIP": (30.9, 26.2, 27.4, 30.2), "SC_net": (25, 21.8, 27.7, 22.8)},
}
_PLOTTED = ("appin-dc", "dc", "bc", "cc", "sc", "ec", "ic")

_TIES = "Near-ties decide much of the released program's fusion, and we break them otherwise."
_ENTROPY = "At low λ the entropy term leads, and near-ties in the fusion move it most."
_EQUATIONS = "The paper's counts come from its program, which departs from these equations."
_EXPRESSION = "The authors' expression table for SC_net is not public; ours is of the same study."
_PLOT = "The paper gives these only as bars in a plot."
_NOTES = {
    "ion": "The paper gives its gains over ION only roughly, so its counts are approximate.",
    "pec": "We lack the authors' code for PeC, and their expression table for SC_net.",
    "nc": "Proteins with equal scores at the cut-off count here at their expected value.",
    "appin-nc": "Unexplained: no reading of APPIN_NC that we tried gives the paper's counts.",
}


def table_1(bench: Bench) -> Iterator[Figures]:
    """The networks' sizes, whole and among the proteins that have an active interaction."""
    for network in (*_NETWORKS, "SC_net (our activity)"):
        subnetworks = cast(Activity, bench.dataset(network).activity).subnetworks
        active = np.unique(np.concatenate(subnetworks))
        paper = _SIZES[network.split()[0]]
        ours = {"active": len(active), "active_essential": bench.labels(network)[active].sum()}
        if network in _NETWORKS:
            yield Figures(network, "size", bench.sizes(network), paper[:3])
        yield Figures(network, "active proteins", ours, paper[3:], _EXPRESSION)


def _lambda_table(network: Network, bench: Bench) -> Iterator[Figures]:
    for tenths, paper in enumerate(zip(*_BY_LAMBDA[network], strict=True)):
        ours = bench.hits(network, "fdp-released", 400, lambda_=tenths / 10)
        note = _ENTROPY if tenths < 5 else _TIES
        yield Figures(network, f"fdp-released λ={tenths / 10:g}", ours, paper, note)


table_2 = partial(_lambda_table, "DIP")
table_3 = partial(_lambda_table, "SC_net")


def comparison(bench: Bench) -> Iterator[Figures]:
    """FDP, as released and as its equations have it, beside the eleven other methods."""
    for network in _NETWORKS:
        hits = partial(bench.hits, network, deepest=400)
        fdp = [row[8] for row in _BY_LAMBDA[network]]
        yield Figures(network, "fdp-released", hits("fdp-released"), fdp, _TIES)
        yield Figures(network, "fdp", hits("fdp"), fdp, _EQUATIONS)
        yield Figures(network, "ion", hits("ion"), _ION[network], _NOTES["ion"], derived=True)
        for method, gains in _GAINS.items():
            paper = [round(n / (1 + g / 100)) for n, g in zip(fdp, gains[network], strict=True)]
            yield Figures(network, method, hits(method), paper, _NOTES[method], derived=True)
        for method in _PLOTTED:
            yield Figures(network, method, hits(method), note=_PLOT)
