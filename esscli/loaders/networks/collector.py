"""Interactions as a reader hands them over, reduced to one organism's simple network."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any, NoReturn

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import ArrayLike, NDArray

from esscli.core.dataset import Flags, Floats, Pairs
from esscli.core.errors import LimitError
from esscli.loaders import taxa
from esscli.loaders.networks.numbering import Codes, Numbering, Rows
from esscli.loaders.networks.pairs import merge
from esscli.loaders.options import Options
from esscli.loaders.records import joined
from esscli.loaders.spelling import in_one_case, is_blank, is_date, is_filler, without_isoform
from esscli.loaders.tally import Tally

MOST_INTERACTIONS = 50_000_000


def _count(organisms: Codes) -> dict[int, int]:
    if len(organisms) and (organisms == organisms[0]).all():
        return {int(organisms[0]): len(organisms)}
    return pd.Series(organisms).value_counts().to_dict()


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
        self._numbering = Numbering()
        self._rows: list[Rows] = []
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
                self._seen.update(_count(first[first == second]))
                reasons["another organism"] = first != self.taxon
        self._scored |= confidence is not None and not np.isnan(confidence).all()
        if self.min_score is not None:
            scores = np.full(rows, np.nan) if confidence is None else confidence
            reasons["no confidence"] = np.isnan(scores)
            reasons[f"confidence under {self.min_score:g}"] = scores < self.min_score
        return self.tally.sift(rows, reasons)

    def add(
        self,
        kept: Flags,
        first: pd.Series,
        second: pd.Series,
        confidence: Floats | None = None,
        organisms: NDArray[Any] | None = None,
    ) -> None:
        """Take the rows that `sift` kept."""
        self._held += int(np.count_nonzero(kept))
        if self._held > MOST_INTERACTIONS:
            raise LimitError(
                f"{self.tally.source.name} has over {MOST_INTERACTIONS:,} rows to keep, which is "
                "the limit. Narrow it with --taxon or --min-score."
            )
        ends = pa.table({"first": pa.array(first), "second": pa.array(second)})
        known = [confidence, None if self.taxon else organisms]
        if not kept.all():
            rows = np.flatnonzero(kept)
            ends, known = ends.take(rows), [c if c is None else c.take(rows) for c in known]
        self._numbering.add(ends, *known)

    def rename(self, names: Mapping[str, str]) -> None:
        """Give proteins other names. Those that get the same one become one protein."""
        self.names = pd.Series([names.get(name, name) for name in self.names.tolist()], dtype="str")

    def settle(self, naming: Callable[[pd.Series], pd.Series] | None = None) -> None:
        """End the reading: choose the organism, and drop the rows that lack a protein.

        `naming` gives the proteins' names for the distinct texts that were added.
        """
        texts, self._rows = self._numbering.finish()
        if self.min_score is not None and not self._scored:
            raise self.tally.source.error(
                "it has no confidence for --min-score to apply to. In a table, name its column "
                "third in --ppi-columns."
            )
        if not self._rows:
            self._refuse_empty()
        self.names = in_one_case(without_isoform(naming(texts) if naming else texts))
        self._used = np.ones(len(self.names), dtype=bool)
        blank = is_blank(self.names).to_numpy()
        if blank.any():
            self._drop(
                "no partner", [blank[rows.first] | blank[rows.second] for rows in self._rows]
            )
        counts: Counter[int] = Counter()
        for rows in self._rows:
            counts.update({} if rows.organisms is None else _count(rows.organisms))
        if known := Counter({taxon: count for taxon, count in counts.items() if taxon}):
            self.taxon = taxa.majority(known, self.tally.source, "Rows")
            self.tally.notes.append(f"organism: {taxa.describe(self.taxon)}")
            self._drop(
                "another organism",
                [np.asarray(rows.organisms) != self.taxon for rows in self._rows],
            )
        if not any(self._rows):
            self._refuse_empty()

    def _drop(self, reason: str, flags: list[Flags]) -> None:
        if count := sum(map(np.count_nonzero, flags)):
            self.tally.drop(reason, count)
            self._rows = [rows.only(~gone) for rows, gone in zip(self._rows, flags, strict=True)]
            self._used[:] = False
            for rows in self._rows:
                self._used[rows.first] = self._used[rows.second] = True

    def _refuse_empty(self) -> NoReturn:
        others = self._seen and self.taxon not in self._seen
        hint = f" Rows by taxon: {taxa.list_counts(self._seen)}." if others else ""
        hint += " Try a lower --min-score." if self.min_score and not others else ""
        if not hint and not self._other_kinds.isdisjoint(self.tally.dropped):
            hint = " To keep interactions that are not physical, give --interactions all."
        raise self.tally.source.error(
            f"no interaction is left of {self.tally.read:,} rows ({self.tally.losses()}).{hint}"
        )

    def used(self) -> pd.Series:
        """Those of `names` that are in a row that is kept."""
        return self.names[self._used]

    def mentions(self, names: list[str]) -> int:
        """How often these names stand in the rows that are kept."""
        named = self.names.isin(names).to_numpy()
        return sum(int(named[rows.first].sum() + named[rows.second].sum()) for rows in self._rows)

    def network(self) -> tuple[tuple[str, ...], Pairs, Floats | None]:
        """The sorted proteins, their interactions, and the highest confidence of each."""
        ranks = np.zeros(len(self.names), np.int64)
        ranks[self._used], names = self.used().factorize(sort=True)
        edges, scores, partnered, loops = merge(self._rows, ranks, self._scored)
        self.tally.drop("self-interaction", loops)
        self.tally.drop("repeats a pair", sum(map(len, self._rows)) - loops - len(edges))
        if not len(edges):
            self._refuse_empty()
        if not partnered.all():
            edges = (np.cumsum(partnered) - 1).take(edges)
        proteins = pd.Series(names[partnered])
        self._remark(proteins)
        return tuple(proteins.tolist()), edges, scores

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
