"""The compiled loops over a dense symmetric matrix M.

M is cut into panels of `WIDTH` columns, so that `panels[p, i, c]` is M[i, p·WIDTH + c] and one
panel fits in the processor's cache. Each kernel works on the panels from `start` to `stop`, and
no sum crosses a panel, so the way that threads share them out cannot change a result.

A kernel that takes a `scale` reads each M[i, j] as M[i, j]·(scale[i] + scale[j]).
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from esscli.analysis.fusion.lanes import (
    WIDTH,
    add,
    lanes_above,
    larger,
    load,
    load_column,
    lowest_bit,
    repeat,
    store,
    times,
)
from esscli.core.dataset import Floats

Positions = NDArray[np.intp]
# Unsigned, so that the innermost loops need no test for an index that counts from the end.
Bounds = NDArray[np.uintp]

# Entries that agree to nine decimals, as shares of their row's largest, are equally strong.
_GRADES = 1e9

_compiled = njit(cache=True, nogil=True, error_model="numpy")


@_compiled
def multiply_first(
    start: int,
    stop: int,
    scratch: Floats,
    panels: Floats,
    scale: Floats,
    bounds: Bounds,
    columns: Positions,
    weights: Floats,
    out: Floats,
) -> None:
    """out = (M + I/2)·Sᵀ. Row i of S is `columns` and `weights` from bounds[2i] to bounds[2i+1]."""
    size = panels.shape[1]
    for panel in range(start, stop):
        across = load(scale, panel)
        for i in range(size):
            factor = add(across, repeat(scale[i]))
            store(scratch, i, times(load(panels, panel * size + i), factor))
        for lane in range(WIDTH):
            scratch[panel * WIDTH + lane, lane] = 0.5
        for band in range(len(bounds) // 2 // WIDTH):
            for row in range(WIDTH):
                i = band * WIDTH + row
                total = repeat(0.0)
                for at in range(bounds[2 * i], bounds[2 * i + 1]):
                    total = add(total, times(load(scratch, columns[at]), repeat(weights[at])))
                store(scratch, size + row, total)
            for lane in range(WIDTH):
                column = load_column(scratch, size, lane)
                store(out, band * out.shape[1] + panel * WIDTH + lane, column)


@_compiled
def multiply_second(
    start: int,
    stop: int,
    scratch: Floats,
    half: Floats,
    inner: int,
    bounds: Bounds,
    columns: Positions,
    weights: Floats,
    out: Floats,
    sums: Floats,
) -> None:
    """out = S·half less its diagonal, and its row sums. `out` may be `half`.

    `half` holds the `inner` rows that `multiply_first` wrote. Past them M is empty, so a row
    is just that of Sᵀ/2: the entries of S from bounds[2i+1] to bounds[2i+2].
    """
    size = out.shape[1]
    for i in range(inner, len(scratch)):
        store(scratch, i, repeat(0.0))
    for panel in range(start, stop):
        first = panel * WIDTH
        for i in range(inner):
            store(scratch, i, load(half, panel * half.shape[1] + i))
        for i in range(first, first + WIDTH):
            for at in range(bounds[2 * i + 1], bounds[2 * i + 2]):
                scratch[columns[at], i - first] = 0.5 * weights[at]
        running = repeat(0.0)
        for i in range(size):
            total = repeat(0.0)
            for at in range(bounds[2 * i], bounds[2 * i + 2]):
                total = add(total, times(load(scratch, columns[at]), repeat(weights[at])))
            store(out, panel * size + i, total)
            if first <= i < first + WIDTH:
                out[panel, i, i - first] = 0.0
            running = add(running, load(out, panel * size + i))
        store(sums, panel, running)
        for i in range(first, first + WIDTH):
            for at in range(bounds[2 * i + 1], bounds[2 * i + 2]):
                scratch[columns[at], i - first] = 0.0


@_compiled
def apply_scale(start: int, stop: int, panels: Floats, scale: Floats, sums: Floats) -> None:
    """Store M as it is read, and give its row sums."""
    size = panels.shape[1]
    for panel in range(start, stop):
        across, running = load(scale, panel), repeat(0.0)
        for i in range(size):
            scaled = times(load(panels, panel * size + i), add(across, repeat(scale[i])))
            store(panels, panel * size + i, scaled)
            running = add(running, scaled)
        store(sums, panel, running)


@_compiled
def multiply_vector(start: int, stop: int, panels: Floats, vector: Floats, out: Floats) -> None:
    """out = M·vector."""
    size = panels.shape[1]
    for panel in range(start, stop):
        total = repeat(0.0)
        for i in range(size):
            total = add(total, times(load(panels, panel * size + i), repeat(vector[i])))
        store(out, panel, total)


@_compiled
def move_block(
    start: int, stop: int, block: Floats, members: Positions, whole: Floats, back: bool
) -> None:
    """Copy the members' rows and columns of `whole` to `block`, or add `block` back to them."""
    for panel in range(start, stop):
        lanes = min(WIDTH, len(members) - panel * WIDTH)
        for i in range(len(members)):
            for lane in range(lanes):
                j = members[panel * WIDTH + lane]
                if back:
                    whole[j // WIDTH, members[i], j % WIDTH] += block[panel, i, lane]
                else:
                    block[panel, i, lane] = whole[j // WIDTH, members[i], j % WIDTH]


@_compiled
def select_largest(
    start: int,
    stop: int,
    scratch: Floats,
    panels: Floats,
    scale: Floats,
    diagonal: float,
    columns: Positions,
    values: Floats,
) -> None:
    """Fill `values`, which start as zeros, with each row's largest entries, the best first."""
    size, last = panels.shape[1], values.shape[1] - 1
    # Rows of scratch: each lane's largest entry, the entry to beat, and the grades of those kept.
    largest, floor, grades = size, size + 1, size + 2
    for panel in range(start, stop):
        first, across, top = panel * WIDTH, load(scale, panel), repeat(diagonal)
        for j in range(size):
            entries = times(load(panels, panel * size + j), add(across, repeat(scale[j])))
            store(scratch, j, entries)
            top = larger(top, entries)
        for lane in range(WIDTH):
            scratch[first + lane, lane] = diagonal
        store(scratch, largest, top)
        store(scratch, floor, repeat(0.0))
        for at in range(last + 1):
            store(scratch, grades + at, repeat(-1.0))
        for j in range(size):
            contenders = lanes_above(load(scratch, j), load(scratch, floor))
            while contenders:
                lane = lowest_bit(contenders)
                contenders &= contenders - 1
                i, at, value = first + lane, last, scratch[j, lane]
                grade = np.rint(value / scratch[largest, lane] * _GRADES)
                if grade <= scratch[grades + last, lane]:
                    scratch[floor, lane] = value
                    continue
                while at > 0 and scratch[grades + at - 1, lane] < grade:
                    scratch[grades + at, lane] = scratch[grades + at - 1, lane]
                    values[i, at], columns[i, at] = values[i, at - 1], columns[i, at - 1]
                    at -= 1
                scratch[grades + at, lane], values[i, at], columns[i, at] = grade, value, j
                scratch[floor, lane] = values[i, last]
