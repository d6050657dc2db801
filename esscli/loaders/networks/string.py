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


def split_ids(ids: pd.Series) -> tuple[np.ndarray, pd.Series]:
    """The organisms and the bare names of ids such as `4932.YAL001C`."""
    # Nearly every chunk lies within one organism.
    first = re.match(r"(\d+)\.", ids.iloc[0])
    if first and ids.str.startswith(first[0]).all():
        bare = pc.binary_replace_slice(pa.array(ids), 0, len(first[0].encode()), "")
        return np.full(len(ids), taxa.organism(first[1]), np.int32), pd.Series(bare, dtype="str")
    codes, distinct = ids.factorize()
    whole = pd.Series(distinct)
    prefixed = whole.str.match(r"\d+\.").to_numpy()
    parts = pc.split_pattern(pa.array(whole.where(prefixed, "." + whole)), ".", max_splits=1)
    prefixes, names = (pd.Series(pc.list_element(parts, at), dtype="str") for at in (0, 1))
    return each(prefixes, taxa.organism).astype(np.int32)[codes], names.iloc[codes]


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
        organisms, names = split_ids(pd.concat([rows[0], rows[1]]))
        sides = organisms[: len(rows)], organisms[len(rows) :]
        indirect = ~(table.numbers(rows[direct]) > 0).any(axis=1) & bool(direct)
        reasons = {"no experimental or database evidence": indirect}
        kept = into.sift(len(rows), {}, reasons, sides, confidence)
        first, second = names.iloc[: len(rows)], names.iloc[len(rows) :]
        into.add(first[kept], second[kept], confidence[kept], sides[0][kept])
    into.settle()


FORMAT = Format("string", recognises, read)
