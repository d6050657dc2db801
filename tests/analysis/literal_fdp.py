"""FDP with dense matrices, one equation at a time: what the fast engine is held against."""

from itertools import combinations

import numpy as np


def clustering(size, pairs):
    """The adjacency matrix and the edge clustering coefficients."""
    adjacency = np.zeros((size, size))
    adjacency[pairs[:, 0], pairs[:, 1]] = adjacency[pairs[:, 1], pairs[:, 0]] = 1
    degree = adjacency.sum(axis=1)
    possible = np.maximum(np.minimum.outer(degree, degree) - 1, 1)
    return adjacency, adjacency * (adjacency @ adjacency) / possible


def paper_view(adjacency, ecc, mu):
    mean = ecc.sum(axis=1) / np.maximum(adjacency.sum(axis=1), 1)
    epsilon = (np.add.outer(mean, mean) + ecc) / 3
    return adjacency * np.exp(ecc / (mu * np.where(ecc > 0, epsilon, 1)))


def released_view(_, ecc, mu):
    distance = ecc / 2
    deviation = mu * (distance / 3 + 5 * np.finfo(float).eps / 3)
    return np.exp(-(distance**2) / (2 * deviation**2)) / (deviation * np.sqrt(2 * np.pi))


def off_diagonal(matrix):
    matrix = matrix.copy()
    np.fill_diagonal(matrix, 0)
    return matrix


def rows_to_one(matrix):
    sums = matrix.sum(axis=1, keepdims=True)
    return matrix / np.where(sums > 0, sums, 1)


def norm(matrix):
    scaled = rows_to_one(off_diagonal(matrix)) / 2
    np.fill_diagonal(scaled, 0.5)
    return (scaled + scaled.T) / 2


def largest(matrix, count):
    top = matrix.max(axis=1, keepdims=True)
    grade = np.where(matrix > 0, np.round(matrix / np.where(top > 0, top, 1), 9), -1)
    best = np.argsort(-grade, axis=1, kind="stable")[:, :count]
    kept = np.zeros_like(matrix)
    np.put_along_axis(kept, best, np.take_along_axis(matrix, best, axis=1), axis=1)
    return kept


def fuse(x, y, neighbours, rounds, released):
    p, q = norm(x), norm(y)
    s, t = (rows_to_one(largest(m if released else off_diagonal(m), neighbours)) for m in (p, q))
    for _ in range(rounds):
        p, q = norm(s @ q @ s.T), norm(t @ p @ t.T)
    return norm((p + q) / 2)


def earliest_least(distances):
    return int(np.argmax(np.array(distances) <= min(distances) * (1 + 1e-12)))


def fuse_all(views, *settings):
    if len(views) == 1:
        return norm(views[0])
    pairs = list(combinations(range(len(views)), 2))
    a, b = pairs[earliest_least([np.linalg.norm(views[a] - views[b]) for a, b in pairs])]
    fused = fuse(views[a], views[b], *settings)
    rest = [view for at, view in enumerate(views) if at not in (a, b)]
    while rest:
        nearest = earliest_least([np.linalg.norm(fused - view) for view in rest])
        fused = fuse(fused, rest.pop(nearest), *settings)
    return fused


def min_max(values):
    spread = np.ptp(values)
    return (values - values.min()) / spread if spread >= 1e-12 else np.zeros_like(values)


def literal_fdp(dataset, lambda_=0.8, neighbours=20, mu=0.5, alpha=0.5, rounds=20, released=False):
    """The scored proteins' positions, their score, walk and entropy, and their strongest links."""
    subnetworks = [pairs for pairs in dataset.activity.subnetworks if len(pairs)]
    proteins = np.unique(np.concatenate(subnetworks))
    size, view = len(proteins), released_view if released else paper_view
    views = [view(*clustering(size, np.searchsorted(proteins, one)), mu) for one in subnetworks]
    fused = off_diagonal(fuse_all(views, neighbours, rounds, released))
    h = rows_to_one(fused)
    links = largest(fused, neighbours)
    counts = np.nan_to_num(dataset.orthologs[proteins])

    if released:
        walk = counts / 99
        for _ in range(30):
            walk = (1 - alpha) * counts / 99 + alpha * h @ walk
        walk = min_max(walk)
        q = links / neighbours
    else:
        walk = np.linalg.solve(np.eye(size) - alpha * h, (1 - alpha) * counts / counts.max())
        kept = links > 0
        q = h * kept / np.maximum(kept.sum(axis=1, keepdims=True), 1)
    entropy = min_max(-(q * np.log(np.where(q > 0, q, 1))).sum(axis=1))
    return proteins, lambda_ * walk + (1 - lambda_) * entropy, walk, entropy, links
