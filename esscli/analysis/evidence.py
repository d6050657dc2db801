"""Kinds of evidence that a protein is essential, on one scale, and how far they agree."""

import numpy as np
import pandas as pd

from esscli.analysis.workspace import Workspace
from esscli.core.dataset import Floats, linearise
from esscli.core.ranking import settle_ties

# Any spread below this is rounding noise: everything measured here is of the order of 1.
_NOISE = 1e-9


def percentile(values: Floats) -> Floats:
    """The share of known values below each one, with ties counting half; NaN stays NaN.

    >>> percentile(np.array([7, np.nan, 0, 7, 9])).tolist()
    [0.5, nan, 0.125, 0.5, 0.875]
    """
    ranks = pd.Series(settle_ties(values)).rank()
    return ((ranks - 0.5) / ranks.count()).to_numpy()


def standardised(values: Floats) -> Floats:
    """Values with mean 0 and variance 1; all 0 if they do not vary."""
    spread = values.std()
    return (values - values.mean()) / spread if spread > _NOISE else np.zeros_like(values)


def agreement(first: Floats, second: Floats) -> float:
    """Pearson's correlation; 0 if either side is constant."""
    return float(np.mean(standardised(first) * standardised(second)))


def beyond(values: Floats, other: Floats) -> Floats:
    """What is left of the standardised `values` once a line in `other` is taken off."""
    return standardised(values) - agreement(values, other) * standardised(other)


def expression_levels(work: Workspace) -> Floats:
    """Each protein's median linear expression; NaN where unknown."""
    if (expression := work.dataset.expression) is None:
        return np.full(work.network.size, np.nan)
    return np.median(linearise(expression.values, expression.scale), axis=1)


def expression_profiles(work: Workspace) -> Floats:
    """Each protein's expression relative to its own mean, which no unit or scale changes.

    Activity stands in where there is no expression. A protein that was not measured, or is
    never expressed, has a row of NaN.
    """
    dataset = work.dataset
    if dataset.expression is not None:
        values = linearise(dataset.expression.values, dataset.expression.scale)
    elif dataset.activity is not None:
        values = dataset.activity.flags.astype(float)
    else:
        values = np.zeros((work.network.size, 1))
    size = np.abs(values).mean(axis=1, keepdims=True)
    return values / np.where(size > 0, size, np.nan)


def ranked_profiles(work: Workspace) -> Floats:
    """The profiles as percentiles within each sample, so that no spike rules a regression."""
    return np.apply_along_axis(percentile, 0, work.once(expression_profiles))


def foretold(features: Floats, target: Floats) -> Floats:
    """Each protein's `target` as a ridge regression on the other proteins' features predicts it.

    Leaving the protein out keeps a wide table from merely repeating the target. The penalty is
    the features' mean sum of squares, so it needs no tuning. NaN where the features are.
    """
    result = np.full(len(target), np.nan)
    known = ~np.isnan(features).any(axis=1)
    if not known.any():
        return result
    centred = features[known] - features[known].mean(axis=0)
    if np.abs(centred).max() < _NOISE:
        return result
    wanted = target[known] - target[known].mean()
    gram = centred.T @ centred
    solved = centred @ np.linalg.inv(gram + gram.diagonal().mean() * np.eye(len(gram)))
    leverage = np.einsum("ij,ij->i", solved, centred)
    fitted = solved @ (centred.T @ wanted)
    result[known] = ((fitted - leverage * wanted) / (1 - leverage)).round(12)
    return result
