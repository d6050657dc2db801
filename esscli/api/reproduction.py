"""The papers' published figures beside ours."""

import math
from collections.abc import Callable, Iterable, Iterator
from itertools import zip_longest
from typing import Any

import pandas as pd

from esscli.analysis.papers import fdp, poem
from esscli.analysis.papers.bench import Bench, Figures, Network
from esscli.api.ranking import method_names
from esscli.api.reading import read
from esscli.core import progress
from esscli.core.dataset import Dataset
from esscli.core.errors import InputError
from esscli.loaders.downloads import fetch
from esscli.server.settings import cache

PARTS: dict[str, tuple[str, Callable[[Bench], Iterator[Figures]]]] = {
    "fdp-table1": ("FDP, Table 1: the networks", fdp.table_1),
    "fdp-table2": ("FDP, Table 2: λ on DIP", fdp.table_2),
    "fdp-table3": ("FDP, Table 3: λ on SC_net", fdp.table_3),
    "fdp-comparison": ("FDP, Figures 2 and 3: twelve methods", fdp.comparison),
    "poem-comparison": ("POEM, Figs. 2 to 4 and 7: ten methods", poem.comparison),
    "poem-hubs": ("POEM: party and date hubs", poem.hubs),
    "poem-modules": ("POEM, Fig. 1: essentials by number of modules", poem.modules),
    "poem-act": ("POEM, Fig. 5: ACT", poem.act),
    "poem-naive": ("POEM, Fig. 6: Naive_POEM", poem.naive),
}
NOT_PRINTED = "not printed"


def reproduce(parts: str | Iterable[str] = "all") -> pd.DataFrame:
    """A row per figure: the paper's value, ours, and a line on why they differ.

    `parts` are names from `PARTS`, or `fdp`, `poem` or `all`. `basis` says whether the paper's
    value is printed, derived from its percentages, or not printed.
    """
    chosen: list[str] = []
    for name in method_names(parts):
        named = [part for part in PARTS if name.lower() in (part, part.split("-")[0], "all")]
        if not named:
            raise InputError(f"There is no part {name!r}. Choose fdp, poem, {', '.join(PARTS)}.")
        chosen += [part for part in named if part not in chosen]
    bench, rows = Bench(_read), []
    with progress.step("Reproducing the papers", len(chosen)) as advance:
        for part in chosen:
            rows += [{"part": part} | row for each in PARTS[part][1](bench) for row in _rows(each)]
            advance(1)
    return pd.DataFrame(rows)


def _read(network: Network) -> Dataset:
    if network == "SC_net":
        authors = fetch("subnet_SC_net.zip", cache())
        return read(example="yeast-sc", activity=authors, annotated=False)
    example = {"DIP": "yeast-dip", "Krogan": "yeast-krogan"}.get(network, "yeast-sc")
    return read(example=example, annotated=False)


def _rows(figures: Figures) -> Iterator[dict[str, Any]]:
    known = "derived" if figures.derived else "printed"
    for (measure, ours), given in zip_longest(figures.ours.items(), figures.paper):
        paper = math.nan if given is None else float(given)
        yield {
            "network": figures.network,
            "subject": figures.subject,
            "measure": measure,
            "paper": paper,
            "ours": float(ours),
            "difference": ours - paper,
            "basis": NOT_PRINTED if given is None else known,
            "note": "" if ours == paper else figures.note,
        }


def condensed(figures: pd.DataFrame) -> pd.DataFrame:
    """The same table for reading: a row per subject, with its values side by side."""

    def joined(values: pd.Series) -> str:
        texts = ["-" if math.isnan(value) else f"{round(value, 1):g}" for value in values]
        return NOT_PRINTED if values.isna().all() else " ".join(texts)

    def listed(measures: pd.Series) -> str:
        tops = [measure[4:] for measure in measures if measure.startswith("top_")]
        others = [measure.replace("_", " ") for measure in measures.iloc[len(tops) :]]
        return ", ".join([f"top {tops[0]}..{tops[-1]}", *others] if tops else others)

    table = figures.groupby(["part", "network", "subject"], sort=False).agg(
        measures=("measure", listed),
        paper=("paper", joined),
        ours=("ours", joined),
        derived=("basis", lambda basis: (basis == "derived").any()),
        note=("note", "max"),
    )
    table["paper"] += table.pop("derived").map({True: "*", False: ""})
    return table.reset_index()
