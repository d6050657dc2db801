"""Zhao, Wang, Li, Wu and Pan (2014): POEM's comparison, hubs, modules, ACT and Naive_POEM."""

from collections.abc import Iterator

import numpy as np

from esscli.analysis.evaluation.curves import jackknife_area
from esscli.analysis.evaluation.cutoffs import overlap
from esscli.analysis.papers.bench import Bench, Figures, Network

_CENTRALITIES = ("dc", "bc", "cc", "sc", "ec", "ic")
_AREAS = {"poem": 288_000, "coewc": 277_000, "pec": 268_000, "nc": 260_000}

_RELEASE = "The paper used DIP's release of 2012, which we lack; ours is that of 2010."
_REBUILT = "Another release of DIP, and POEM's equations are reconstructed from its prose."
_PLOT = "The paper gives these only in a plot."


def comparison(bench: Bench) -> Iterator[Figures]:
    """Essentials in the top 100 to 600, the jackknife areas, and the overlap of the top 200."""
    yield Figures("DIP", "size", bench.sizes("DIP"), (5023, 22570, 1156), _RELEASE)
    yield Figures("Krogan", "size", bench.sizes("Krogan"), (3672, 14317, 929))
    # POEM's 82 is printed. Its gains of 32.26% and 20.63% over NC fit only these counts.
    for method, paper, note in (("poem", (82, 152), _REBUILT), ("nc", (62, 126), _RELEASE)):
        yield Figures("DIP", method, bench.hits("DIP", method, 600), paper, note, derived=True)
    for method in ("pec", "coewc", *_CENTRALITIES):
        yield Figures("DIP", method, bench.hits("DIP", method, 600), note=_PLOT)
    for method in _AREAS:
        yield Figures("Krogan", method, bench.hits("Krogan", method, 600), note=_PLOT)
    for method, area in _AREAS.items():
        ours = {"jackknife_1000": round(jackknife_area(bench.ordering("DIP", method), 1000))}
        note = "Another release of DIP, and the paper does not say where its curves end."
        yield Figures("DIP", f"{method} area", ours, (area,), note)
    apart = "Another release of DIP. Percentages are of essentials where the top 200 differ."
    for method, printed in (("sc", (180, 77, 36)), ("pec", (59, 69, 56))):
        found = overlap(bench.ordering("DIP", "poem"), bench.ordering("DIP", method), 200)
        differing = {
            "different": found["different"],
            "poem_percent": 100 * found["method_share"],
            "other_percent": 100 * found["reference_share"],
        }
        yield Figures("DIP", f"poem against {method}", differing, printed, apart)


def hubs(bench: Bench) -> Iterator[Figures]:
    """The proteins in some module: party hubs are in one, and date hubs in more."""
    lost = "The paper's ACT for Krogan is lost from our copy; ACT = 0 comes closest."
    cases: list[tuple[Network, float, tuple[int, ...], str]] = [
        ("DIP", 0.1, (2733, 1169, 1564), _REBUILT),
        ("Krogan", 0.1, (2500, 969, 1531), lost),
        ("Krogan", 0, (2500, 969, 1531), lost),
    ]
    for network, act, paper, note in cases:
        modules = bench.rank(network, "poem", act=act).parts["modules"]
        ours = {"hubs": modules > 0, "party": modules == 1, "date": modules > 1}
        counts = {name: float(which.sum()) for name, which in ours.items()}
        yield Figures(network, f"poem ACT={act}", counts, paper, note)


def modules(bench: Bench) -> Iterator[Figures]:
    """Its Fig. 1: the share of essential proteins by the number of modules that hold them."""
    count, labels = bench.rank("DIP", "poem").parts["modules"], bench.labels("DIP")
    whose = "The paper credits this plot to CYC2008, but only POEM's modules overlap so much."
    for low, high, paper, note in (
        (0, 0, 13.1, whose),
        (1, 1, 19.5, whose),
        *((number, number, None, _PLOT) for number in range(2, 6)),
        (6, 22, None, "The paper says only that more than half are essential."),
    ):
        share = 100 * labels[(low <= count) & (count <= high)].mean()
        span = f"{low} to {high}" if low < high else str(low)
        yield Figures("DIP", f"modules: {span}", {"percent_essential": share}, (paper,), note)


def act(bench: Bench) -> Iterator[Figures]:
    """Its Fig. 5: POEM at each ACT, and the proteins that it then scores."""
    note = "Only plotted. As in the text, 0 and 0.1 do best, and over 0.4 leaves under 1,200 hubs."
    for value in np.arange(10) / 10:
        scored = bench.ordering("DIP", "poem", act=value).scored
        ours = bench.hits("DIP", "poem", 600, act=value) | {"hubs": scored}
        yield Figures("DIP", f"poem ACT={value:g}", ours, note=note)


def naive(bench: Bench) -> Iterator[Figures]:
    """Its Fig. 6: POEM with every weight 1, beside the centralities that use no weights either."""
    note = "Only plotted. The text has Naive_POEM ahead of all six; here it is from the top 200."
    for method in ("naive-poem", *_CENTRALITIES):
        yield Figures("DIP", method, bench.hits("DIP", method, 600), note=note)
