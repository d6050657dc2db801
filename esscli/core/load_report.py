"""What a load read, kept and dropped."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class InputReport:
    """The account of one input.

    Attributes:
        input: The option that named it, such as `ppi` or `orthologs`.
        file: Its name, without the folder.
        format: What it was recognised as.
        sha256: The digest of its bytes.
        read: Data rows read.
        kept: Rows that reached the data set.
        dropped: The other rows, counted by reason.
        covered: Proteins of the network that it says something about.
        notes: What was taken for granted, such as the scale or the meaning of "unlisted".
    """

    input: str
    file: str
    format: str
    sha256: str
    read: int
    kept: int
    dropped: Mapping[str, int] = field(default_factory=dict)
    covered: int = 0
    notes: tuple[str, ...] = ()

    def describe(self, proteins: int) -> str:
        """The account as a few lines of text, for a network of that many proteins."""
        lines = [
            f"{self.input}: {self.file} ({self.format}): {self.read:,} rows read, "
            f"{self.kept:,} kept; covers {self.covered:,} of {proteins:,} proteins "
            f"({self.covered / proteins:.0%})",
            *(f"dropped {count:,}: {reason}" for reason, count in self.dropped.items()),
            *self.notes,
        ]
        return "\n  ".join(lines)
