"""What every reader of orthologs gives, and the choice of the network's own species."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from esscli.loaders.identifiers import Lexicon, Positions
from esscli.loaders.layout import key
from esscli.loaders.matching import account, no_match
from esscli.loaders.tally import Tally


@dataclass(frozen=True)
class Found:
    """Counts for proteins, each towards a named species or towards none.

    Attributes:
        lists_zeros: The source names genes with no ortholog, so it says nothing of the others.
    """

    proteins: Positions
    species: ArrayLike
    counts: ArrayLike
    lists_zeros: bool = False


def own_species(
    genes: Mapping[str, pd.Series], lexicon: Lexicon, wanted: str | None, tally: Tally
) -> str:
    """The species that the user names, or else the one whose genes are clearly the network's."""
    if wanted is not None:
        named = [name for name in genes if key(name) == key(wanted)]
        named = named or [name for name in genes if key(wanted) in key(name)]
        if len(named) != 1:
            raise tally.source.error(f"--species is one of {', '.join(genes)}, not {wanted!r}.")
        return named[0]
    matches = {name: lexicon.match(names) for name, names in genes.items()}
    covered = {name: len(np.unique(found[found >= 0])) for name, found in matches.items()}
    best = max(covered, key=covered.__getitem__)
    if not covered[best]:
        raise no_match(pd.concat([names.head(1) for names in genes.values()]), lexicon, tally)
    rivals = [name for name in genes if covered[name] > covered[best] / 2]
    if len(rivals) > 1:
        raise tally.source.error(
            f"the genes of {' and of '.join(rivals)} match the network. "
            "Name its own with --species."
        )
    tally.notes.append(f"the network's species: {best}")
    return best


def match_members(genes: pd.Series, lexicon: Lexicon, tally: Tally) -> Positions:
    """The proteins of genes indexed by line, where a row is kept if any of its genes is one."""
    found = lexicon.match(genes)
    members = Tally(tally.input, tally.source, unmapped=tally.unmapped)
    account(genes, found, lexicon, members)
    tally.drop("no protein of the network", tally.read - genes.index[found >= 0].nunique())
    return found
