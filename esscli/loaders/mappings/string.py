"""STRING's protein.info and protein.aliases files."""

import re
from collections.abc import Iterator

from esscli.loaders.formats import Format
from esscli.loaders.mappings.part import Part
from esscli.loaders.networks.string import organisms_of, without_taxon
from esscli.loaders.records import Kind, each, field
from esscli.loaders.table import Table

# What an alias is, by its source. The first match counts; None leaves the alias out.
_SOURCES = {
    r"PDB|_EC\b|_DE_|descript|PRODUCT|Paralog|EMBL|UniParc|MEROPS|_PHI|Reactome|_GO\b": None,
    r"(?i)synonym|alias|prev_|ORFNames": Kind.SYNONYM,
    r"(?i)(_GN(_Name)?|HGNC(_symbol)?|(SGD|KEGG|FlyBase|MGI|RGD)_NAME|_HUGO)$": Kind.SYMBOL,
    r"(?i)UniProt_AC|GeneID|entrez_id|SGD_(PRIMARY|ID)|Ensembl_gene$": Kind.ID,
    r"(?i)(EntrezGene|WikiGene)$": Kind.SYNONYM,
    "": Kind.REFERENCE,
}
_LEFT_OUT = -1


def _kind(source: str) -> int:
    """Before version 12, a row lists all the sources of its alias."""
    kinds = [
        next(kind for pattern, kind in _SOURCES.items() if re.search(pattern, name))
        for name in source.split() or [""]
    ]
    known = [kind for kind in kinds if kind is not None]
    return Kind.SYMBOL if Kind.SYMBOL in known else min(known, default=_LEFT_OUT)


def _has_string_ids(table: Table) -> bool:
    return table.width > 2 and all(re.match(r"\d+\.\S", row[0]) for row in table.sample)


def read_aliases(table: Table) -> Iterator[Part]:
    for rows in table.chunks([0, 1, 2], literal=True):
        organisms, names = organisms_of(rows[0]), without_taxon(rows[0])
        kinds = each(rows[2], _kind)
        fields = [
            field(rows[0][kinds == kind], rows[1][kinds == kind], kind)
            for kind in (Kind.ID, Kind.REFERENCE, Kind.SYMBOL, Kind.SYNONYM)
        ]
        yield Part(rows[0], [field(rows[0], names, Kind.ID), *fields], organisms)


def read_info(table: Table) -> Iterator[Part]:
    for rows in table.chunks([0, 1, 3], literal=True):
        organisms, names = organisms_of(rows[0]), without_taxon(rows[0])
        described = rows[3].replace("annotation not available", "")
        columns = {Kind.ID: names, Kind.SYMBOL: rows[1], Kind.DESCRIPTION: described}
        yield Part(rows[0], (field(rows[0], c, kind) for kind, c in columns.items()), organisms)


INFO = Format(
    "string-info",
    lambda table: _has_string_ids(table) and table.width == 4 and table.is_numeric(2),
    read_info,
)
ALIASES = Format(
    "string-aliases",
    lambda table: _has_string_ids(table) and table.width == 3 and table.keys[2] in ("", "source"),
    read_aliases,
)
