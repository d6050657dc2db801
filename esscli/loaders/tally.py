"""The running account of one input, which ends as its report."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from esscli.core.dataset import Flags
from esscli.core.load_report import InputReport
from esscli.loaders.source import Source


@dataclass
class Tally:
    """Rows read and dropped. Whatever is not dropped counts as kept.

    Attributes:
        covered: Proteins of the network that the input says something about.
        unmapped: The names that reached no protein, each with the reason.
    """

    input: str
    source: Source
    format: str = "table"
    read: int = 0
    covered: int = 0
    dropped: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)
    unmapped: dict[str, str] = field(default_factory=dict)

    def drop(self, reason: str, count: int | np.integer = 1) -> None:
        if count:
            self.dropped[reason] += int(count)

    def sift(self, rows: int, reasons: dict[str, ArrayLike]) -> Flags:
        """Which rows no reason applies to. Each of the others counts under its first reason."""
        kept = np.ones(rows, dtype=bool)
        for reason, applies in reasons.items():
            dropped = kept & np.asarray(applies, dtype=bool)
            self.drop(reason, int(np.count_nonzero(dropped)))
            kept &= ~dropped
        return kept

    def losses(self) -> str:
        """Why rows were dropped, as a message gives it."""
        return "; ".join(f"{count:,}: {reason}" for reason, count in self.dropped.most_common())

    def report(self, covered: int | np.integer | None = None) -> InputReport:
        return InputReport(
            self.input,
            self.source.name,
            self.format,
            self.source.sha256,
            self.read,
            self.read - self.dropped.total(),
            dict(self.dropped),
            int(self.covered if covered is None else covered),
            tuple(self.notes),
        )
