"""Every name by which the network's proteins are known, and look-up that never guesses."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from esscli.core.names import AMBIGUOUS, UNMATCHED, Names
from esscli.loaders.records import Kind, field, joined
from esscli.loaders.spelling import bare

Positions = NDArray[np.intp]
OUTRANKED = -3
MOST_ALIASES = 20
_JUNK = r" |^L\d{9}$"  # Phrases, and the locus numbers that SGD has retired.


def _least(frame: pd.DataFrame, group: str, value: str) -> pd.DataFrame:
    """The rows of each group that have its least value."""
    return frame[frame[value] == frame.groupby(group, sort=False)[value].transform("min")]


def _owners(known: pd.DataFrame) -> pd.DataFrame:
    """For each name, the protein with the best claim to it and the tier of that claim.

    Genes outside the network claim names too: a protein's synonym that is another gene's symbol
    means the other gene. They lose a tie for an id or a symbol, since mappings repeat those for
    each isoform and entry of one gene.
    """
    tier = known["kind"]
    outside = (known["protein"] == UNMATCHED) & (tier < Kind.SYNONYM)
    best = _least(known.assign(tier=tier, rank=2 * tier + outside), "name", "rank")
    owners = best.groupby("name", sort=False).agg(
        protein=("protein", "min"), last=("protein", "max"), tier=("tier", "min")
    )
    return owners.assign(
        protein=owners["protein"].mask(owners["last"] != owners["protein"], AMBIGUOUS)
    )


def _claims(records: pd.DataFrame) -> pd.DataFrame:
    """The names of a mapping, each with the records that have the best claim to it."""
    named = records[records["kind"] != Kind.DESCRIPTION]
    best = _least(named.assign(tier=named["kind"]), "name", "tier")
    best = best.sort_values(["kind", "sole"], ascending=[True, False]).drop_duplicates(
        ["record", "name"]
    )
    return best.assign(shared=best["name"].duplicated(keep=False))


def same_genes(names: pd.Series, records: pd.DataFrame) -> dict[str, str]:
    """The network's names that a mapping shows to be the id and the symbol of one gene.

    Each is given with the name to use in its place. A synonym is too weak to merge two proteins.
    """
    claims = _claims(records[records["name"].isin(names) & (records["kind"] < Kind.SYNONYM)])
    claims = claims[claims["sole"] & ~claims["shared"]].sort_values(["kind", "name"])
    first = claims.groupby("record")["name"].transform("first")
    merged = first != claims["name"]
    return dict(zip(claims["name"][merged], first[merged], strict=True))


class Lexicon:
    """The names of a network's proteins: their identifiers, and what mappings add."""

    def __init__(self, proteins: Sequence[str], known: pd.DataFrame | None = None) -> None:
        self.proteins = proteins
        if known is None:
            own = pd.DataFrame(
                {"name": pd.Series(proteins, dtype="str"), "kind": np.int8(Kind.OWN)}
            )
            own["protein"] = own.index
            plain = own.assign(name=bare(own["name"]), kind=np.int8(Kind.ID))
            known = pd.concat([own, plain[plain["name"] != own["name"]]], ignore_index=True)
        self._known = known

    @classmethod
    def of(cls, proteins: Sequence[str], names: Names | None) -> Lexicon:
        """The lexicon of a data set that is already read."""
        if names is None:
            return cls(proteins)
        own = pd.Series(proteins, dtype="str")
        aliases = pd.Series(list(names.aliases), index=own).explode().dropna().astype("str")
        fields = [
            field(own, pd.Series(names.symbols, dtype="str"), Kind.SYMBOL),
            field(own, pd.Series(names.descriptions, dtype="str"), Kind.DESCRIPTION),
            field(aliases.index.to_series(), aliases, Kind.SYNONYM),
        ]
        return cls(proteins).with_own(joined(fields))

    def with_own(self, records: pd.DataFrame) -> Lexicon:
        """With more names, whose records are the proteins' own identifiers."""
        links = pd.DataFrame({"record": pd.Series(self.proteins, dtype="str")})
        return self.extended(records, links.assign(protein=links.index)) if len(records) else self

    @cached_property
    def _named(self) -> pd.DataFrame:
        return self._known[self._known["kind"] != Kind.DESCRIPTION]

    @cached_property
    def _exact(self) -> pd.DataFrame:
        return _owners(self._named)

    @cached_property
    def _folded(self) -> pd.DataFrame:
        return _owners(self._named.assign(name=self._named["name"].str.lower()))

    def _look_up(self, names: pd.Series) -> tuple[Positions, Positions]:
        """The protein and the tier of each of these distinct names."""
        found, tiers = np.full(len(names), UNMATCHED), np.full(len(names), int(Kind.SYNONYM))
        left = np.arange(len(names))
        for attempt in ("exact", "bare", "folded"):
            if not len(left):
                break
            wanted = names.iloc[left] if attempt == "exact" else bare(names.iloc[left])
            owners = self._folded if attempt == "folded" else self._exact
            at = owners.index.get_indexer(wanted.str.lower() if attempt == "folded" else wanted)
            hit = left[at >= 0]
            found[hit] = owners["protein"].to_numpy()[at[at >= 0]]
            tiers[hit] = owners["tier"].to_numpy()[at[at >= 0]]
            if attempt == "folded" and len(hit):
                # An input that has both dl and Dl tells them apart, so its case counts.
                found[hit[names.str.lower().duplicated(keep=False).to_numpy()[hit]]] = UNMATCHED
            left = left[at < 0]
        return found, tiers

    def match(self, names: pd.Series, exclusive: bool = True) -> Positions:
        """Each name's protein, or `UNMATCHED`, `AMBIGUOUS` or `OUTRANKED`.

        An id wins over a symbol, and a symbol over a synonym; an exact match wins over one
        without prefix or version, and that over one in another case. With `exclusive`, a synonym
        is outranked when another of the names is that protein's id or symbol.
        """
        codes, distinct = names.factorize()
        found, tiers = self._look_up(pd.Series(distinct))
        if exclusive:
            weak = (tiers == Kind.SYNONYM) & (found >= 0)
            found[weak & np.isin(found, found[~weak])] = OUTRANKED
        return found[codes]

    def link(self, records: pd.DataFrame) -> pd.DataFrame:
        """The pairs of `record` and `protein` that a mapping and this network have in common."""
        claims = _claims(records)
        claims = claims[~(claims["shared"] & (claims["tier"] == Kind.SYNONYM))]
        codes, distinct = claims["name"].factorize()
        found, tiers = (each[codes] for each in self._look_up(pd.Series(distinct)))
        links = claims.assign(protein=found, weakness=claims["tier"] + tiers)
        trusted = (tiers < Kind.SYNONYM) & ((claims["tier"] < Kind.SYNONYM) | (tiers <= Kind.ID))
        links = _least(links[(found >= 0) & trusted], "protein", "weakness")
        return _least(links, "record", "weakness")[["record", "protein"]].drop_duplicates()

    def extended(self, records: pd.DataFrame, links: pd.DataFrame) -> Lexicon:
        """With the names of a mapping, each for the proteins that its record is linked to."""
        added = records.merge(links, on="record", how="left")
        added["protein"] = added["protein"].fillna(UNMATCHED).astype(np.intp)
        return Lexicon(self.proteins, pd.concat([self._known, added[self._known.columns]]))

    def names(self) -> Names | None:
        """Symbols, descriptions and the aliases that lead back to their protein; None if none."""
        known = self._known[(self._known["protein"] >= 0) & (self._known["kind"] != Kind.OWN)]
        if known.empty:
            return None
        # The name that most records give, and then the first in order, whatever the row order.
        known = known.value_counts(sort=False).reset_index()
        known = known.sort_values(["kind", "count", "name"], ascending=[True, False, True])
        symbols, descriptions = (
            known[known["kind"] == kind]
            .drop_duplicates("protein")
            .set_index("protein")["name"]
            .reindex(range(len(self.proteins)), fill_value="")
            .tolist()
            for kind in (Kind.SYMBOL, Kind.DESCRIPTION)
        )
        typed = known[known["kind"].isin([Kind.ID, Kind.SYMBOL, Kind.SYNONYM])]
        owner = self._exact["protein"].reindex(typed["name"]).to_numpy()
        # A name that proteins share stays with each, so that a later look-up finds it ambiguous.
        shared = (owner == AMBIGUOUS) & typed["name"].duplicated(keep=False)
        typed = typed[((owner == typed["protein"]) | shared) & ~typed["name"].str.contains(_JUNK)]
        aliases: list[dict[str, None]] = [{} for _ in self.proteins]
        for protein, name in zip(typed["protein"].tolist(), typed["name"].tolist(), strict=True):
            if name not in (self.proteins[protein], symbols[protein]):
                aliases[protein][name] = None
        return Names(symbols, descriptions, [tuple(each)[:MOST_ALIASES] for each in aliases])
