"""Tables as TSV, CSV, JSON or xlsx."""

import io
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, TextIO

import pandas as pd
lazy import xlsxwriter

from esscli.core.atomic import replacing
from esscli.core.errors import LimitError

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_SHEET_ROWS = 1_048_575


def as_text(cell: Any) -> Any:
    """A cell that a flat table can hold: lists and maps become JSON."""
    nested = isinstance(cell, list | tuple | dict)
    return json.dumps(cell, default=str, ensure_ascii=False) if nested else cell


def _defused(cell: Any) -> Any:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell


def _flat(frame: pd.DataFrame) -> pd.DataFrame:
    return frame.apply(lambda column: column.map(as_text) if column.dtype == object else column)


def write_text(frame: pd.DataFrame, stream: TextIO, form: str) -> None:
    """Write every row at full precision, as `tsv`, `csv` or `json`.

    CSV is what spreadsheets open, so there text that would run as a formula gets an apostrophe.
    """
    if form == "json":
        rows = frame.astype(object).where(frame.notna(), None).to_dict("records")
        lines = (json.dumps(row, default=str, ensure_ascii=False) for row in rows)
        stream.write("[" + ",\n ".join(lines) + "]\n")
        return
    frame = _flat(frame)
    if form == "csv":
        frame = frame.astype(object).map(_defused).rename(columns=_defused)
    frame.to_csv(stream, sep="," if form == "csv" else "\t", index=False, lineterminator="\n")


def write_file(frame: pd.DataFrame, path: str | Path, form: str) -> None:
    """Save a table as `xlsx`, or in one of the forms of `write_text`."""
    if form == "xlsx":
        write_workbook({"table": frame}, path)
        return
    with replacing(path) as draft, draft.open("w", encoding="utf-8", newline="") as stream:
        write_text(frame, stream, form)


def write_workbook(sheets: Mapping[str, pd.DataFrame], path: str | Path) -> None:
    """Write an xlsx file in which text is never a formula, a number or a link."""
    for name, frame in sheets.items():
        if len(frame) > _SHEET_ROWS:
            raise LimitError(
                f"Sheet {name} would have {len(frame):,} rows, and xlsx holds {_SHEET_ROWS:,}. "
                "Write TSV instead."
            )
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True, "nan_inf_to_errors": True}) as book:
        for name, frame in sheets.items():
            sheet = book.add_worksheet(name)
            sheet.add_write_handler(str, lambda on, *cell: on.write_string(*cell))
            sheet.write_row(0, 0, frame.columns, book.add_format({"bold": True}))
            cells = _flat(frame).astype(object).where(frame.notna(), None)
            for row, values in enumerate(cells.itertuples(index=False), start=1):
                sheet.write_row(row, 0, values)
            sheet.freeze_panes(1, 0)
    with replacing(path) as draft:
        draft.write_bytes(content.getbuffer())
