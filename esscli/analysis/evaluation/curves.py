"""Jackknife, precision-recall and ROC curves, with a point for every length of the list."""

from collections.abc import Mapping

import numpy as np
import pandas as pd

from esscli.analysis.evaluation.metrics import Ordering
from esscli.core.dataset import Floats

RANDOM_ORDERS = 10


def random_orders(essential: Floats, seed: int) -> dict[str, Ordering]:
    """Shuffled lists, which show what chance looks like."""
    rng = np.random.default_rng(seed)
    return {
        f"(random {number})": Ordering(rng.random(len(essential)), essential)
        for number in range(1, RANDOM_ORDERS + 1)
    }


def curve_points(orderings: Mapping[str, Ordering]) -> pd.DataFrame:
    """For each ranking and each k: the essentials in its top k, and the rates that follow."""
    frames = []
    for name, ordering in orderings.items():
        k = np.arange(1, len(ordering) + 1)
        hits = ordering.hits(k)
        columns = {
            "method": name,
            "k": k,
            "essentials": hits,
            "precision": hits / k,
            "recall": hits / hits[-1],
            "false_positive_rate": (k - hits) / (k[-1] - hits[-1]),
        }
        frames.append(pd.DataFrame(columns))
    return pd.concat(frames, ignore_index=True)


def jackknife_area(ordering: Ordering, depth: int) -> float:
    """The area under the count of essentials against the length of the list, from 0 to `depth`."""
    return float(np.trapezoid(ordering.hits(np.arange(depth + 1))))
