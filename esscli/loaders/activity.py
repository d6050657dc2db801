"""Activity as it is given: flags of proteins, or the interactions of each time point."""

import io
import re
from pathlib import Path

import numpy as np
import pandas as pd

from esscli.core.dataset import Activity, Pairs, pair_keys, simple_edges
from esscli.core.errors import LimitError
from esscli.loaders.identifiers import Lexicon
from esscli.loaders.matching import account, match_rows, name_columns
from esscli.loaders.networks.edge_table import find_ends
from esscli.loaders.numbers import is_missing
from esscli.loaders.records import each
from esscli.loaders.source import Given, Source, open_sources
from esscli.loaders.table import Table
from esscli.loaders.tally import Tally
from esscli.loaders.truth import truth

MOST_TIME_POINTS = 1_000


def read_activity(given: Given, lexicon: Lexicon, edges: Pairs) -> tuple[Activity, Tally]:
    """Read a table of flags, rows of time and two proteins, or an edge list for each time point."""
    sources = sorted(open_sources(given), key=lambda source: _in_time_order(source.name))
    if len(sources) > 1:
        digests = "".join(source.sha256 for source in sources).encode()
        whole = Source(Path(str(given)).name, lambda: io.BytesIO(digests))
        tally = Tally("activity", whole, "edge lists")
        rows = pd.concat(_edge_list(source, time) for time, source in enumerate(sources, 1))
        activity = _from_pairs(rows, lexicon, edges, tally)
    else:
        table = Table(sources[0])
        if flags := _flag_columns(table):
            tally = Tally("activity", table.source, "flags")
            activity = _from_flags(table, flags, lexicon, edges, tally)
        else:
            tally = Tally("activity", table.source, "interactions by time")
            activity = _from_pairs(_timed_pairs(table), lexicon, edges, tally)
    return activity, tally


def _in_time_order(label: str) -> tuple[float, list[str | float]]:
    """Sorts 2 before 10, -5 before 0, and t2 before t10."""
    parts = re.split(r"(\d+(?:\.\d+)?)", label)
    number = float(label) if re.fullmatch(r"-?\d+(\.\d+)?", label) else np.inf
    return number, [float(part) if at % 2 else part for at, part in enumerate(parts)]


def _check_count(count: int, tally: Tally) -> None:
    if count > MOST_TIME_POINTS:
        raise LimitError(
            f"{tally.source.name} has {count:,} time points; the limit is {MOST_TIME_POINTS:,}."
        )


def _flag_columns(table: Table) -> list[int]:
    """The columns of flags, if most of those beside the names are."""
    names_last = table.is_numeric(0) and not table.is_numeric(table.width - 1)
    flags = [
        at
        for at in range(0 if names_last else 1, table.width)
        if 2 * sum(truth(value) is None for value in table.values(at)) < len(table.values(at))
        or (table.keys[at] and not table.values(at))
    ]
    if 2 * len(flags) < table.width - 1 or (table.width == 3 and len(flags) < 2):
        return []
    # A column of other numbers among them is a mistake to report, not one to pass over.
    return list(range(flags[0], flags[-1] + 1)) if flags else []


def _from_flags(
    table: Table, columns: list[int], lexicon: Lexicon, edges: Pairs, tally: Tally
) -> Activity:
    _check_count(len(columns), tally)
    names = name_columns(table, columns)
    rows = table.read([*names, *columns], strict=True)
    tally.read = len(rows)
    given = np.column_stack(
        [
            each(
                rows[at],
                lambda cell: {True: 1, False: 0, None: -1}[not is_missing(cell) and truth(cell)],
            )
            for at in columns
        ]
    )
    if (given < 0).any():
        row, column = np.argwhere(given < 0)[0]
        raise table.error(
            f"{rows[columns[column]].iloc[row][:60]!r} is not a flag. Write 1 or 0.",
            rows.index[row],
        )
    found = match_rows(rows[names], lexicon, tally)
    flags = np.zeros((len(lexicon.proteins), len(columns)), dtype=bool)
    np.logical_or.at(flags, found[found >= 0], given[found >= 0] == 1)
    labels = (table.header[at] if table.keys[at] else str(n) for n, at in enumerate(columns, 1))
    return Activity.induced(tuple(labels), flags, edges)


def _timed_pairs(table: Table) -> pd.DataFrame:
    numeric = [at for at in range(table.width) if table.is_numeric(at)]
    time = table.find("time.*|t|tp")
    if time is None and table.width == 3:
        time = numeric[0] if len(numeric) == 1 else 0
    if (
        time is None
        or table.width < 3
        or (len(numeric) == 2 and 0 not in numeric and not table.keys[time])
    ):
        raise table.error(
            "activity is a table of proteins by time points with flags of 1 and 0, or rows of a "
            "time point and two proteins."
        )
    rows = table.read([time, *find_ends(table, time)], strict=True).set_axis([0, 1, 2], axis=1)
    if len(untimed := rows.index[rows[0] == ""]):
        raise table.error("the row has no time point.", untimed[0])
    return rows


def _edge_list(source: Source, time: int) -> pd.DataFrame:
    table = Table(source)
    rows = table.read(find_ends(table)).set_axis([1, 2], axis=1)
    rows[0] = str(time)
    return rows


def _from_pairs(rows: pd.DataFrame, lexicon: Lexicon, edges: Pairs, tally: Tally) -> Activity:
    tally.read = len(rows)
    times = rows[0].str.replace(r"^(-?\d+)[.,]0*$", r"\1", regex=True)
    labels = sorted(times.unique().tolist(), key=lambda label: (_in_time_order(label), label))
    _check_count(len(labels), tally)
    first, second = lexicon.match(pd.concat([rows[1], rows[2]]), exclusive=False).reshape(2, -1)
    # A row is accounted for by whichever of its proteins is missing.
    account(
        rows[1].where(first < 0, rows[2].array), np.where(first < 0, first, second), lexicon, tally
    )
    ends = np.sort(np.column_stack([first, second]).astype(np.int64), axis=1)
    known = ends[:, 0] >= 0
    ends, when = ends[known], pd.Index(labels).get_indexer(times[known])
    kept = tally.sift(
        len(ends),
        {"not an interaction of the network": ~np.isin(pair_keys(ends), pair_keys(edges))},
    )
    if not kept.any():
        raise tally.source.error("none of its pairs is an interaction of the network.")
    subnetworks = tuple(simple_edges(*ends[kept & (when == at)].T) for at in range(len(labels)))
    tally.drop("repeats a pair", int(kept.sum()) - sum(map(len, subnetworks)))
    flags = np.zeros((len(lexicon.proteins), len(labels)), dtype=bool)
    flags[ends[kept].T, when[kept]] = True
    return Activity(tuple(labels), flags, subnetworks)
