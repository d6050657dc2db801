"""Networks with interactions removed, added or rewired at random."""

from dataclasses import replace

import numpy as np

from esscli.core.dataset import Activity, Dataset, Pairs, pair_keys, simple_edges
from esscli.core.errors import InputError

# Each round offers every interaction one swap.
ROUNDS = 30


def remove_edges(edges: Pairs, share: float, rng: np.random.Generator) -> Pairs:
    """The interactions left when that share of them, chosen uniformly, is gone."""
    gone = rng.choice(len(edges), round(share * len(edges)), replace=False, shuffle=False)
    return np.delete(edges, gone, axis=0)


def add_edges(edges: Pairs, size: int, share: float, rng: np.random.Generator) -> Pairs:
    """The interactions with that share more, chosen uniformly among the pairs that have none."""
    count, free = round(share * len(edges)), size * (size - 1) // 2 - len(edges)
    if count > free:
        raise InputError(f"Cannot add {count:,} interactions: only {free:,} pairs have none.")
    # Pairs are numbered row by row; the j-th free number is j plus the taken ones before it.
    row_start = np.r_[0, np.arange(size - 1, 0, -1).cumsum()]
    taken = row_start[edges[:, 0]] + edges[:, 1] - edges[:, 0] - 1
    chosen = np.sort(rng.choice(free, count, replace=False, shuffle=False))
    chosen += np.searchsorted(taken - np.arange(len(taken)), chosen, side="right")
    u = np.searchsorted(row_start, chosen, side="right") - 1
    return simple_edges(np.r_[edges[:, 0], u], np.r_[edges[:, 1], chosen - row_start[u] + u + 1])


def rewire(edges: Pairs, rng: np.random.Generator) -> Pairs:
    """A random simple network in which every protein keeps its degree.

    A round pairs the interactions off and turns a-b, c-d into a-d, c-b wherever that makes no
    loop and none of those four pairs occurs twice in the round. The same rule would undo the
    round, so in the long run every network with these degrees is equally likely.
    """
    u, v = edges.T
    half = len(edges) // 2
    for _ in range(ROUNDS):
        order, flip = rng.permutation(len(u)), rng.random(len(u)) < 0.5
        u, v = np.where(flip, v, u)[order], np.where(flip, u, v)[order]
        offered = np.roll(v[: 2 * half], half)
        first, second = np.r_[u[: 2 * half], u], np.r_[offered, v]
        keys = np.minimum(first, second) << 32 | np.maximum(first, second)
        _, key, uses = np.unique(keys, return_inverse=True, return_counts=True)
        clear = (uses[key] == 1) & (first != second)
        swap = np.tile(clear[: 4 * half].reshape(4, half).all(axis=0), 2)
        v[: 2 * half][swap] = offered[swap]
    return simple_edges(u, v)


def with_edges(dataset: Dataset, edges: Pairs, rng: np.random.Generator) -> Dataset:
    """The data set on another network of the same proteins.

    An interaction that stays keeps its confidence and its active times. A new one is active
    whenever both its ends are, and takes the confidence of a random old one.
    """
    old, new = pair_keys(dataset.edges), pair_keys(edges)
    source = np.minimum(np.searchsorted(old, new), len(old) - 1)
    added = old[source] != new
    source[added] = rng.integers(len(old), size=added.sum())
    activity = dataset.activity
    if activity is not None:
        gained = Activity.induced(activity.labels, activity.flags, edges[added]).subnetworks
        subnetworks = tuple(
            simple_edges(*np.r_[had[np.isin(pair_keys(had), new, assume_unique=True)], more].T)
            for had, more in zip(activity.subnetworks, gained, strict=True)
        )
        activity = replace(activity, subnetworks=subnetworks)
    confidence = None if dataset.confidence is None else dataset.confidence[source]
    return replace(dataset, edges=edges, confidence=confidence, activity=activity, revision=None)
