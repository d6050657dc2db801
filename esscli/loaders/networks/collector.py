"""Interactions as a reader hands them over, reduced to one organism's simple network."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from esscli.core.dataset import Flags, Floats, Pairs
from esscli.core.errors import LimitError
from esscli.loaders import taxa
from esscli.loaders.networks.vocabulary import Vocabulary
from esscli.loaders.options import Options
from esscli.loaders.records import joined
from esscli.loaders.spelling import in_one_case, is_blank, is_date, is_filler, without_isoform
from esscli.loaders.tally import Tally

MOST_INTERACTIONS = 50_000_000


class Collector:
    """Holds the rows that are kept as integers, so that a file of any size can stream through.

    Attributes:
        taxon: The organism, as `taxa.organism` numbers it; 0 until one is known.
        min_score: The least confidence; a format may set a default or convert its units.
        records: Fields of other names that the file gives, with the proteins' names as records.
        names: The proteins' names, by code.
    """

    def __init__(self, options: Options, tally: Tally) -> None:
        self.options, self.tally = options, tally
        self.taxon = taxa.organism(options.taxon)
        self.min_score = options.min_score
        self.records: list[pd.DataFrame] = []
        self.names = pd.Series([], dtype="str")
        self._known = Vocabulary()
        self._rows: list[tuple[NDArray[np.int32], Floats | None, NDArray[np.int32] | None]] = []
        self._held = 0
        self._seen: Counter[int] = Counter()
        self._scored = False
        self._other_kinds: set[str] = set()

    def sift(
        self,
        rows: int,
        invalid: Mapping[str, ArrayLike] = {},
        not_physical: Mapping[str, ArrayLike] = {},
        organisms: tuple[NDArray[Any], NDArray[Any]] | None = None,
        confidence: Floats | None = None,
    ) -> Flags:
        """Count rows as read, and say which of them to keep."""
        self.tally.read += rows
        reasons = dict(invalid)
        if self.options.interactions == "physical":
            reasons |= not_physical
            self._other_kinds |= not_physical.keys()
        if organisms is not None and (organisms[0].any() or organisms[1].any()):
            first, second = organisms
            reasons["synthetic or unknown organism"] = (first == 0) | (second == 0)
            reasons["between two organisms"] = first != second
            if self.taxon:
                self._seen.update(pd.Series(first[first == second]).value_counts().to_dict())
                reasons["another organism"] = first != self.taxon
        self._scored |= confidence is not None and not np.isnan(confidence).all()
        if self.min_score is not None:
            scores = np.full(rows, np.nan) if confidence is None else confidence
            reasons["no confidence"] = np.isnan(scores)
            reasons[f"confidence under {self.min_score:g}"] = scores < self.min_score
        return self.tally.sift(rows, reasons)

    def add(
        self,
        first: pd.Series,
        second: pd.Series,
        confidence: Floats | None = None,
        organisms: NDArray[Any] | None = None,
    ) -> None:
        """Take rows that `sift` kept."""
        self._held += len(first)
        if self._held > MOST_INTERACTIONS:
            raise LimitError(
                f"{self.tally.source.name} has over {MOST_INTERACTIONS:,} rows to keep, which is "
                "the limit. Narrow it with --taxon or --min-score."
            )
        codes = self._known.codes(pd.concat([first, second]))
        held = None if organisms is None or self.taxon else organisms.astype(np.int32)
        self._rows.append((codes.reshape(2, -1), confidence, held))

    def rename(self, names: Mapping[str, str]) -> None:
        """Give proteins other names. Those that get the same one become one protein."""
        self.names = pd.Series([names.get(name, name) for name in self.names.tolist()], dtype="str")

    def settle(self) -> None:
        """End the reading: choose the organism, and drop the rows that lack a protein."""
        if self.min_score is not None and not self._scored:
            raise self.tally.source.error(
                "it has no confidence for --min-score to apply to. In a table, name its column "
                "third in --ppi-columns."
            )
        self.names = in_one_case(without_isoform(pd.Series(self._known.texts, dtype="str")))
        ends, scores, organisms = zip(*self._rows, strict=True) if self._rows else ((), (), ())
        self._rows.clear()
        self._ends = np.concatenate([np.empty((2, 0), np.int32), *ends], axis=1)
        self._scores = np.concatenate(scores) if self._scored and scores else None
        reasons = {"no partner": is_blank(self.names).to_numpy()[self._ends].any(axis=0)}
        if organisms and organisms[0] is not None and (held := np.concatenate(organisms)).any():
            counts = Counter(pd.Series(held[held > 0]).value_counts().to_dict())
            self.taxon = taxa.majority(counts, self.tally.source, "Rows")
            reasons["another organism"] = held != self.taxon
            self.tally.notes.append(f"organism: {taxa.describe(self.taxon)}")
        self._keep(self.tally.sift(self._ends.shape[1], dict(reasons)))

    def _keep(self, kept: Flags) -> None:
        if not kept.any():
            others = self._seen and self.taxon not in self._seen
            hint = f" Rows by taxon: {taxa.list_counts(self._seen)}." if others else ""
            hint += " Try a lower --min-score." if self.min_score and not others else ""
            if not hint and not self._other_kinds.isdisjoint(self.tally.dropped):
                hint = " To keep interactions that are not physical, give --interactions all."
            raise self.tally.source.error(
                f"no interaction is left of {self.tally.read:,} rows ({self.tally.losses()}).{hint}"
            )
        if not kept.all():
            self._ends = self._ends.compress(kept, axis=1)
            self._scores = None if self._scores is None else self._scores[kept]

    def used(self) -> Flags:
        """Which of `names` are in a row that is kept."""
        flags = np.zeros(len(self.names), dtype=bool)
        flags[self._ends.ravel()] = True
        return flags

    def mentions(self, names: list[str]) -> int:
        """How often these names stand in the rows that are kept."""
        return int(self.names.isin(names).to_numpy()[self._ends].sum())

    def network(self) -> tuple[tuple[str, ...], Pairs, Floats | None]:
        """The sorted proteins, their interactions, and the highest confidence of each."""
        merged, distinct = self.names.factorize(sort=True)
        self.names, self._ends = pd.Series(distinct), merged.astype(np.int32)[self._ends]
        loops = self._ends[0] == self._ends[1]
        self._keep(self.tally.sift(len(loops), {"self-interaction": loops}))
        used = self.used()
        size = int(used.sum())
        # The narrowest keys that will do: sorting them is most of the work.
        renumbered = (np.cumsum(used) - 1).astype(np.uint32 if size < 2**16 else np.uint64)
        first, second = renumbered[self._ends]
        keys = np.minimum(first, second) * size + np.maximum(first, second)
        order = None if self._scores is None else np.argsort(keys)
        keys = np.sort(keys) if order is None else keys[order]
        new = np.r_[True, keys[1:] != keys[:-1]]
        self.tally.drop("repeats a pair", len(keys) - np.count_nonzero(new))
        scores = self._scores
        if scores is not None:
            scores = np.fmax.reduceat(scores[order], np.flatnonzero(new))
        edges = np.empty((np.count_nonzero(new), 2), np.int64)
        np.divmod(keys[new], size, out=tuple(edges.T), casting="unsafe")
        self._remark(self.names[used])
        return tuple(self.names[used].tolist()), edges, scores

    def _remark(self, proteins: pd.Series) -> None:
        for remark, applies in {
            "dates in place of names, kept as they stand": is_date(proteins),
            "names that differ only in case, kept apart": proteins.str.lower().duplicated(
                keep=False
            ),
            "taken as names, not as missing values": is_filler(proteins),
        }.items():
            if applies.any():
                shown = ", ".join(sorted(proteins[applies].tolist(), key=str.lower)[:6])
                self.tally.notes.append(f"{remark} ({applies.sum():,}): {shown}")

    def own_records(self) -> pd.DataFrame:
        """The other names that the file itself gives."""
        return joined(self.records).drop_duplicates()
