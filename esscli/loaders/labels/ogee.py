"""OGEE's gene essentiality table, which holds many screens of many organisms."""

import numpy as np

from esscli.loaders import taxa
from esscli.loaders.formats import Format, require
from esscli.loaders.labels.calls import Calls, Job
from esscli.loaders.matching import account, fall_back
from esscli.loaders.records import each
from esscli.loaders.table import Table

_COLUMNS = ("datasets?(id)?", "tax(a|on)?id", "locus", "essentiality|essential")
# Every other call is conditional, undecided, or one study's own term.
_CALLS = {"E": 1.0, "ES": 1.0, "NE": 0.0}


def recognises(table: Table) -> bool:
    return all(table.find(pattern) is not None for pattern in _COLUMNS)


def read(job: Job) -> Calls:
    screen, taxon, locus, call = require(job.table, *_COLUMNS)
    symbol = job.table.find("gene|symbols?") or locus
    rows = job.table.read([screen, taxon, locus, symbol, call], literal=True)
    job.tally.read = len(rows)
    screens = rows.drop_duplicates(screen)
    organisms = dict(
        zip(screens[screen], each(screens[taxon], taxa.organism).tolist(), strict=True)
    )
    symbols = rows[symbol].replace("NULL", "")
    chosen = job.choose_screen(
        rows[screen],
        rows[locus].where(job.lexicon.match(rows[locus]) >= 0, symbols),
        [name for name, organism in organisms.items() if organism == job.taxon],
        {name: f", taxon {taxa.describe(organism)}" for name, organism in organisms.items()},
    )
    rows = rows[chosen]
    found = fall_back(job.lexicon.match(rows[locus]), job.lexicon.match(symbols[chosen]))
    account(rows[locus], found, job.lexicon, job.tally)
    return Calls(found, each(rows[call], lambda cell: _CALLS.get(cell.upper(), np.nan)))


FORMAT = Format("ogee", recognises, read)
