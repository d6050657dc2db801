"""Cytoscape's simple interaction format: a node, an edge type, and any number of targets."""

import re

import numpy as np
import pandas as pd
import pyarrow.compute as pc

from esscli.loaders.formats import Format
from esscli.loaders.layout import shape
from esscli.loaders.networks.collector import Collector
from esscli.loaders.networks.edge_types import KNOWN, not_physical
from esscli.loaders.table import Table


def recognises(table: Table) -> bool:
    rows = [row for row in table.sample if len(row) > 2 and row[2]]
    if table.header or not rows:
        return False
    types = {row[1] for row in rows}
    nodes = {name for row in rows for name in (row[0], row[2])}
    if sum(bool(re.fullmatch(KNOWN, row[1].lower())) for row in rows) * 2 > len(rows):
        return True
    unlike = set(map(shape, types)).isdisjoint(map(shape, nodes)) and len(types) < len(rows) / 3
    named = re.search(r"\.sif\b", table.name, re.IGNORECASE) and types.isdisjoint(nodes)
    return (
        bool(unlike or named)
        and table.is_numeric(0) == table.is_numeric(2)
        and not table.is_numeric(1)
    )


def read(table: Table, into: Collector) -> None:
    """Each target of a line counts as a row, and so does a lone node."""
    separator = table.separator
    if separator not in ",;":
        separator = "\t" if any("\t" in block for *_, block in table.blocks()) else " "
    for first, _, block in table.blocks():
        lines = pc.utf8_trim_whitespace(pc.split_pattern([block], "\n").flatten())
        split = (
            pc.utf8_split_whitespace(lines)
            if separator == " "
            else pc.split_pattern(lines, separator)
        )
        cells = pd.Series(pc.utf8_trim_whitespace(split.flatten()), dtype="str").str.strip('"')
        filled = (cells != "").to_numpy() & ~pc.starts_with(lines, "#").take(
            pc.list_parent_indices(split)
        ).to_numpy(zero_copy_only=False)
        cells, line = cells[filled], pc.list_parent_indices(split).to_numpy()[filled]
        starts = np.flatnonzero(np.diff(line, prepend=-1))
        sizes = np.diff(starts, append=len(line))
        if (sizes == 2).any():
            number = first + int(line[starts[sizes == 2][0]])
            raise table.error("there is a node and an edge type, but no target.", number)
        into.sift(int((sizes == 1).sum()), {"no partner": True})
        origins = np.repeat(starts, sizes)
        targets = np.flatnonzero(np.arange(len(line)) - origins >= 2)
        kept = targets[into.sift(len(targets), {}, not_physical(cells.iloc[origins[targets] + 1]))]
        into.add(cells.iloc[origins[kept]], cells.iloc[kept])
    into.settle()


FORMAT = Format("sif", recognises, read)
