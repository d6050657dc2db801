"""A text in blocks of whole lines, and work on several of them at once."""

import unicodedata
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import islice
from typing import IO

import numpy as np
import pyarrow as pa

from esscli.core.errors import LimitError
from esscli.loaders.source import Source

# A block has about that many lines, in at most about that many characters.
ROWS, BLOCK = 1 << 17, 8 << 20
LONGEST_LINE = 1 << 24
# More would only wait for the one thread that reads.
THREADS = min(pa.cpu_count(), 4)


@dataclass(frozen=True)
class Block:
    """`count` lines in UTF-8, of which the first has the number `first`."""

    first: int
    count: int
    data: bytes

    def has(self, characters: str) -> bool:
        """Whether any of these ASCII characters is in it."""
        return any(character in self.data for character in characters.encode())


def next_line(text: IO[str], source: Source) -> str:
    line = text.readline(LONGEST_LINE)
    if len(line) == LONGEST_LINE:
        raise LimitError(f"{source.name} has a line of over {LONGEST_LINE:,} characters.")
    return line


def read_blocks(source: Source, start: int, quoted: bool = False) -> Iterator[Block]:
    """The lines from number `start` on. With `quoted`, a cell of several lines stays whole."""
    with source.text() as text:
        for _ in range(start - 1):
            next_line(text, source)
        size = min(BLOCK, ROWS)
        while block := text.read(size):
            block += next_line(text, source)
            if quoted and '"' in block and block.count('"') % 2:
                for line in islice(iter(lambda: next_line(text, source), ""), 100):
                    block += line
                    if line.count('"') % 2:
                        break
            data = unicodedata.normalize("NFC", block).encode()
            ends = int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n")))
            yield Block(start, ends + (not data.endswith(b"\n")), data)
            start, size = start + ends, min(BLOCK, ROWS * len(block) // max(ends, 1))


def ahead[R](parse: Callable[[Block], R], blocks: Iterator[Block]) -> Iterator[R]:
    """Each block's result in order, while other threads read and parse the next few."""

    def work(read: Future[Block | None]) -> R | None:
        block = read.result()
        return None if block is None else parse(block)

    with ThreadPoolExecutor(1) as reader, ThreadPoolExecutor(THREADS) as parsers:
        coming: deque[Future[R | None]] = deque()
        while True:
            while len(coming) <= THREADS + 1:
                coming.append(parsers.submit(work, reader.submit(next, blocks, None)))
            if (result := coming.popleft().result()) is None:
                return
            yield result
