"""Cytoscape's simple interaction format: a node, an edge type, and any number of targets."""

import re

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from esscli.loaders.blocks import Block, ahead
from esscli.loaders.cells import Parser, has_empty, is_plain, stripped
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


def _has_tab(table: Table) -> bool:
    """Whether a tab is among the data. Most files without one show that undecoded, and sooner."""
    with table.source.binary() as stream:
        anywhere = any(b"\t" in data for data in iter(lambda: stream.read(1 << 18), b""))
    return anywhere and any(block.has("\t") for block in table.blocks())


def read(table: Table, into: Collector) -> None:
    """Each target of a line counts as a row, and so does a lone node."""
    separator = table.separator
    if separator not in ",;":
        separator = "\t" if _has_tab(table) else " "
    parser = Parser(table.source, separator, quoted=False)

    def parse(block: Block) -> tuple[list[pa.Array], int]:
        triples = _one_target_each(block, parser)
        return (triples, 0) if triples else _any_targets(block, parser)

    for triples, lone in ahead(parse, table.blocks()):
        nodes, types, targets = (pd.Series(column, dtype="str") for column in triples)
        into.sift(lone, {"no partner": True})
        kept = into.sift(len(types), {}, not_physical(types))
        into.add(kept, nodes, targets)
    into.settle()


def _one_target_each(block: Block, parser: Parser) -> list[pa.Array] | None:
    """Quickly, the three columns of a block whose lines all have three plain cells."""
    columns = None if block.has('#"') else parser.regular(block, 3, [0, 1, 2], None)
    if columns is None or (parser.separator == " " and not all(map(is_plain, columns))):
        return None
    columns = [stripped(column) for column in columns]
    return None if any(map(has_empty, columns)) else columns


def _any_targets(block: Block, parser: Parser) -> tuple[list[pa.Array], int]:
    """The node and the edge type beside each target, and the number of lone nodes."""
    text = pa.array([block.data], pa.large_string())
    lines = pc.utf8_trim_whitespace(pc.split_pattern(text, "\n").flatten())
    split = (
        pc.utf8_split_whitespace(lines)
        if parser.separator == " "
        else pc.split_pattern(lines, parser.separator)
    )
    cells = pc.utf8_trim(pc.utf8_trim_whitespace(split.flatten()), '"')
    line = np.asarray(pc.list_parent_indices(split))
    filled = (np.asarray(pc.binary_length(cells)) > 0) & ~np.asarray(pc.starts_with(lines, "#"))[
        line
    ]
    cells, line = cells.filter(filled), line[filled]
    starts = np.flatnonzero(np.diff(line, prepend=-1))
    sizes = np.diff(starts, append=len(line))
    if (sizes == 2).any():
        number = block.first + int(line[starts[sizes == 2][0]])
        raise parser.source.error("there is a node and an edge type, but no target.", number)
    origins = np.repeat(starts, sizes)
    targets = np.flatnonzero(np.arange(len(line)) - origins >= 2)
    places = origins[targets], origins[targets] + 1, targets
    return [cells.take(at) for at in places], int((sizes == 1).sum())


FORMAT = Format("sif", recognises, read)
