"""A network's tables as GraphML, a column at a time: networkx needs gigabytes for a large one."""

import re
from pathlib import Path
from typing import Any, TextIO
from xml.sax.saxutils import escape

import pandas as pd
import pyarrow as pa

from esscli.core import progress
from esscli.core.atomic import replacing
from esscli.report.tables import as_text

_TYPES = {"b": "boolean", "i": "long", "f": "double"}
_ENDS = {"node": {"protein": "id"}, "edge": {"protein_a": "source", "protein_b": "target"}}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_ENTITIES = {'"': "&quot;", "\t": "&#9;", "\n": "&#10;", "\r": "&#13;"}
_CELLS_AT_ONCE = 500_000


def _escaped(cell: Any) -> str:
    return escape(_NOT_IN_XML.sub(" ", str(as_text(cell))), _ENTITIES)


def _texts(column: pd.Series) -> pd.Series:
    """A column as XML text, missing where it is missing."""
    if column.dtype.kind in _TYPES:
        return pd.Series(pa.array(column).cast(pa.string()), dtype="str")
    if column.dtype == object:
        column = column.map(lambda cell: tuple(cell) if isinstance(cell, list) else cell)
    codes, distinct = column.factorize()
    return pd.Series(pd.array(list(map(_escaped, distinct)), "str").take(codes, allow_fill=True))


def _write_elements(file: TextIO, tag: str, frame: pd.DataFrame, keys: dict[str, str]) -> None:
    rows = max(1, _CELLS_AT_ONCE // frame.shape[1])
    with progress.step(f"Writing GraphML {tag}s", len(frame)) as advance:
        for start in range(0, len(frame), rows):
            chunk = frame.iloc[start : start + rows]
            lines: Any = f"<{tag}"
            for name, attribute in _ENDS[tag].items():
                lines += f' {attribute}="' + _texts(chunk[name]) + '"'
            lines += ">"
            for name, key in keys.items():
                lines += (f'<data key="{key}">' + _texts(chunk[name]) + "</data>").fillna("")
            file.writelines((lines + f"</{tag}>\n").tolist())
            advance(len(chunk))


def write_graphml(
    proteins: pd.DataFrame, interactions: pd.DataFrame, name: str, path: str | Path
) -> None:
    """Write GraphML with one type a column. It has no lists, so they become JSON text."""
    frames = {"node": proteins, "edge": interactions}
    keys: dict[str, dict[str, str]] = {tag: {} for tag in frames}
    with replacing(path) as draft, draft.open("w", encoding="utf-8") as file:
        file.write(
            '<?xml version="1.0" encoding="utf-8"?>\n'
            '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
            '<key id="name" for="graph" attr.name="name" attr.type="string"/>\n'
        )
        for tag, frame in frames.items():
            for at, (label, column) in enumerate(frame.drop(columns=list(_ENDS[tag])).items()):
                key = keys[tag][label] = f"{tag[0]}{at}"
                kind = _TYPES.get(column.dtype.kind, "string")
                about = f'attr.name="{_escaped(label)}" attr.type="{kind}"'
                file.write(f'<key id="{key}" for="{tag}" {about}/>\n')
        file.write(f'<graph edgedefault="undirected">\n<data key="name">{_escaped(name)}</data>\n')
        for tag, frame in frames.items():
            _write_elements(file, tag, frame, keys[tag])
        file.write("</graph>\n</graphml>\n")
