"""How well consensus and learned find essential proteins, beside every published method.

    python benchmarks/accuracy.py DATA [--parts label-free held-out learned]

DATA is the folder of real data. The tables are those of docs/own-methods.md.
"""

import argparse
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import numpy as np
from networks import HUMAN, YEAST, read_real

import esscli
from esscli.analysis import partners, weighing
from esscli.analysis.evaluation.metrics import Ordering
from esscli.core.dataset import Dataset
from esscli.core.ranking import Ranking

Networks = Mapping[str, Dataset]
Settings = dict[tuple[str, str], float]

SIMPLE = ("orthologs", "rank-sum")
REFERENCES = ("fdp", "poem", "ion", "rank-sum")
KINDS = ("CONSERVATION", "NETWORK", "PROFILE", "LEVEL")
# The values among which each constant of consensus is chosen again; the search starts at the first.
CHOICES: dict[tuple[str, str], Sequence[float]] = {
    **{(kind, "power"): (1, 2, 3, 4) for kind in KINDS},
    **{(kind, "convincing"): (0.3, 0.1, 0.2, 0.5, 0.8) for kind in KINDS},
    **{(kind, "caution"): (1, 2) for kind in KINDS},
    ("partners", "CLOSEST"): (10, 5, 20, 50, 1000),
    ("partners", "HALF_TRUSTED"): (1, 0.1, 0.3, 3),
}


def table(header: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    names = list(header)
    print(f"\n| {' | '.join(names)} |\n|---|{'--:|' * (len(names) - 1)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def ordering(dataset: Dataset, ranking: Ranking) -> Ordering:
    return Ordering(ranking.score, dataset.essential)


def lead(dataset: Dataset, ranking: Ranking, reference: Ranking) -> str:
    """The gain in average precision, with its paired 95% interval."""
    tests = esscli.evaluate(dataset, {"ours": ranking, "theirs": reference}).comparisons
    test = tests[tests["measure"] == "average_precision"].iloc[0]
    return f"{test['difference']:+.3f} ({test['low']:+.3f} to {test['high']:+.3f})"


def label_free(networks: Networks) -> None:
    ranked = {
        name: {each.name: each for each in esscli.rank_many(dataset, "all")}
        for name, dataset in networks.items()
    }
    precision = {
        name: {m: ordering(networks[name], r).average_precision for m, r in rankings.items()}
        for name, rankings in ranked.items()
    }
    own = ("consensus", "consensus-curated")
    rows = [
        [method, *(f"{p[method]:.3f}" if method in p else "" for p in precision.values())]
        for method in (*own, *SIMPLE, "fdp", "poem", "ion")
    ]
    best = [max((p[m], m) for m in p.keys() - {*own, *SIMPLE}) for p in precision.values()]
    rows.append(["best published", *(f"{value:.3f} ({method})" for value, method in best)])
    table(["average precision", *networks], rows)
    table(
        ["consensus minus", *networks],
        (
            [other, *(lead(networks[n], r["consensus"], r[other]) for n, r in ranked.items())]
            for other in REFERENCES
        ),
    )
    table(
        ["consensus without", *networks],
        (
            [" and ".join(gone), *(f"{without(d, gone):.3f}" for d in networks.values())]
            for gone in (["expression"], ["orthologs"], ["expression", "orthologs"])
        ),
    )
    dip, top = networks["yeast-dip"], [100, 200, 300, 400, 51, 255, 510, 764, 1019, 1274]
    table(
        ["essentials in the top", *map(str, top)],
        (
            [method, *ordering(dip, ranked["yeast-dip"][method]).hits(top).round().astype(int)]
            for method in (*own, "rank-sum", "fdp-released", "fdp", "poem")
        ),
    )


def without(dataset: Dataset, gone: list[str]) -> float:
    blank = dict.fromkeys([*gone, "activity"] if "expression" in gone else gone)
    return ordering(dataset, esscli.rank(replace(dataset, **blank))).average_precision


def precision_under(settings: Settings, dataset: Dataset) -> float:
    """The average precision of consensus with its constants replaced."""
    with ExitStack() as patches:
        for (owner, name), value in settings.items():
            if owner in KINDS:
                kind = replace(getattr(weighing, owner), **{name: value})
                patches.enter_context(patch.object(weighing, owner, kind))
            else:
                patches.enter_context(patch.object(partners, name, value))
        return ordering(dataset, esscli.rank(dataset)).average_precision


def tuned(datasets: Sequence[Dataset]) -> Settings:
    """The constants that do best on these data sets, changed one at a time, twice over."""
    settings = {constant: values[0] for constant, values in CHOICES.items()}
    for constant in [*CHOICES] * 2:
        settings = max(
            (settings | {constant: value} for value in CHOICES[constant]),
            key=lambda trial: np.mean([precision_under(trial, each) for each in datasets]),
        )
    return settings


def held_out(networks: Networks) -> None:
    start = {constant: values[0] for constant, values in CHOICES.items()}
    chosen = {"nothing: the search's start": start} | {
        organism: tuned([networks[name] for name in names])
        for organism, names in (("yeast alone", YEAST), ("human alone", HUMAN))
    }
    table(
        ["constants chosen on", *networks],
        (
            [name, *(f"{precision_under(settings, each):.3f}" for each in networks.values())]
            for name, settings in chosen.items()
        ),
    )


def learned_rows(networks: Networks) -> Iterator[list[str]]:
    dip, menche = networks["yeast-dip"], networks["menche"]
    bare = replace(dip, annotations=())
    trials = {
        "yeast-dip: strict folds, complexes and component terms": (dip, {}),
        "yeast-dip: strict folds, no annotations": (dip, {"terms": "none"}),
        "yeast-dip: random folds, all terms": (dip, {"folds": "random", "terms": "all"}),
        "yeast-dip: random folds, no annotations": (bare, {"folds": "random"}),
        "menche: strict folds, no annotations": (menche, {}),
        "huri: strict folds, no annotations": (networks["huri"], {}),
        "menche, trained on yeast-dip": (menche, {"train_on": dip}),
        "huri, trained on yeast-dip": (networks["huri"], {"train_on": dip}),
        "yeast-dip, trained on menche": (dip, {"train_on": menche}),
    }
    for name, (dataset, options) in trials.items():
        ranking = esscli.rank(dataset, "learned", **options)
        found = ordering(dataset, ranking)
        gain = lead(dataset, ranking, esscli.rank(dataset))
        yield [name, f"{found.auroc:.3f}", f"{found.average_precision:.3f}", gain]


def learned(networks: Networks) -> None:
    table(["learned", "AUROC", "average precision", "over consensus"], learned_rows(networks))


PARTS: dict[str, Callable[[Networks], None]] = {
    "label-free": label_free,
    "held-out": held_out,
    "learned": learned,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    given = parser.parse_args()
    networks = {name: read_real(given.data, name) for name in (*YEAST, *HUMAN)}
    for part in given.parts:
        PARTS[part](networks)


if __name__ == "__main__":
    main()
