"""InParanoid's results for a pair of species: the sqltable and the table.

A species counts for a protein that is a seed ortholog, not merely an in-paralog of one.
"""

import re

from esscli.loaders.formats import Format
from esscli.loaders.identifiers import Lexicon
from esscli.loaders.matching import account
from esscli.loaders.options import Options
from esscli.loaders.orthologs.found import Found, match_members, own_species
from esscli.loaders.table import Table
from esscli.loaders.tally import Tally

_CLUSTER, _BITS, _SPECIES, _SCORE, _GENE = range(5)
_MEMBER = re.compile(r"(\S+) +(\d+(?:\.\d+)?)(?: +|$)")


def is_sqltable(table: Table) -> bool:
    return (
        table.width in (5, 6)
        and all(table.is_numeric(at) for at in (_CLUSTER, _BITS, _SCORE))
        and not table.is_numeric(_SPECIES)
        and 1 < len(set(table.values(_SPECIES))) <= max(2, len(table.sample) / 2 + 1)
        and all(re.fullmatch(r"0([.,]\d*)?|1([.,]0*)?", value) for value in table.values(_SCORE))
    )


def read_sqltable(table: Table, lexicon: Lexicon, options: Options, tally: Tally) -> Found:
    rows = table.read(range(5))
    tally.read = len(rows)
    seed = table.numbers(rows[[_SCORE]].replace(",", ".", regex=True))[:, 0] >= 1
    genes = {species: of[_GENE] for species, of in rows.groupby(_SPECIES)}
    own = (rows[_SPECIES] == own_species(genes, lexicon, options.species, tally)).to_numpy()
    cluster = rows[_CLUSTER] + " " + rows[_BITS]
    if len(genes) > 2:
        # Several files joined into one each number their clusters from 1, so a cluster is
        # a run of rows with one number and two species.
        cluster = (cluster != cluster.shift()).cumsum()
        turns = (
            (rows[_SPECIES] != rows[_SPECIES].groupby(cluster).shift()).groupby(cluster).cumsum()
        )
        cluster = cluster * len(rows) + (turns - 1) // 2
    other = rows[_SPECIES][~own].groupby(cluster[~own]).min().reindex(cluster)
    kept = tally.sift(
        len(rows), {"another species": ~own, "in-paralog": ~seed, "no partner": other.isna()}
    )
    found = lexicon.match(rows[_GENE][kept])
    account(rows[_GENE][kept], found, lexicon, tally)
    return Found(found[found >= 0], other[kept].to_numpy()[found >= 0], 1)


def is_table(table: Table) -> bool:
    return (
        table.width == 4
        and table.is_numeric(1)
        and all(
            "." in row[at] and not _MEMBER.sub("", row[at]) for row in table.sample for at in (2, 3)
        )
    )


def read_table(table: Table, lexicon: Lexicon, options: Options, tally: Tally) -> Found:
    rows = table.read([2, 3])
    tally.read = len(rows)
    # Only the file's name says what the species are: table.Hs-Sc.
    pair = re.search(r"table\.([^-]+)-([^-]+?)(\.gz)?$", table.name)
    sides = (
        pair.groups()[:2] if pair and pair[1] != pair[2] else (f"{table.name} A", f"{table.name} B")
    )
    seeds = {
        side: rows[at]
        .map(lambda cell: [gene for gene, score in _MEMBER.findall(cell) if float(score) >= 1])
        .explode()
        .dropna()
        .astype("str")
        for side, at in zip(sides, (2, 3), strict=True)
    }
    own = own_species(seeds, lexicon, options.species, tally)
    found = match_members(seeds[own], lexicon, tally)
    return Found(found[found >= 0], sides[1 - sides.index(own)], 1)


SQLTABLE = Format("inparanoid-sqltable", is_sqltable, read_sqltable)
TABLE = Format("inparanoid-table", is_table, read_table)
