"""A file's rows with numbers in place of names, which stay the same from chunk to chunk."""

import threading
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from esscli.core.dataset import Flags, Floats

Codes = NDArray[np.int32]

BATCH = 1 << 22
_THREADS = 2


@dataclass(frozen=True)
class Rows:
    """Some of a file's rows: their two proteins, and their confidence and organism if known."""

    first: Codes
    second: Codes
    scores: Floats | None = None
    organisms: Codes | None = None

    def __len__(self) -> int:
        return len(self.first)

    def only(self, kept: Flags) -> Rows:
        return Rows(
            self.first[kept],
            self.second[kept],
            None if self.scores is None else self.scores[kept],
            None if self.organisms is None else self.organisms[kept],
        )


class Numbering:
    """Numbers names in other threads while the reading goes on.

    >>> numbering = Numbering()
    >>> numbering.add(pa.table({"first": ["b", "a"], "second": ["c", "b"]}))
    >>> names, [rows] = numbering.finish()
    >>> names[rows.first].tolist(), names[rows.second].tolist(), len(names)
    (['b', 'a'], ['c', 'b'], 3)
    """

    def __init__(self) -> None:
        self._names, self._growing = pa.array([], pa.large_string()), threading.Lock()
        self._threads = ThreadPoolExecutor(_THREADS)
        self._waiting: list[tuple[Any, ...]] = []
        self._bytes = 0
        self._batches: list[Future[list[Rows]]] = []

    def add(self, ends: pa.Table, scores: Floats | None = None, organisms: Any = None) -> None:
        """Take rows, whose proteins are named in the two columns of `ends`."""
        if len(ends):
            self._waiting.append((ends, scores, organisms))
            self._bytes += ends.nbytes
        # Each look-up first indexes all the known names, so batches have to grow with those.
        if self._bytes >= max(BATCH, 2 * self._names.nbytes):
            self._send()

    def finish(self) -> tuple[pd.Series, list[Rows]]:
        """The name of each number, and all the rows."""
        if self._waiting:
            self._send()
        self._threads.shutdown()
        chunks = [rows for batch in self._batches for rows in batch.result()]
        self._batches.clear()
        return pd.Series(self._names, dtype="str"), chunks

    def _send(self) -> None:
        if len(self._batches) > _THREADS:
            self._batches[-_THREADS - 1].result()
        self._batches.append(self._threads.submit(self._number, self._waiting))
        self._waiting, self._bytes = [], 0

    def _number(self, batch: list[tuple[Any, ...]]) -> list[Rows]:
        ends, scores, organisms = zip(*batch, strict=True)
        first, second = pa.concat_tables(ends).columns
        cells = pa.chunked_array(first.chunks + second.chunks).cast(pa.large_string())
        cuts = np.cumsum([len(chunk) for chunk in ends[:-1]], dtype=int)
        sides = (np.split(side, cuts) for side in self._codes(cells).reshape(2, -1))
        return list(map(Rows, *sides, scores, organisms, strict=True))

    def _codes(self, cells: pa.ChunkedArray) -> Codes:
        found = pc.index_in(cells, self._names)
        if found.null_count:
            unknown = found.is_null().combine_chunks()
            fresh = cells.filter(unknown).combine_chunks().dictionary_encode()
            with self._growing:
                new = fresh.dictionary.filter(pc.invert(pc.is_in(fresh.dictionary, self._names)))
                self._names = pa.concat_arrays([self._names, new])
            codes = pc.index_in(fresh.dictionary, self._names).take(fresh.indices)
            found = pc.replace_with_mask(found, unknown, codes)
        return np.asarray(found)
