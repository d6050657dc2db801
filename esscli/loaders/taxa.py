"""Organisms, which providers number differently, and the choice of one among several."""

from collections import Counter
from collections.abc import Mapping

from esscli.loaders.source import Source

CLEAR_MAJORITY = 0.75

# A species, with the numbers of the laboratory strains under which providers also file it.
_SPECIES = {
    4932: ("Saccharomyces cerevisiae", 559292, 580240),
    4896: ("Schizosaccharomyces pombe", 284812),
    83333: ("Escherichia coli", 511145, 316407),
    1423: ("Bacillus subtilis", 224308),
    83332: ("Mycobacterium tuberculosis", 1773),
    5476: ("Candida albicans", 237561),
    5833: ("Plasmodium falciparum", 36329),
    3702: ("Arabidopsis thaliana",),
    6239: ("Caenorhabditis elegans",),
    7227: ("Drosophila melanogaster",),
    7955: ("Danio rerio",),
    9606: ("Homo sapiens",),
    10090: ("Mus musculus",),
    10116: ("Rattus norvegicus",),
}
_STRAINS = {strain: taxon for taxon, (_, *strains) in _SPECIES.items() for strain in strains}


def organism(taxon: int | str | None) -> int:
    """The one number used here for a taxon's organism; 0 for none, synthetic or unknown.

    >>> organism("559292"), organism(9606), organism("-2")
    (4932, 9606, 0)
    """
    number = int(str(taxon)) if str(taxon).isdecimal() and len(str(taxon)) < 10 else 0
    return _STRAINS.get(number, number)


def species_name(taxon: int) -> str:
    """The scientific name of a much-studied organism; empty for others."""
    return str(_SPECIES.get(taxon, ("",))[0])


def describe(taxon: int) -> str:
    return f"{taxon} ({species_name(taxon)})" if taxon in _SPECIES else str(taxon)


def list_counts(counts: Mapping[int, int]) -> str:
    """The organisms with the most rows, as a message gives them."""
    ordered = sorted(counts, key=lambda taxon: (-counts[taxon], taxon))
    listed = ", ".join(f"{describe(taxon)}: {counts[taxon]:,}" for taxon in ordered[:12])
    return listed + (f" and {len(ordered) - 12:,} more" if len(ordered) > 12 else "")


def majority(counts: Counter[int], source: Source, counted: str) -> int:
    """The organism that a file is mostly about."""
    taxon, most = counts.most_common(1)[0]
    if most < CLEAR_MAJORITY * counts.total():
        raise source.error(
            f"it holds several organisms. Choose one with --taxon. {counted} by taxon: "
            f"{list_counts(counts)}."
        )
    return taxon
