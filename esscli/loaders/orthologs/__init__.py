"""Ortholog counts, one module for each format."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from esscli.core.dataset import Floats
from esscli.loaders.formats import choose
from esscli.loaders.identifiers import Lexicon
from esscli.loaders.options import Options
from esscli.loaders.orthologs import counts, inparanoid, orthofinder
from esscli.loaders.source import Given, open_sources
from esscli.loaders.table import Table
from esscli.loaders.tally import Tally

FORMATS = (orthofinder.FORMAT, inparanoid.SQLTABLE, inparanoid.TABLE, counts.FORMAT)


def read_orthologs(
    given: Sequence[Given], lexicon: Lexicon, options: Options
) -> tuple[Floats, list[Tally]]:
    """Each protein's count over the files, in which a named species counts once.

    A protein that is counted twice keeps the larger number.
    """
    tallies, frames, lists_zeros = [], [], False
    sources = [source for each in given for source in open_sources(each)]
    for source in sources:
        table, tally = Table(source, decimal=options.decimal), Tally("orthologs", source)
        read = choose(FORMATS, table, options.orthologs_format, tally)
        if len(sources) > 1 and read is counts.read:
            raise source.error("a table of counts cannot be added to other tables: give it alone.")
        found = read(table, lexicon, options, tally)
        frames.append(
            pd.DataFrame(
                {"protein": found.proteins, "species": found.species, "count": found.counts}
            )
        )
        tally.covered = frames[-1].dropna()["protein"].nunique()
        lists_zeros |= found.lists_zeros
        tallies.append(tally)
    rows = pd.concat(frames)
    totals = rows.groupby(["protein", "species"])["count"].max().groupby("protein").sum(min_count=1)
    values = np.full(len(lexicon.proteins), np.nan if lists_zeros else 0.0)
    values[totals.index] = totals
    tallies[-1].notes.append(
        "unlisted proteins are unknown, since the table lists zeros"
        if lists_zeros
        else "unlisted proteins have no ortholog"
    )
    return values, tallies
