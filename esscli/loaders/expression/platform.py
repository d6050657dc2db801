"""A platform table, which says what gene each probe measures."""

import numpy as np
import pandas as pd

from esscli.core.load_report import InputReport
from esscli.core.names import UNMATCHED
from esscli.loaders.identifiers import Lexicon, Positions
from esscli.loaders.mappings.plain import LIST, column_kinds
from esscli.loaders.matching import best_match
from esscli.loaders.records import Kind, field
from esscli.loaders.spelling import is_blank
from esscli.loaders.table import Table
from esscli.loaders.tally import Tally

_NO_GENE, _SEVERAL, _UNLISTED = -10, -11, -12
_REASONS = {
    _UNLISTED: "probe not in the platform table",
    _NO_GENE: "probe names no gene",
    _SEVERAL: "probe names several genes",
}


def _read(table: Table, columns: list[int]) -> pd.DataFrame:
    """The platform's own table; in a family file, the samples' tables follow it."""
    marks = (line for line, text in table.lines() if text.startswith("!platform_table_end"))
    end, kept = next(marks, np.inf), []
    for rows in table.chunks(columns, literal=True):
        kept.append(rows[rows.index < end])
        if rows.index[-1] > end:
            break
    return pd.concat(kept)


def match_probes(
    table: Table, probes: pd.Series, lexicon: Lexicon, expression: Tally
) -> tuple[Positions, InputReport]:
    """Each probe's protein, and the platform's report. Other probes are dropped from the tally."""
    if not table.sample:
        raise table.error("this platform table has no rows. Download it again.")
    kinds = column_kinds(table)
    rows = _read(table, [0, *(at for at, kind in kinds.items() if kind < Kind.SYNONYM)])
    lines = pd.Series(range(len(rows)))
    lists = {at: field(lines, rows[at], Kind.ID, LIST) for at in rows.columns}
    own = max(lists, key=lambda at: probes.isin(lists[at]["name"]).sum())
    listed = lists.pop(own)
    if not lists or not probes.isin(listed["name"]).any():
        raise table.error(
            f"it gives no gene for any probe of {expression.source.name}, such as "
            f"{probes.iloc[0]!r}. Give the table of the platform that was used."
        )
    # A cell that lists several genes is left whole, so that it matches none of them.
    genes = rows[list(lists)].apply(lambda cells: cells.str.rstrip("; "))
    best, found = best_match(genes, lexicon)
    several = np.isin(lines, lists[best]["record"][~lists[best]["sole"]])
    found = np.where(
        several, _SEVERAL, np.where((found < 0) & is_blank(genes[best]), _NO_GENE, found)
    )
    claims = listed.assign(
        protein=found[listed["record"]], gene=genes[best].array[listed["record"]]
    )
    claims = claims[claims["name"].isin(probes)]
    # Rows of one probe must agree, on the protein or else on the name that led to none.
    named = claims[claims["protein"] != _NO_GENE]
    distinct = named.assign(gene=named["gene"].where(named["protein"] < 0, "")).drop_duplicates(
        ["name", "protein", "gene"]
    )
    claims.loc[claims["name"].isin(distinct["name"][distinct["name"].duplicated()]), "protein"] = (
        _SEVERAL
    )
    proteins = (
        claims.groupby("name")["protein"].max().reindex(probes, fill_value=_UNLISTED).to_numpy()
    )
    if not (proteins >= 0).any():
        raise table.error(
            "none of its genes matches a protein of the network. If they are identifiers of "
            "different kinds, give a mapping with --ids."
        )
    for probe, protein in zip(probes[proteins < 0], proteins[proteins < 0], strict=True):
        reason = _REASONS.get(
            protein, "not in the network" if protein == UNMATCHED else "ambiguous name"
        )
        expression.drop(reason)
        expression.unmapped[probe] = reason
    tally = Tally("platform", table.source, read=len(rows))
    tally.drop(
        "links no probe to the network",
        len(rows) - claims["record"][claims["protein"] >= 0].nunique(),
    )
    tally.notes.append(f"columns used: {table.describe([own, best])}")
    return proteins, tally.report(len(np.unique(proteins[proteins >= 0])))
