"""Any table whose rows each name one gene in several ways, UniProt's web exports included."""

import re
from collections.abc import Iterator
from statistics import fmean

from esscli.loaders import taxa
from esscli.loaders.formats import Format
from esscli.loaders.mappings.part import Part, line_records
from esscli.loaders.matching import is_counter
from esscli.loaders.records import Kind, each, field
from esscli.loaders.table import Table

SEVERAL_GENES = "///"
LIST = rf"{SEVERAL_GENES}|[|;]|, "

# What a column holds, by its key. The first match counts; None leaves the column out.
_HEADINGS = {
    r"length|size|start|stop|end(bp)?$|chrom|strand|tax|organism|species|reviewed|status|type|score"
    r"|date|location|^go|ontology|pubmed|pmid|sequence|mass|^gi$|unigene|nucleotide|pdb|omim": None,
    r"description|proteinnames|title|annotation|fullname|approvedname|product": Kind.DESCRIPTION,
    r"synonym|alias|^prev|^genenames(orf)?$": Kind.SYNONYM,
    r"symbol|^(external)?(gene|preferred|standard|common)?name$|primary$": Kind.SYMBOL,
    r"probe|refseq|transcript|entryname|genbank|gbacc": Kind.REFERENCE,
}


def _kind(table: Table, column: int) -> Kind | None:
    values, name = table.values(column), table.keys[column]
    kind = next((kind for pattern, kind in _HEADINGS.items() if re.search(pattern, name)), Kind.ID)
    if kind not in (Kind.ID, Kind.SYMBOL) or not values:
        return kind
    if fmean(" " in re.split(LIST, value)[0].strip() for value in values) > 0.5:
        return Kind.DESCRIPTION if kind == Kind.SYMBOL or not name else None
    is_category = len(values) > 40 and len(set(values)) < 5
    is_measure = table.is_numeric(column) and not (
        all(value.removesuffix(".0").isdecimal() for value in values[:3])
        and re.search("^$|id|entrez|gene|from|to|hgnc", name)
    )
    return None if is_category or is_measure or is_counter(table, column) else kind


def column_kinds(table: Table) -> dict[int, Kind]:
    """The columns that hold names, by their headings and values."""
    found = {at: _kind(table, at) for at in range(min(table.width, 100))}
    kinds = {at: kind for at, kind in found.items() if kind is not None}
    if Kind.SYMBOL not in kinds.values() and "genenames" not in table.keys:
        for at in (at for at, kind in kinds.items() if kind == Kind.ID and table.values(at)):
            # Accessions and systematic names have long numbers, and symbols seldom do.
            if fmean(bool(re.search(r"\d{3}|^\d|_", value)) for value in table.values(at)) < 0.2:
                return kinds | {at: Kind.SYMBOL}
    return kinds


def read(table: Table) -> Iterator[Part]:
    kinds = column_kinds(table)
    if len(kinds) < 2:
        raise table.error("a mapping needs two or more columns of names for each gene.")
    taxon, packed = table.find("(ncbi)?taxon(omy)?(id)?|taxid|organismid"), table.find("genenames")
    symbols = [at for at, kind in kinds.items() if kind == Kind.SYMBOL]
    for rows in table.chunks([*kinds, *([] if taxon is None else [taxon])]):
        named = rows
        for at in symbols:
            named = named[~named[at].str.contains(SEVERAL_GENES, regex=False)]
        genes = line_records(named)
        splits = {at: "" if kind == Kind.DESCRIPTION else LIST for at, kind in kinds.items()}
        splits |= {at: r"[;\s]+" for at in kinds if table.keys[at].startswith("genenames")}
        fields = [field(genes, named[at], kind, splits[at]) for at, kind in kinds.items()]
        if packed is not None and not symbols:
            fields.append(
                field(genes, named[packed].str.replace(r"[;\s].*", "", regex=True), Kind.SYMBOL)
            )
        yield Part(
            line_records(rows), fields, 0 if taxon is None else each(rows[taxon], taxa.organism)
        )


FORMAT = Format("table", lambda table: True, read)
