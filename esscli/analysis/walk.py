"""The walk with restart that spreads conservation over a network, in ION and FDP."""

import math
from typing import Any

import numpy as np

from esscli.core.dataset import Floats
from esscli.core.errors import InputError

_PRECISION = 1e-15


def ortholog_prior(counts: Floats) -> Floats:
    """Each ortholog count over the largest; 0 where it is unknown.

    >>> ortholog_prior(np.array([2.0, np.nan, 8.0])).tolist()
    [0.25, 0.0, 1.0]
    """
    known = np.nan_to_num(counts)
    if not (known > 0).any():
        raise InputError(
            "No protein to be ranked has an ortholog count above 0. Check that the file given "
            "as --orthologs names proteins as the network does, or map the names with --ids."
        )
    return known / known.max()


def walk(transition: Any, prior: Floats, alpha: float, steps: int | None = None) -> Floats:
    """Repeat p ← (1 - alpha)·prior + alpha·transition·p, from p = prior, until it settles.

    Args:
        transition: A matrix or operator whose rows are not negative and sum to 1 or less.
        prior: Where the walk restarts.
        alpha: The chance of going on, from 0 to under 1.
        steps: Stop after this many, settled or not.
    """
    if steps is None:
        # Each step shrinks the error by the factor alpha at least.
        steps = math.ceil(math.log(_PRECISION, alpha)) if alpha > 0 else 0
    restart = (1 - alpha) * prior
    current = prior
    for _ in range(steps):
        current, previous = restart + alpha * (transition @ current), current
        if np.all(np.abs(current - previous) <= _PRECISION * current):
            break
    return current
