"""BioGRID's TAB2 and TAB3 files, which agree on the position of their first 19 columns."""

import numpy as np
import pandas as pd

from esscli.loaders import taxa
from esscli.loaders.formats import Format
from esscli.loaders.networks.collector import Collector
from esscli.loaders.networks.edge_types import rows_by_reason
from esscli.loaders.records import Kind, each, field
from esscli.loaders.spelling import among, is_blank
from esscli.loaders.table import Table

_SYSTEM, _TYPE, _TAXA = 11, 12, (15, 16)
_RNA = "with RNA"
_SIDES = {
    "entrez": (1, 2),
    "biogrid": (3, 4),
    "systematic": (5, 6),
    "symbol": (7, 8),
    "synonyms": (9, 10),
}
_TAB3_SIDES = {"swissprot": (23, 26), "trembl": (24, 27), "refseq": (25, 28)}
_KINDS = {
    "symbol": Kind.SYMBOL,
    "synonyms": Kind.SYNONYM,
    "trembl": Kind.REFERENCE,
    "refseq": Kind.REFERENCE,
}


def recognises(table: Table) -> bool:
    if table.width < 17 or (table.header and table.keys[_TYPE] != "experimentalsystemtype"):
        return False
    return {value.lower() for value in table.values(_TYPE)} <= {"physical", "genetic"} and bool(
        table.values(_TYPE)
    )


def _why_dropped(system: str) -> str:
    if system.lower().endswith("-rna"):
        return _RNA
    return "colocalisation only" if system.lower() == "co-localization" else ""


def _why_not_physical(kind: str) -> str:
    return "" if kind.lower() == "physical" else "genetic interaction"


def read(table: Table, into: Collector) -> None:
    sides = _SIDES | (_TAB3_SIDES if table.width > 28 else {})
    columns = [_SYSTEM, _TYPE, *_TAXA, *(at for pair in sides.values() for at in pair)]
    genes = pd.DataFrame(columns=list(sides), dtype="str")
    for rows in table.chunks(columns, literal=True):
        first, second = (each(rows[at], taxa.organism) for at in _TAXA)
        systems = rows_by_reason(rows[_SYSTEM], _why_dropped)
        rna = {_RNA: systems.pop(_RNA)} if _RNA in systems else {}
        genetic = rows_by_reason(rows[_TYPE], _why_not_physical)
        kept = into.sift(len(rows), rna, genetic | systems, (first, second))
        ids = [rows[at] for at in sides["biogrid"]]
        # The Score column is each study's own measure, so it is no confidence.
        into.add(kept, ids[0], ids[1], None, first)
        unknown = ~among(pd.concat(ids, ignore_index=True), genes["biogrid"]).reshape(2, -1) & kept
        for side in np.flatnonzero(unknown.any(axis=1)):
            half = rows.loc[unknown[side], [pair[side] for pair in sides.values()]]
            genes = pd.concat([genes, half.set_axis(genes.columns, axis=1)])
            genes = genes.drop_duplicates("biogrid")
    into.settle()
    _name(genes[among(genes["biogrid"], into.used())], into)


def _name(genes: pd.DataFrame, into: Collector) -> None:
    """Call genes by their systematic name if the organism has them, and else by their symbol."""
    names = "biogrid:" + genes["biogrid"]
    systematic = is_blank(genes["systematic"]).mean() <= 0.1
    for column in ("entrez", "symbol", *(["systematic"] if systematic else [])):
        usable = ~is_blank(genes[column]) & ~genes[column].duplicated(keep=False)
        names = names.mask(usable & ~genes[column].isin(names[~usable]), genes[column])
    into.rename(dict(zip(genes["biogrid"], names, strict=True)))
    into.records += [
        field(names, genes[column], _KINDS.get(column, Kind.ID), r"\|")
        for column in genes.columns.drop("biogrid")
    ]


FORMAT = Format("biogrid", recognises, read)
