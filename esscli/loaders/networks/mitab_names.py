"""The names in MITAB's identifier, alternative identifier and alias cells."""

import re

from esscli.loaders.records import Kind
from esscli.loaders.spelling import ACCESSION

# database:value(description), where any part may be quoted to hold reserved characters.
_ITEM = re.compile(
    r'(?:("[^"]*"|[^:|"]*):)?("(?:[^"\\]|\\.)*"|[^|]*?)(?:\(([^|()]*|"[^"]*")\))?(?:\||$)'
)
_UNIPROT = re.compile(rf"({ACCESSION})(?:-\d+)?(?:-PRO_\d+)?")
_ENTREZ = re.compile("entrez|geneid|ncbi ?gene")
_ROLES = {
    "gene name": Kind.SYMBOL,
    "hgnc": Kind.SYMBOL,
    "locus name": Kind.ID,
    "gene name synonym": Kind.SYNONYM,
    "orf name": Kind.SYNONYM,
}
_GENE_DATABASES = re.compile("cygd|sgd|flybase|wormbase|pombase|tair|ensemblgenomes")


def _items(cell: str) -> list[tuple[str, str, str]]:
    found = ((part.strip('" ') for part in item) for item in _ITEM.findall(cell))
    return [(base.lower(), value, role.lower()) for base, value, role in found if value.strip("-")]


def _standing(base: str, value: str, role: str) -> tuple[str, Kind] | None:
    if kind := _ROLES.get(role) or (None if value.isdecimal() else _ROLES.get(base)):
        return value, kind
    if base.startswith(("uniprot", "swiss")) and (accession := _UNIPROT.fullmatch(value)):
        return accession[1], Kind.ID
    if _ENTREZ.match(base):
        # BioGRID lists symbols and systematic names under Entrez too.
        return value, Kind.ID if value.isdecimal() else Kind.SYNONYM
    if _GENE_DATABASES.fullmatch(base):
        return value, Kind.ID
    if base.startswith(("ensembl", "refseq")):
        return re.sub(r"\.\d+$", "", value), Kind.REFERENCE
    if base in ("", "dip", "intact", "uniprotkb") and not role:
        return value, Kind.REFERENCE
    return None


def identify(ids: str, alternatives: str, aliases: str) -> tuple[str, list[tuple[str, Kind]]]:
    """A molecule's identifier and its other names.

    The identifier is its UniProt accession without the isoform, or else its Entrez id, the one
    accession among its alternatives, its RefSeq id, or the provider's own.

    >>> identify("DIP-6N|uniprotkb:P04637-2", "-", 'uniprotkb:"MF(A)1"(gene name)')[0]
    'P04637'
    """
    own, others = _items(ids), _items(alternatives)
    named = [found for item in (*own, *others, *_items(aliases)) if (found := _standing(*item))]
    if not own:
        return "", []

    def accessions(items: list[tuple[str, str, str]]) -> list[str]:
        found = (
            _UNIPROT.fullmatch(value) for base, value, _ in items if base.startswith("uniprot")
        )
        return sorted({accession[1] for accession in found if accession})

    alternative = accessions(others)
    choices = [
        *accessions(own),
        *(value for base, value, _ in own if _ENTREZ.match(base)),
        *(alternative if len(alternative) == 1 else ()),
        *(value for base, value, _ in own if base == "refseq"),
        # A bare number of another database would pass for an Entrez id.
        *(f"{base}:{value}" if base and value.isdecimal() else value for base, value, _ in own),
    ]
    symbols = [
        value
        for base, value, role in others
        if _ENTREZ.match(base) and not (value.isdecimal() or role)
    ]
    return choices[0], named + [(symbol, Kind.SYMBOL) for symbol in symbols[:1]]
