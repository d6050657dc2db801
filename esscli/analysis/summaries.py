"""Tables that describe rankings: their hubs, their modules, and how two of them differ."""

import numpy as np
import pandas as pd

from esscli.analysis.complexes import (
    best_matches,
    group_similar,
    known_complexes,
    module_memberships,
)
from esscli.analysis.workspace import Workspace
from esscli.core.dataset import Dataset, Floats
from esscli.core.errors import InputError
from esscli.core.ranking import Ranking


def _mean(total: Floats, count: Floats) -> Floats:
    return total / np.where(count > 0, count, np.nan)


def hubs(dataset: Dataset, ranking: Ranking) -> pd.DataFrame:
    """A row per protein that is in a module, best first.

    `partner_correlation` is the mean of Pearson's correlation with the partners that have a
    profile, which is the measure behind the original date and party hubs of Han et al.
    """
    if "hub_class" not in ranking.parts:
        raise InputError(f"{ranking.name} has no hub classes; poem and naive-poem give them.")
    work = Workspace(dataset)
    network = work.network
    measured = np.zeros(network.size, dtype=bool)
    if dataset.expression is not None:
        measured = np.ptp(dataset.expression.values, axis=1) > 0
    pairs = network.total((measured[network.u] & measured[network.v]).astype(float))
    frame = ranking.to_frame().assign(
        degree=network.degree[ranking.order],
        partner_correlation=_mean(network.total(work.pcc), pairs)[ranking.order],
    )
    if dataset.essential is not None:
        frame["essential"] = pd.array(dataset.essential[ranking.order], dtype="boolean")
    return frame.dropna(subset="hub_class")


def modules(dataset: Dataset, ranking: Ranking, similarity: float) -> pd.DataFrame:
    """A row per group of near-identical modules, shown by its largest; the best first.

    `score` is the mean weighted degree of its members within it, and `essential_share` is
    taken among those with a label.
    """
    if ranking.modules is None:
        raise InputError(f"{ranking.name} has no modules; poem and naive-poem give them.")
    if not 0 < similarity <= 1:
        raise InputError(f"The similarity must be above 0 and at most 1, not {similarity}.")
    found = ranking.modules
    if not len(found):
        raise InputError(f"{ranking.name} found no module in {dataset.name}.")
    seeds, column, size = np.unique(found.seed, return_inverse=True, return_counts=True)
    matrix = module_memberships(found, dataset.proteins).matrix
    shown, copies = np.unique(group_similar(matrix, similarity), return_counts=True)
    matrix, symbols = matrix[:, shown], np.array(dataset.symbols, dtype=object)
    frame = pd.DataFrame(
        {
            "module": [dataset.proteins[seed] for seed in seeds[shown]],
            "name": symbols[seeds[shown]],
            "size": size[shown],
            "similar": copies,
            "score": (np.bincount(column, found.weighted_degree) / size)[shown],
        }
    )
    if dataset.essential is not None:
        labelled = ~np.isnan(dataset.essential)
        frame["essential_share"] = _mean(
            np.nan_to_num(dataset.essential) @ matrix, labelled @ matrix
        )
    if known := known_complexes(dataset):
        frame = frame.join(best_matches(matrix, known)[["complex", "complex_name", "jaccard"]])
    sets = matrix.tocsc()
    members = np.split(symbols[sets.indices], sets.indptr[1:-1])
    frame["members"] = [" ".join(sorted(names)) for names in members]
    return frame.sort_values(["score", "module"], ascending=[False, True], ignore_index=True)


def movement(first: Ranking, second: Ranking) -> pd.DataFrame:
    """A row per protein of either ranking, by its better rank. A positive `rise` is upwards."""
    tables = [ranking.to_frame().set_index("protein") for ranking in (first, second)]
    if tables[0].index.intersection(tables[1].index).empty:
        raise InputError(f"{first.dataset} and {second.dataset} share no protein identifier.")
    frame = pd.DataFrame({"first_rank": tables[0]["rank"], "second_rank": tables[1]["rank"]})
    best = frame.min(axis=1)
    frame["rise"] = frame["first_rank"] - frame["second_rank"]
    if symbols := [table["symbol"] for table in tables if "symbol" in table]:
        frame["symbol"] = symbols[0].combine_first(symbols[-1])
    return frame.loc[best.sort_index().sort_values(kind="stable").index].reset_index()
