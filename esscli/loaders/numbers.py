"""Numbers as spreadsheets and statistics programs write them."""

import re
from typing import Literal

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from esscli.core.dataset import Floats
from esscli.loaders.source import Source

Decimal = Literal["auto", "point", "comma"]

_MISSING = ("", "-", "--", "---", ".", "?", "na", "n/a", "nan", "nd", "null", "none", "<na>")
SPREADSHEET_ERRORS = ("#N/A", "#NAME?", "#REF!", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!")
_BLANKS = frozenset((*_MISSING, *map(str.lower, SPREADSHEET_ERRORS)))
_GLANCE = 100
_PLAIN = r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?"
_ANY = re.compile(r"[-+−]?[.,]?\d([\d.,]|['\s]\d{3})*([eE][-+−]?\d+)?")


def is_missing(cell: str) -> bool:
    """Whether a cell that should hold a value says that there is none. Never asked of a name."""
    return cell.lower() in _BLANKS


def is_number(cell: str) -> bool:
    return _ANY.fullmatch(cell) is not None


def parse_numbers(cells: pd.DataFrame, source: Source, decimal: Decimal = "auto") -> Floats:
    """The values of text cells indexed by line, with NaN for each missing one.

    The decimal mark is whichever the cells show it to be. Where `1,234` could be read both ways
    and nothing settles it, `decimal` must.
    """
    if cells.empty:
        return np.empty(cells.shape)
    text = pd.concat([column for _, column in cells.items()])
    # A cast that fails still goes through every cell, so the first few are tried alone.
    head = text.iloc[:_GLANCE]
    if decimal == "auto" and _simple(head, decimal) is None and _shows_decimal_comma(head):
        decimal = "comma"
    values = None if _simple(head, decimal) is None else _simple(text, decimal)
    if values is None:
        given = text.mask(text.str.lower().isin(_BLANKS))
        values = _simple(given, decimal)
    if values is None:
        values = pc.cast(pa.array(_plain(given, source, decimal)), pa.float64())
    numbers = values.to_numpy(zero_copy_only=False)
    if (infinite := np.isinf(numbers)).any():
        _refuse(text[infinite], source, "is not a finite number. Correct it or leave it empty.")
    return numbers.reshape(cells.shape[::-1]).T.copy()


def _simple(text: pd.Series, decimal: Decimal) -> pa.Array | None:
    """Quickly, the values of cells that are all numbers with no mark but the decimal one."""
    cells = pa.array(text)
    if decimal == "comma":
        if pc.any(pc.match_substring(cells, ".")).as_py():
            return None
        cells = pc.replace_substring(cells, ",", ".")
    try:
        return pc.cast(cells, pa.float64())
    except pa.ArrowInvalid:
        return None


def _plain(given: pd.Series, source: Source, decimal: Decimal) -> pd.Series:
    """The cells in the form that a program reads."""
    plain = given.str.replace("−", "-").str.replace(
        "(\\d)[ '\u00a0\u202f](\\d{3})", r"\1\2", regex=True
    )
    decimal = _decimal(plain, source) if decimal == "auto" else decimal
    mark, group = (",", ".") if decimal == "comma" else (".", ",")
    grouped = plain.str.fullmatch(rf"[-+]?[1-9]\d{{0,2}}(\{group}\d{{3}})+(\{mark}\d*)?")
    stray = plain.str.contains(group, regex=False) & ~grouped
    plain = plain.str.replace(group, "").str.replace(mark, ".")
    wrong = given.notna() & (stray | ~plain.str.fullmatch(_PLAIN))
    _refuse(given[wrong.to_numpy()], source, "is not a number. Correct it or leave it empty.")
    return plain


def _with_comma(text: pd.Series) -> pd.Series:
    return text[text.str.fullmatch(r"[-+]?[\d.]*,[\d,.]*([eE][-+]?\d+)?").to_numpy()]


def _shows_decimal_comma(text: pd.Series) -> bool:
    """Whether any number has a comma that cannot be a thousands separator."""
    return not _with_comma(text).str.fullmatch(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?").all()


def _decimal(text: pd.Series, source: Source) -> Decimal:
    if _shows_decimal_comma(text):
        return "comma"
    commas = _with_comma(text)
    if len(commas) and not text.str.contains(r"\.|,.*,").any():
        _refuse(
            commas,
            source,
            "may have a decimal comma or a thousands separator. "
            "Say which mark is the decimal one: --decimal comma or --decimal point.",
        )
    return "point"


def _refuse(wrong: pd.Series, source: Source, cause: str) -> None:
    if len(wrong):
        first = int(np.argmin(wrong.index))
        raise source.error(f"{wrong.iloc[first][:60]!r} {cause}", wrong.index[first])
