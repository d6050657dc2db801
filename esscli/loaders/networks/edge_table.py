"""A network as an ordinary table: a row for each interaction."""

import re
from itertools import combinations
from statistics import fmean

import pandas as pd
import pyarrow as pa

from esscli.loaders import taxa
from esscli.loaders.cells import has_empty
from esscli.loaders.formats import Format
from esscli.loaders.layout import shape
from esscli.loaders.matching import is_counter
from esscli.loaders.networks.collector import Collector
from esscli.loaders.networks.edge_types import not_physical
from esscli.loaders.options import listed
from esscli.loaders.records import each
from esscli.loaders.table import Table

_ENDS = (("source", "target"), ("from", "to"), ("bait", "prey"))
_NAMING = re.compile(r"protein|gene|interactor|node|partner|participant|symbol|name|orf|uniprot|id")
_NOT_NAMING = re.compile(r"tax|organism|species|type|score|role|annotation|synonym|descr|evidence")
_CONFIDENCE = ("confidence(score)?", "combinedscore", "(mi)?score", "weight", "probability")
_TYPE = ("experimentalsystemtype", "(interaction|edge)type", "interaction|relation", "type")


def _named_ends(table: Table) -> tuple[int, int] | None:
    """The first two columns whose names are a pair, such as gene1 and gene2."""
    usable = [at for at, name in enumerate(table.keys[:100]) if not _NOT_NAMING.search(name)]
    for i, j in combinations(usable, 2):
        low, high = sorted((table.keys[i], table.keys[j]))
        differences = [a + b for a, b in zip(low, high, strict=False) if a != b]
        twins = len(low) == len(high) and differences in (["ab"], ["12"]) and _NAMING.search(low)
        if twins or any(a in low and low.replace(a, b) == high for a, b in _ENDS):
            return i, j
    return None


def _alike(table: Table, i: int, j: int) -> bool:
    """Whether two columns hold names of one kind, and not two names of one protein."""
    first, second = table.values(i), table.values(j)
    return (
        not set(map(shape, first)).isdisjoint(map(shape, second))
        and abs(fmean(map(len, first)) - fmean(map(len, second))) <= 2
        and sum(row[i] == row[j] for row in table.sample) <= max(3, len(table.sample) / 3)
    )


def find_ends(table: Table, taken: int | None = None) -> tuple[int, int]:
    """The two columns that name the interacting proteins."""
    if named := _named_ends(table):
        return named
    if table.width > 2 and len(table.sample) > 1 and set(table.values(0)) <= set(table.header):
        raise table.error("it is an adjacency matrix. Give a table with a row for each pair.")
    free = [at for at in range(min(table.width, 30)) if at != taken]
    words = [at for at in free if not table.is_numeric(at) and any(row[at] for row in table.sample)]
    if len(words) == 2 and not all(map(table.is_numeric, free[:2])):
        return words[0], words[1]
    whole = [
        at for at in free if all(map(str.isdecimal, table.values(at))) and not is_counter(table, at)
    ]
    candidates = [at for at in sorted({*words, *whole}) if table.values(at)]
    if len(free) == 2 and table.is_numeric(free[0]) == table.is_numeric(free[1]):
        return free[0], free[1]
    for i, j in sorted(combinations(candidates[:6], 2), key=lambda pair: pair[::-1]):
        # Numbers that follow a single column of names are measurements.
        if _alike(table, i, j) and (i in words or i == candidates[0]):
            return i, j
    if table.width < 2:
        raise table.error("it has one column, and a network needs two proteins in each row.")
    raise table.error(
        "it is not clear which two columns name the proteins. Give them with --ppi-columns: "
        f"it has {table.describe(range(table.width))}."
    )


def _columns(table: Table, wanted: list[str | int]) -> tuple[int, int, int | None]:
    if wanted:
        chosen = [table.column(column) for column in wanted]
        if len(set(chosen)) != len(chosen) or len(chosen) not in (2, 3):
            raise table.error("--ppi-columns takes two protein columns, then perhaps a confidence.")
        if len(chosen) == 3:
            return chosen[0], chosen[1], chosen[2]
    first, second = chosen if wanted else find_ends(table)
    others = [at for at in range(table.width) if at not in (first, second)]
    numeric = [at for at in others if table.is_numeric(at) and not is_counter(table, at)]
    score = table.find(*_CONFIDENCE)
    if score not in numeric:
        score = numeric[0] if len(numeric) == 1 and not table.header else None
    return first, second, score


def read(table: Table, into: Collector) -> None:
    first, second, score = _columns(table, listed(into.options.ppi_columns))
    kind = table.find(*_TYPE)
    organisms = [at for at, name in enumerate(table.keys) if re.search("taxon|taxid", name)][:2]
    if table.width > 2:
        used = table.describe([at for at in (first, second, score) if at is not None])
        into.tally.notes.append(f"columns used: {used}")
    columns = [at for at in (first, second, score, kind, *organisms) if at is not None]
    # A name may hold a comma or a space, and only the count of cells shows it.
    for rows in table.chunks(columns, strict=table.separator in ", "):
        if has_empty(pa.array(rows[second])):
            _check_split(rows[first][rows[second] == ""], table)
        confidence = None if score is None else table.numbers(rows[[score]])[:, 0]
        reasons = {} if kind is None else not_physical(rows[kind])
        sides = [each(rows[at], taxa.organism) for at in organisms]
        pair = (sides[0], sides[-1]) if sides else None
        kept = into.sift(len(rows), {}, reasons, pair, confidence)
        into.add(kept, rows[first], rows[second], confidence, sides[0] if sides else None)
    into.settle()


def _check_split(lone: pd.Series, table: Table) -> None:
    joined = lone[lone.str.fullmatch(r"[^\s,;]+[\s,;]+[^\s,;]{3,}(\s+\S+)?")]
    if len(joined):
        raise table.error(
            f"{joined.iloc[0][:60]!r} is not separated as the other rows are.", joined.index[0]
        )


FORMAT = Format("table", lambda table: True, read)
