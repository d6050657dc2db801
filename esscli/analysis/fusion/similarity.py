"""Dense symmetric matrices of similarities, and the operations that fusion needs on them."""

from collections.abc import Callable
from concurrent.futures import Executor
from typing import Any

import numpy as np
from scipy import sparse

from esscli.analysis.fusion import kernels
from esscli.analysis.fusion.kernels import Positions
from esscli.analysis.fusion.lanes import WIDTH
from esscli.analysis.fusion.views import View
from esscli.core.dataset import Floats

# Under this many panels a thread, handing the work over takes longer than doing it.
_FEWEST_PANELS = 4
_CACHE_LINE = 64
# A row's sum under this has no reciprocal that can be added to another.
_EMPTY = 1e-300


def padded(size: int) -> int:
    """The rows and columns that are stored for `size` proteins: whole panels, with one to spare."""
    return (size // WIDTH + 1) * WIDTH


def _aligned(rows: int) -> Floats:
    raw = np.empty(rows * WIDTH + _CACHE_LINE)
    skip = -raw.ctypes.data % _CACHE_LINE // raw.itemsize
    return raw[skip : skip + rows * WIDTH].reshape(rows, WIDTH)


class Crew:
    """The calling thread and those of a pool, which share out a matrix's panels."""

    def __init__(self, pool: Executor, threads: int, size: int) -> None:
        self._pool = pool
        self._scratch = [_aligned(2 * padded(size) + WIDTH) for _ in range(threads)]

    def run(self, kernel: Callable[..., None], panels: int, *arguments: Any, rows: int = 0) -> None:
        """Run `kernel` on every panel; with `rows`, each thread also gets that much scratch."""
        threads = max(min(len(self._scratch), panels // _FEWEST_PANELS), 1)

        def share(thread: int) -> None:
            scratch = [self._scratch[thread][:rows]] if rows else []
            start, stop = panels * thread // threads, panels * (thread + 1) // threads
            kernel(start, stop, *scratch, *arguments)

        others = [self._pool.submit(share, thread) for thread in range(1, threads)]
        share(0)
        for other in others:
            other.result()


class Operator:
    """A sparse matrix S, laid out to be multiplied with a block on the columns `members`."""

    def __init__(self, matrix: sparse.csr_array, members: Positions, rows: int) -> None:
        inner = padded(len(members))
        used = np.bincount(matrix.indices, minlength=matrix.shape[1])
        used[members] = 0
        outside = np.flatnonzero(used)
        position = np.zeros(matrix.shape[1], dtype=np.intp)
        position[members] = np.arange(len(members))
        position[outside] = inner + np.arange(len(outside))
        columns = position[matrix.indices]
        row = np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))
        segment = 2 * row + (columns >= inner)
        order = np.argsort(segment, kind="stable")
        bounds = np.searchsorted(segment[order], np.arange(2 * rows + 1))
        self.arrays = bounds.astype(np.uintp), columns[order], matrix.data[order]
        self.width = inner + len(outside)


class Similarity:
    """norm(X): X with each row scaled to sum to ½, averaged with its transpose, ½ on the diagonal.

    X is stored, less its diagonal, with its row sums. The scaling is done as entries are read,
    which saves a pass over the matrix in every round.
    """

    def __init__(self, size: int, crew: Crew) -> None:
        stored = padded(size)
        self.size, self._crew = size, crew
        self._panels = _aligned(stored**2 // WIDTH).reshape(-1, stored, WIDTH)
        self._sums = np.zeros(stored)

    @property
    def _scale(self) -> Floats:
        return 0.25 / np.where(self._sums > _EMPTY, self._sums, np.inf)

    def _run(self, kernel: Callable[..., None], *arguments: Any, rows: int = 0) -> None:
        self._crew.run(kernel, len(self._panels), *arguments, rows=rows)

    def _stored_times(self, vector: Floats) -> Floats:
        filled, product = np.zeros((2, len(self._sums)))
        filled[: self.size] = vector
        self._run(kernels.multiply_vector, self._panels, filled, product)
        return product

    def set_view(self, view: View, members: Positions) -> None:
        """Become norm(view), on the rows and columns `members`, outside which it is empty."""
        u, v = np.searchsorted(members, view.pairs.T)
        every = np.arange(self.size)
        self._panels.fill(view.background)
        self._panels[:, self.size :] = self._panels[-1, :, self.size % WIDTH :] = 0
        for row, column, value in (u, v, view.weights), (v, u, view.weights), (every, every, 0):
            self._panels[column // WIDTH, row, column % WIDTH] = value
        self._sums = self._stored_times(np.ones(self.size))

    def set_block(self, whole: Similarity, members: Positions) -> None:
        """Become the rows and columns `members` of `whole`."""
        self._panels[:, self.size :] = self._panels[-1] = 0
        self._run(kernels.move_block, self._panels, members, whole._panels, False)
        self._sums[: self.size] = whole._sums[members]

    def diffuse(self, by: Operator, into: Similarity, spare: Similarity) -> None:
        """Set `into` to norm(S·self·Sᵀ). It may be `self` or `spare`, which is overwritten."""
        inner, half = len(self._sums), spare._panels
        first = self._panels, self._scale, *by.arrays, half
        self._run(kernels.multiply_first, *first, rows=inner + WIDTH)
        second = half, inner, *by.arrays, into._panels, into._sums
        into._run(kernels.multiply_second, *second, rows=by.width)

    def renormalise(self) -> None:
        """Become norm(self). What is stored is then the old matrix, less its diagonal."""
        self._run(kernels.apply_scale, self._panels, self._scale, self._sums)

    def merge(self, block: Similarity, members: Positions) -> None:
        """Become norm(self + block), where `block` has the rows and columns `members`."""
        self.renormalise()
        block.renormalise()
        block._run(kernels.move_block, block._panels, members, self._panels, True)
        self._sums[members] += block._sums[: block.size]

    def entries(self, rows: Positions, columns: Positions) -> Floats:
        """The entries at some places off the diagonal."""
        scale = self._scale
        return self._panels[columns // WIDTH, rows, columns % WIDTH] * (
            scale[rows] + scale[columns]
        )

    def largest(self, count: int, with_diagonal: bool) -> sparse.csr_array:
        """Each row's `count` largest positive entries, or as many as it has.

        They are compared as shares of the row's largest, to nine decimals, and then by column.
        Otherwise rounding errors would choose among proteins that the network cannot tell apart.
        """
        stored = len(self._sums)
        values = np.zeros((stored, min(count, self.size)))
        columns = np.zeros(values.shape, dtype=np.intp)
        arguments = self._panels, self._scale, 0.5 * with_diagonal, columns, values
        self._run(kernels.select_largest, *arguments, rows=stored + 2 + values.shape[1])
        rows, places = np.nonzero(values[: self.size])
        kept = values[rows, places], (rows, columns[rows, places])
        return sparse.csr_array(kept, shape=(self.size, self.size))

    def as_product(self) -> Callable[[Floats], Floats]:
        """Turn into a function that multiplies a vector by the matrix less its diagonal."""
        self.renormalise()
        return lambda vector: self._stored_times(vector)[: self.size]
