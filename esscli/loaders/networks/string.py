"""STRING's links files: physical or functional; plain, detailed or full."""

import re

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from esscli.loaders import taxa
from esscli.loaders.formats import Format, require
from esscli.loaders.networks.collector import Collector
from esscli.loaders.records import each
from esscli.loaders.table import Table

DEFAULT_CUT_OFF = 700
_TAXON = re.compile(r"^\d+\.")
_DIRECT_EVIDENCE = re.compile("(experimental|experiments|database)(transferred)?")


def recognises(table: Table) -> bool:
    prefixed = all(re.match(r"\d+\.\S*\D", cell) for row in table.sample[:5] for cell in row[:2])
    if table.header:
        named = table.keys[:2] == ["protein1", "protein2"] and "combinedscore" in table.keys
        return named and (
            prefixed
            or any(
                len(v) == 3 and v.isdigit() for v in table.values(table.keys.index("combinedscore"))
            )
        )
    return prefixed and table.width == 3 and all(map(str.isdecimal, table.values(2)))


def organisms_of(ids: pd.Series) -> np.ndarray:
    """The organisms of ids such as `4932.YAL001C`."""
    # Nearly every chunk lies within one organism.
    first = _TAXON.match(ids.iloc[0])
    if first and pc.all(pc.starts_with(pa.array(ids), first[0])).as_py():
        return np.full(len(ids), taxa.organism(first[0][:-1]), np.int32)
    prefixes = pc.list_element(pc.split_pattern(pa.array(ids), ".", max_splits=1), 0)
    organisms = each(pd.Series(prefixes, dtype="str"), taxa.organism).astype(np.int32)
    return organisms * ids.str.contains(".", regex=False).to_numpy()


def without_taxon(ids: pd.Series) -> pd.Series:
    return ids.str.replace(_TAXON.pattern, "", n=1, regex=True)


def read(table: Table, into: Collector) -> None:
    score = require(table, "combinedscore")[0] if table.header else table.width - 1
    functional = "coexpression" in table.keys
    direct = [
        at for at, name in enumerate(table.keys) if functional and _DIRECT_EVIDENCE.fullmatch(name)
    ]
    given = into.options.min_score
    cut_off = DEFAULT_CUT_OFF if given is None else given
    into.min_score = cut_off / 1000 if cut_off > 1 else cut_off
    into.tally.notes.append(
        f"combined score of at least {into.min_score * 1000:g} of 1000"
        + (" (the default: change it with --min-score)" if given is None else "")
    )
    if functional or re.search(r"protein\.links", table.name):
        into.tally.notes.append(
            "these are functional links, whose scores count co-expression and text mining: "
            "prefer STRING's physical links file"
        )
    for rows in table.chunks([0, 1, score, *direct], literal=True):
        confidence = table.numbers(rows[[score]])[:, 0] / 1000
        sides = organisms_of(rows[0]), organisms_of(rows[1])
        reasons = {}
        if direct:
            evidence = (table.numbers(rows[direct]) > 0).any(axis=1)
            reasons["no experimental or database evidence"] = ~evidence
        kept = into.sift(len(rows), {}, reasons, sides, confidence)
        into.add(kept, rows[0], rows[1], confidence, sides[0])
    into.settle(without_taxon)


FORMAT = Format("string", recognises, read)
