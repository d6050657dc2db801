"""How far each protein's rank moves when the evidence is resampled."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from esscli.analysis.method import Method
from esscli.analysis.parallel import spread
from esscli.analysis.perturbation import remove_edges, with_edges
from esscli.analysis.running import run
from esscli.core import progress
from esscli.core.dataset import Dataset
from esscli.core.errors import InputError
from esscli.core.memory import require_memory

LEFT_OUT = 0.2
_QUANTILES = {"rank_low": 0.05, "rank_median": 0.5, "rank_high": 0.95}

_Job = tuple[Dataset, Method, Mapping[str, object], Dataset | None, int]


def resampled(dataset: Dataset, rng: np.random.Generator) -> Dataset:
    """The data set as another study might have found it.

    A fifth of the interactions and of the expression samples are left out. Each ortholog count
    is drawn again, as if the species were drawn with replacement. Activity stays as it is.
    """
    # Drawn apart, so that an input which a method does not read cannot change its result.
    for_edges, for_samples, for_species = rng.spawn(3)
    changed = with_edges(dataset, remove_edges(dataset.edges, LEFT_OUT, for_edges), for_edges)
    if (expression := dataset.expression) is not None:
        count = len(expression.samples)
        kept = np.sort(for_samples.permutation(count)[int(LEFT_OUT * count) :])
        samples = tuple(expression.samples[at] for at in kept)
        expression = replace(expression, values=expression.values[:, kept], samples=samples)
    if (orthologs := dataset.orthologs) is not None:
        known = np.nan_to_num(orthologs)
        species = max(1, int(np.ceil(known.max())))
        drawn = for_species.binomial(species, known / species)
        orthologs = np.where(np.isnan(orthologs), np.nan, drawn)
    return replace(changed, expression=expression, orthologs=orthologs)


def _ranks(job: _Job, number: int) -> NDArray[np.int32]:
    dataset, method, parameters, train_on, seed = job
    changed = resampled(dataset, np.random.default_rng([seed, number]))
    with progress.listening():
        rank = run(method, changed, parameters, train_on=train_on).rank
    return np.nan_to_num(rank, nan=len(rank)).astype(np.int32)


def rank_stability(
    dataset: Dataset,
    method: Method,
    parameters: Mapping[str, object],
    resamples: int,
    seed: int = 0,
    scheduler: str | None = None,
    train_on: Dataset | None = None,
) -> dict[str, NDArray[np.int64]]:
    """`rank_low`, `rank_median` and `rank_high`: the 5th, 50th and 95th percentiles of each
    protein's rank over that many `resampled` data sets. An unscored protein counts as last.
    """
    if resamples < 2:
        raise InputError(f"Rank stability needs at least 2 resamples, not {resamples}.")
    needed = 12 * resamples * len(dataset.proteins)
    require_memory(needed, f"Ranking {resamples:,} resamples", "Ask for fewer.")
    job = dataset, method, parameters, train_on, seed
    title = f"Resampling for {method.name}"
    ranks = spread(_ranks, job, range(resamples), scheduler=scheduler, title=title)
    found = np.quantile(ranks, list(_QUANTILES.values()), axis=0, method="nearest")
    return dict(zip(_QUANTILES, found.astype(np.int64), strict=True))
