"""OrthoFinder's orthogroups: a row for each group, and a list of genes for each species."""

import re

from esscli.loaders.formats import Format
from esscli.loaders.identifiers import Lexicon
from esscli.loaders.options import Options
from esscli.loaders.orthologs.found import Found, match_members, own_species
from esscli.loaders.table import Table
from esscli.loaders.tally import Tally

_NOT_SPECIES = ("", "og", "genetreeparentclade")


def recognises(table: Table) -> bool:
    return table.width > 1 and all(
        re.fullmatch(r"(N\d+\.H)?OG\d{5,}", row[0]) for row in table.sample
    )


def read(table: Table, lexicon: Lexicon, options: Options, tally: Tally) -> Found:
    if table.keys[-1] == "total":
        raise table.error(
            "this is OrthoFinder's table of gene counts, which names no genes. "
            "Give Orthogroups.tsv."
        )
    columns = [at for at in range(1, table.width) if table.keys[at] not in _NOT_SPECIES]
    if len({table.header[at] for at in columns}) < max(2, len(columns)):
        raise table.error("OrthoFinder's table needs its header, with each species named once.")
    rows = table.read([0, *columns])[columns]
    tally.read = len(rows)
    genes = {
        table.header[at]: rows[at][rows[at] != ""].str.split(", ").explode().astype("str")
        for at in columns
    }
    own = genes[own_species(genes, lexicon, options.species, tally)]
    found = match_members(own, lexicon, tally)
    others = (rows != "").sum(axis=1) - 1
    return Found(found[found >= 0], "", others[own.index[found >= 0]].to_numpy())


FORMAT = Format("orthofinder", recognises, read)
