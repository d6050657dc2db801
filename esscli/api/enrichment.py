"""What a ranking's top, a hub class or each module has in common, by the annotations."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from esscli.analysis.complexes import known_complexes, module_memberships, spread_over_complexes
from esscli.analysis.enrichment import over_represented, shared_names
from esscli.analysis.method import require_inputs
from esscli.analysis.ontology import Memberships, incidence, joined, memberships
from esscli.api.ranking import rank_many
from esscli.core import progress
from esscli.core.dataset import Dataset
from esscli.core.errors import InputError, MissingInputError
from esscli.core.ranking import Ranking

Rankings = Ranking | str | Iterable[Ranking | str]

_HUB_CLASSES = ("date", "party")
_ASPECTS = {"C": "C", "F": "F", "P": "P", "CC": "C", "MF": "F", "BP": "P"}
_COUNTS = ["overlap", "set_size", "group_size", "expected", "fold", "p_value", "q_value"]


def enrich(
    dataset: Dataset,
    rankings: Rankings,
    *,
    top: int | str | None = None,
    hubs: str | None = None,
    modules: bool = False,
    sources: str | Iterable[str] | None = None,
    aspects: str | Iterable[str] | None = None,
    min_size: int = 2,
    max_size: int | None = None,
    fdr: float = 0.05,
) -> pd.DataFrame:
    """The annotated groups that are over-represented in a part of each ranking.

    The test is hypergeometric, with every protein of the network as background. `q_value` is
    Benjamini and Hochberg's, over every pair of a set and a group that this call tests.

    Args:
        rankings: Rankings of this data set, or names of methods to run.
        top: A count, or a share such as `"5%"`. The default is 100.
        hubs: Test POEM's `date` or `party` hubs instead.
        modules: Test each of POEM's modules instead.
        sources: The annotations to use, by name. The default is all.
        aspects: Only terms of these GO aspects: `C`, `F`, `P`.
        min_size: Test no group with fewer proteins in the network; `max_size` likewise.
        fdr: Keep rows with a `q_value` up to this; 1 keeps every overlap.
    """
    if (top is not None) + (hubs is not None) + modules > 1:
        raise InputError("Choose one of --top, --hubs and --modules.")
    if not 0 < fdr <= 1:
        raise InputError(f"--fdr must be above 0 and at most 1, not {fdr:g}.")
    known = _groups(_with_sources(dataset, sources), aspects, min_size, max_size)
    labels = _labels(dataset)
    matrices, described = [], []
    for ranking in _resolved(dataset, rankings):
        matrix, titles = _modules(ranking, labels) if modules else _part(ranking, top, hubs)
        matrices.append(matrix)
        described += [(ranking.name, title) for title in titles]
    sets = sparse.hstack(matrices, format="csr")
    table = over_represented(sets, known.matrix, fdr)
    progress.note(
        f"{len(table):,} of {len(described) * len(known.groups):,} tests pass at FDR {fdr:g}; "
        f"the background is the network's {len(labels):,} proteins."
    )
    parts = [
        pd.DataFrame(described, columns=["method", "set"]).iloc[table["set"]],
        known.groups.drop(columns="size").iloc[table["group"]],
        table[_COUNTS].assign(proteins=shared_names(sets, known.matrix, table, labels)),
    ]
    return pd.concat([part.reset_index(drop=True) for part in parts], axis=1)


def top_in_complexes(
    dataset: Dataset,
    rankings: Rankings,
    *,
    top: int | str = 200,
    sources: str | Iterable[str] | None = None,
) -> pd.DataFrame:
    """How each ranking's top falls into known complexes, as in POEM's Tables II and III.

    There is a row per ranking and source, so that a complex in two catalogues counts once.
    """
    catalogues = {
        annotation.source: known
        for annotation in _with_sources(dataset, sources).annotations
        if (known := known_complexes(replace(dataset, annotations=(annotation,))))
    }
    if not catalogues:
        raise MissingInputError(
            f"No complexes are among these annotations of {dataset.name}: add a catalogue such "
            "as CYC2008, Complex Portal or CORUM with esscli annotate."
        )
    lists = [(ranking.name, _top(ranking, top)) for ranking in _resolved(dataset, rankings)]
    return pd.DataFrame(
        {"method": name, "source": source, **spread_over_complexes(best, known, dataset.essential)}
        for source, known in catalogues.items()
        for name, best in lists
    )


def _words(given: str | Iterable[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(given)


def _labels(dataset: Dataset) -> Sequence[str]:
    symbols = dataset.names.symbols if dataset.names else dataset.proteins
    return [symbol or protein for symbol, protein in zip(symbols, dataset.proteins, strict=True)]


def _resolved(dataset: Dataset, rankings: Rankings) -> list[Ranking]:
    given = [rankings] if isinstance(rankings, Ranking | str) else list(rankings)
    ready = [item for item in given if isinstance(item, Ranking)]
    names = [item for item in given if isinstance(item, str)]
    for ranking in ready:
        if ranking.proteins != dataset.proteins:
            raise InputError(f"Ranking {ranking.name} is not of the proteins of {dataset.name}.")
    return ready + rank_many(dataset, names) if names or not ready else ready


def _with_sources(dataset: Dataset, sources: str | Iterable[str] | None) -> Dataset:
    require_inputs(dataset, ("annotations",), "enrich")
    held = {annotation.source: annotation for annotation in dataset.annotations}
    wanted = sorted(set(_words(sources or held)))
    if unknown := [name for name in wanted if name not in held]:
        raise InputError(
            f"{dataset.name} has no annotations named {unknown[0]!r}. It has: {', '.join(held)}."
        )
    return replace(dataset, annotations=tuple(held[name] for name in wanted))


def _groups(
    dataset: Dataset, aspects: str | Iterable[str] | None, least: int, most: int | None
) -> Memberships:
    known = joined([memberships(each, dataset.proteins) for each in dataset.annotations])
    kept = known.groups["size"].between(least, math.inf if most is None else most)
    if aspects:
        asked = [aspect.upper() for aspect in _words(aspects)]
        if unknown := [aspect for aspect in asked if aspect not in _ASPECTS]:
            raise InputError(f"An aspect is C, F or P, not {unknown[0]!r}.")
        kept &= known.groups["aspect"].isin([_ASPECTS[aspect] for aspect in asked])
    if not kept.any():
        raise InputError("No group is left to test: widen --aspect, --min-size or --max-size.")
    return Memberships(known.matrix[:, kept.to_numpy()], known.groups[kept])


def _top(ranking: Ranking, top: int | str) -> NDArray[np.intp]:
    """The best proteins, by count or share of the network. An unscored one is never among them."""
    text = str(top).strip()
    try:
        count = (
            math.ceil(float(text[:-1]) * len(ranking.proteins) / 100)
            if text.endswith("%")
            else int(text)
        )
    except ValueError, OverflowError:
        count = 0
    if count < 1:
        raise InputError(f"--top must be a count such as 100, or a share such as 5%, not {text!r}.")
    scored = int(np.count_nonzero(~np.isnan(ranking.score)))
    if count > scored:
        progress.note(f"{ranking.name} scores only {scored:,} proteins, so they are its top.")
    return ranking.order[: min(count, scored)]


def _part(
    ranking: Ranking, top: int | str | None, hubs: str | None
) -> tuple[sparse.csr_array, list[str]]:
    if hubs is None:
        members = _top(ranking, 100 if top is None else top)
        title = f"top {len(members)}"
    elif hubs not in _HUB_CLASSES:
        raise InputError(f"A hub class is date or party, not {hubs!r}.")
    elif "hub_class" not in ranking.parts:
        raise InputError(f"{ranking.name} has no hub classes: use --method poem.")
    else:
        members, title = np.flatnonzero(ranking.parts["hub_class"] == hubs), f"{hubs} hubs"
    return incidence(members, np.zeros_like(members), (len(ranking.proteins), 1)), [title]


def _modules(ranking: Ranking, labels: Sequence[str]) -> tuple[sparse.csr_array, list[str]]:
    if ranking.modules is None:
        raise InputError(f"{ranking.name} has no modules: use --method poem.")
    found = module_memberships(ranking.modules, labels)
    return found.matrix, [f"module {seed}" for seed in found.groups["id"]]
