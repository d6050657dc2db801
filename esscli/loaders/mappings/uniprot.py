"""UniProt's idmapping.dat and idmapping_selected.tab. Its web exports are ordinary tables."""

import re
from collections.abc import Iterator

import pandas as pd

from esscli.loaders import taxa
from esscli.loaders.formats import Format
from esscli.loaders.mappings.part import Part
from esscli.loaders.records import Kind, each, field
from esscli.loaders.spelling import ACCESSION, bare, without_isoform
from esscli.loaders.table import Table

_IDS = "Gene_OrderedLocusName GeneID Ensembl EnsemblGenome HGNC SGD MGI RGD FlyBase WormBase TAIR"
_REFERENCES = (
    "UniProtKB-ID RefSeq RefSeq_NT Ensembl_PRO Ensembl_TRS EnsemblGenome_PRO EnsemblGenome_TRS "
    "WormBase_PRO WormBase_TRS PomBase ZFIN Araport dictyBase STRING DIP EMBL-CDS"
)
_DATABASES = {
    "Gene_Name": Kind.SYMBOL,
    **dict.fromkeys(("Gene_Synonym", "Gene_ORFName"), Kind.SYNONYM),
    **dict.fromkeys(_IDS.split(), Kind.ID),
    **dict.fromkeys(_REFERENCES.split(), Kind.REFERENCE),
}
_OTHERS = {"GI", "NCBI_TaxID", "UniParc", "UniRef100", "EMBL", "PDB"}
# The entry's name, Entrez, RefSeq, and Ensembl's genes, transcripts and proteins.
_SELECTED = {0: Kind.ID, 2: Kind.ID, 18: Kind.ID} | dict.fromkeys((1, 3, 19, 20), Kind.REFERENCE)
_SELECTED_TAXON = 12


def _has_accessions(table: Table) -> bool:
    return not table.header and all(re.match(ACCESSION, row[0]) for row in table.sample)


def _whole_entries(table: Table) -> Iterator[pd.DataFrame]:
    """Chunks that split no entry, whose organism is on only one of its rows."""
    held = None
    for rows in table.chunks([0, 1, 2], literal=True):
        rows[0] = without_isoform(rows[0])
        rows = pd.concat([held, rows])
        last = rows[0] == rows[0].iloc[-1]
        held = rows[last]
        if not last.all():
            yield rows[~last]
    yield held


def read_long(table: Table) -> Iterator[Part]:
    for rows in _whole_entries(table):
        stated = rows[rows[1] == "NCBI_TaxID"].drop_duplicates(0).set_index(0)[2]
        organisms = each(stated.reindex(rows[0], fill_value=""), taxa.organism)
        fields = [
            field(of[0], of[2] if base.startswith("Gene_") else bare(of[2]), _DATABASES[base])
            for base, of in rows[rows[1].isin(list(_DATABASES))].groupby(1)
        ]
        yield Part(rows[0], [field(rows[0], rows[0], Kind.ID), *fields], organisms)


def read_selected(table: Table) -> Iterator[Part]:
    for rows in table.chunks([*_SELECTED, _SELECTED_TAXON], literal=True):
        fields = [field(rows[0], rows[at], kind, ";") for at, kind in _SELECTED.items()]
        unversioned = (names.assign(name=bare(names["name"])) for names in fields)
        yield Part(rows[0], unversioned, each(rows[_SELECTED_TAXON], taxa.organism))


LONG = Format(
    "uniprot",
    lambda table: (
        table.width == 3
        and _has_accessions(table)
        and not (_OTHERS | _DATABASES.keys()).isdisjoint(table.values(1))
    ),
    read_long,
)
SELECTED = Format(
    "uniprot-selected",
    lambda table: (
        table.width > _SELECTED_TAXON
        and _has_accessions(table)
        and table.is_numeric(_SELECTED_TAXON)
    ),
    read_selected,
)
