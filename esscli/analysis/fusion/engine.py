"""Similarity network fusion, one view at a time (Zhang et al. 2019, equations 8 to 12).

To fuse X with a view Y: P = norm(X), Q = norm(Y), S = near(P) and T = near(Q); in each round,
at once, P ← norm(S·Q·Sᵀ) and Q ← norm(T·P·Tᵀ); the result is norm((P + Q)/2).

Done as written, each round is four dense products over all proteins. But S and T are sparse, Q
is empty outside the block of Y's own proteins, and the next Q reads only that block of P. So
every round but the last is done on blocks, and one whole matrix serves from start to end.
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import numpy as np
from scipy import sparse

from esscli.analysis.fusion.kernels import Positions
from esscli.analysis.fusion.similarity import Crew, Operator, Similarity, padded
from esscli.analysis.fusion.views import View, nearest_pair, nearest_view
from esscli.analysis.parallel import cores
from esscli.core.progress import Advance, step


@contextmanager
def fusing(
    views: Sequence[View], neighbours: int, rounds: int, with_diagonal: bool
) -> Iterator[Similarity]:
    """The fusion of the two nearest views, then of the result and its nearest, until none is left.

    The matrix has threads at its disposal until the block ends.

    Args:
        views: At least one, all of one size and background.
        neighbours: How many entries of each row near() keeps.
        rounds: At least one.
        with_diagonal: Whether a row's diagonal entry competes for those places.
    """
    size, threads = views[0].size, cores()
    first, second = nearest_pair(views) if len(views) > 1 else (0, 1)
    waiting, following = [*views[:first], *views[first + 1 :]], second - 1
    effort = sum(len(view.members) ** 2 for view in waiting) * rounds
    with ThreadPoolExecutor(threads) as pool:
        crew = Crew(pool, threads, size)
        fused = Similarity(size, crew)
        fused.set_view(views[first], np.arange(size))
        with step("Fusing the time points", effort) as advance:
            while waiting:
                view = waiting.pop(following)
                _fuse(fused, view, crew, neighbours, rounds, with_diagonal, advance)
                if waiting:
                    entries = [fused.entries(*other.pairs.T) for other in waiting]
                    following = nearest_view(waiting, entries)
                    fused.renormalise()
        yield fused


def _fuse(
    whole: Similarity,
    view: View,
    crew: Crew,
    neighbours: int,
    rounds: int,
    with_diagonal: bool,
    advance: Advance,
) -> None:
    """Replace `whole`, which is P, with the result."""
    members, count = view.members, len(view.members)
    p, q = Similarity(count, crew), Similarity(count, crew)
    p.set_block(whole, members)
    q.set_view(view, members)
    near_p = _near(whole, neighbours, with_diagonal)
    s = Operator(_with_rest(near_p, members), members, padded(count))
    t = Operator(_near(q, neighbours, with_diagonal), np.arange(count), padded(count))
    for _ in range(rounds - 1):
        # The next P takes the place of the Q that it is made from, and the other way round.
        q.diffuse(s, into=q, spare=whole)
        p.diffuse(t, into=p, spare=whole)
        p, q = q, p
        advance(count**2)
    p.diffuse(t, into=p, spare=whole)
    q.diffuse(Operator(near_p, members, padded(whole.size)), into=whole, spare=whole)
    whole.merge(p, members)
    advance(count**2)


def _near(matrix: Similarity, neighbours: int, with_diagonal: bool) -> sparse.csr_array:
    """Each row's largest entries, scaled to sum to 1."""
    kept = matrix.largest(neighbours, with_diagonal)
    kept.data /= np.repeat(kept.sum(axis=1), np.diff(kept.indptr))
    return kept


def _with_rest(near: sparse.csr_array, members: Positions) -> sparse.csr_array:
    """The members' rows, then the sum of all others.

    The block of S·Q·Sᵀ thereby gains a column that stands for every other protein, and its row
    sums are those of the whole matrix, as norm() needs.
    """
    size = near.shape[0]
    row = np.full(size, len(members))
    row[members] = np.arange(len(members))
    gather = sparse.csr_array((np.ones(size), (row, np.arange(size))), (len(members) + 1, size))
    return gather @ near
