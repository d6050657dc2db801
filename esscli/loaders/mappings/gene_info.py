"""NCBI's gene_info, for one organism or all."""

from collections.abc import Iterator

from esscli.loaders import taxa
from esscli.loaders.formats import Format
from esscli.loaders.mappings.part import Part, line_records
from esscli.loaders.records import Kind, each, field
from esscli.loaders.table import Table

_TAXON, _ENTREZ, _SYMBOL, _LOCUS, _SYNONYMS, _REFERENCES, _DESCRIPTION, _TYPE = (
    0,
    1,
    2,
    3,
    4,
    5,
    8,
    9,
)


def recognises(table: Table) -> bool:
    if table.keys[:4] == ["taxid", "geneid", "symbol", "locustag"]:
        return True
    return (
        table.width > _TYPE and table.is_numeric(_TAXON) and "protein-coding" in table.values(_TYPE)
    )


def read(table: Table) -> Iterator[Part]:
    for rows in table.chunks([*range(6), _DESCRIPTION], literal=True):
        genes = line_records(rows)
        # HGNC:HGNC:5 is HGNC:5 elsewhere. Bare numbers, such as MIM's, would pass for Entrez ids.
        references = field(
            genes,
            rows[_REFERENCES].str.replace(r"(^|\|)[^:|]+:", r"\1", regex=True),
            Kind.ID,
            r"\|",
        )
        fields = [
            field(genes, rows[_ENTREZ], Kind.ID),
            field(genes, rows[_LOCUS], Kind.ID),
            # The fly's locus tags are Dmel_CG1234, and its genes CG1234.
            field(
                genes, rows[_LOCUS].str.replace(r"^(Dmel|CELE)_", "", regex=True), Kind.REFERENCE
            ),
            field(genes, rows[_SYMBOL], Kind.SYMBOL),
            field(genes, rows[_SYNONYMS], Kind.SYNONYM, r"\|"),
            field(genes, rows[_DESCRIPTION], Kind.DESCRIPTION),
            references[~references["name"].str.isdecimal()],
        ]
        yield Part(genes, fields, each(rows[_TAXON], taxa.organism))


FORMAT = Format("gene-info", recognises, read)
