"""BioGRID's TAB2 and TAB3 files, which agree on the position of their first 19 columns."""

import pandas as pd

from esscli.loaders import taxa
from esscli.loaders.formats import Format
from esscli.loaders.networks.collector import Collector
from esscli.loaders.records import Kind, each, field
from esscli.loaders.spelling import among, is_blank
from esscli.loaders.table import Table

_SYSTEM, _TYPE, _TAXA = 11, 12, (15, 16)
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


def read(table: Table, into: Collector) -> None:
    sides = _SIDES | (_TAB3_SIDES if table.width > 28 else {})
    columns = [_SYSTEM, _TYPE, *_TAXA, *(at for pair in sides.values() for at in pair)]
    genes = pd.DataFrame(columns=[*sides, "taxon"], dtype="str")
    for rows in table.chunks(columns, literal=True):
        first, second = (each(rows[at], taxa.organism) for at in _TAXA)
        system = rows[_SYSTEM].str.lower()
        kept = into.sift(
            len(rows),
            {"with RNA": system.str.endswith("-rna")},
            {
                "genetic interaction": rows[_TYPE].str.lower() != "physical",
                "colocalisation only": system == "co-localization",
            },
            (first, second),
        )
        rows = rows[kept]
        # The Score column is each study's own measure, so it is no confidence.
        into.add(rows[sides["biogrid"][0]], rows[sides["biogrid"][1]], None, first[kept])
        for side in (0, 1):
            fresh = rows[~among(rows[sides["biogrid"][side]], genes["biogrid"])]
            if len(fresh):
                half = fresh[[pair[side] for pair in (*sides.values(), _TAXA)]]
                half = half.set_axis(genes.columns, axis=1).drop_duplicates("biogrid")
                genes = pd.concat([genes, half])
    into.settle()
    _name(genes[among(genes["biogrid"], into.names[into.used()])], into)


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
        for column in genes.columns.drop(["biogrid", "taxon"])
    ]


FORMAT = Format("biogrid", recognises, read)
