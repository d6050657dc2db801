"""Files that map identifiers to each other, one module for each format."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import pandas as pd

from esscli.core.errors import LimitError
from esscli.core.load_report import InputReport
from esscli.core.names import Names
from esscli.loaders import taxa
from esscli.loaders.formats import choose
from esscli.loaders.identifiers import Lexicon
from esscli.loaders.mappings import gene_info, plain, sgd, string, uniprot
from esscli.loaders.mappings.part import Part
from esscli.loaders.records import Kind, joined
from esscli.loaders.source import Given
from esscli.loaders.spelling import bare
from esscli.loaders.table import Table
from esscli.loaders.tally import Tally

FORMATS = (
    sgd.FORMAT,
    string.INFO,
    string.ALIASES,
    gene_info.FORMAT,
    uniprot.LONG,
    uniprot.SELECTED,
    plain.FORMAT,
)
MOST_NAMES = 20_000_000


@dataclass
class Mapping:
    """One organism's records of a file, and how many rows each took."""

    records: pd.DataFrame
    rows: pd.Series
    tally: Tally


def read_mapping(given: Given, names: pd.Series, taxon: int, named: str | None = None) -> Mapping:
    """Read a mapping for a network with these names, and of this organism if it is known."""
    table = Table(given)
    tally = Tally("ids", table.source)
    read = choose(FORMATS, table, named, tally)
    parts = _of_organism(read(table), taxon, tally)
    if parts is None:
        parts = _of_organism(read(table), _best_organism(lambda: read(table), names, tally), tally)
    assert parts is not None
    rows = pd.concat([part.rows["record"] for part in parts]).value_counts(sort=False)
    return Mapping(joined(part.names for part in parts), rows, tally)


def _of_organism(parts: Iterable[Part], taxon: int, tally: Tally) -> list[Part] | None:
    """The parts, cut down to a taxon. None if it is absent, or not given and there are several."""
    kept, seen, read, size = [], set(), 0, 0
    for part in parts:
        organisms = part.rows["taxon"]
        seen.update(organisms.unique().tolist())
        read += len(organisms)
        if not taxon and len(seen - {0}) > 1:
            return None
        if taxon and not (wanted := organisms.isin([0, taxon])).all():
            part.rows = part.rows[wanted]
            part.names = part.names[part.names["record"].isin(part.rows["record"])]
        kept.append(part)
        if (size := size + len(part.names)) > MOST_NAMES:
            raise LimitError(
                f"{tally.source.name} has over {MOST_NAMES:,} names to keep, which is the limit."
            )
    if taxon and seen != {0} and taxon not in seen:
        return None
    tally.read = read
    tally.drop("another organism", read - sum(len(part.rows) for part in kept))
    return kept


def _best_organism(parts: Callable[[], Iterable[Part]], names: pd.Series, tally: Tally) -> int:
    """The organism whose records have the network's names."""
    wanted = pd.concat([names, bare(names)]).unique()
    counts: Counter[int] = Counter()
    for part in parts():
        hits = part.names[part.names["name"].isin(wanted) & (part.names["kind"] < Kind.SYNONYM)]
        rows = part.rows.drop_duplicates("record")
        counts.update(
            rows["taxon"][rows["record"].isin(hits["record"]) & (rows["taxon"] > 0)].tolist()
        )
    if not counts:
        raise _no_match(tally)
    taxon = taxa.majority(counts, tally.source, "Names of the network")
    tally.notes.append(f"organism: {taxa.describe(taxon)}")
    return taxon


def _no_match(tally: Tally) -> Exception:
    return tally.source.error(
        "none of its names matches a protein of the network. A mapping has to hold the "
        "network's own kind of identifier, or one that another mapping leads to."
    )


def extend(lexicon: Lexicon, mappings: Sequence[Mapping]) -> tuple[Lexicon, list[InputReport]]:
    """Add mappings, the best linked first, so that one can lead to another in any order."""
    left, reports = dict(enumerate(mappings)), {}
    while left:
        links = {at: lexicon.link(mapping.records) for at, mapping in left.items()}
        covered = {at: pairs["protein"].nunique() for at, pairs in links.items()}
        at = max(left, key=lambda at: (covered[at], left[at].tally.source.name))
        mapping = left.pop(at)
        if not covered[at]:
            raise _no_match(mapping.tally)
        outside = mapping.rows[~mapping.rows.index.isin(links[at]["record"])]
        mapping.tally.drop("not in the network", outside.sum())
        lexicon = lexicon.extended(mapping.records, links[at])
        reports[at] = mapping.tally.report(covered[at])
    return lexicon, [reports[at] for at in sorted(reports)]


def add_names(
    proteins: Sequence[str], names: Names | None, files: Sequence[Given]
) -> tuple[Names | None, list[InputReport]]:
    """A data set's names with those of more mappings. Its proteins stay as they are."""
    own = pd.Series(proteins, dtype="str")
    mappings = [read_mapping(file, own, 0) for file in files]
    lexicon, reports = extend(Lexicon.of(proteins, names), mappings)
    return lexicon.names(), reports
