"""Where an input's text comes from: a file, a member of an archive, a sheet or a DataFrame."""

import bz2
import csv
import gzip
import hashlib
import io
import lzma
import re
import threading
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial
from os import PathLike
from pathlib import Path
from typing import IO, Any

import pandas as pd
import pyarrow as pa
import pyarrow.csv
lazy from python_calamine import CalamineError, CalamineWorkbook

from esscli.core.errors import InputError

PART = "::"

_COMPRESSIONS: dict[bytes, Callable[..., Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh91AY&SY": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
_DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, NotImplementedError)
_NOTES = re.compile(f"{PART}(read ?me|notes?|about|info|legend|contents)$", re.IGNORECASE)
_LITTER = re.compile(r"(^|/)(__MACOSX/|\.|readme[^/]*$|licen[cs]e[^/]*$)|/$", re.IGNORECASE)


@dataclass(frozen=True)
class Source:
    """Bytes that can be read any number of times.

    Attributes:
        name: What messages and reports call it; never a folder.
        raw: Opens the bytes as they are stored.
        header: Whether the first row names the columns; None if only the content can tell.
    """

    name: str
    raw: Callable[[], IO[bytes]]
    header: bool | None = None

    @contextmanager
    def binary(self) -> Iterator[IO[bytes]]:
        """The bytes, decompressed."""
        with _reading(self.name), self.raw() as stored:
            start = stored.read(10)
            stored.seek(0)
            unpack = [opener for magic, opener in _COMPRESSIONS.items() if start.startswith(magic)]
            yield unpack[0](stored) if unpack else stored

    @contextmanager
    def text(self) -> Iterator[IO[str]]:
        """The text, with every kind of line end read as a line feed."""
        with (
            self.binary() as stream,
            io.TextIOWrapper(stream, encoding="utf-8-sig", errors="replace") as text,
        ):
            yield text

    @cached_property
    def sha256(self) -> str:
        with _reading(self.name), self.raw() as stored:
            return hashlib.file_digest(stored, "sha256").hexdigest()  # type: ignore[call-overload]

    @contextmanager
    def hashing(self) -> Iterator[None]:
        """Work out `sha256` meanwhile. An error does not wait for it."""

        def work() -> None:
            with suppress(InputError):
                _ = self.sha256

        thread = threading.Thread(target=work, daemon=True)
        thread.start()
        yield
        thread.join()

    def called(self, name: str) -> Source:
        return replace(self, name=name)

    def error(self, cause: str, line: int | None = None) -> InputError:
        """An error that names this input, and the line if there is one."""
        return InputError(f"{self.name}{'' if line is None else f', line {line}'}: {cause}")


type Given = str | PathLike[str] | pd.DataFrame | pd.Series | Source


@contextmanager
def _reading(name: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        cause = getattr(error, "strerror", None) or f"it is damaged or cut short ({error})"
        raise InputError(f"Cannot read {name}: {cause}.") from error


def open_source(given: Given) -> Source:
    """The one table that `given` holds. `FILE::PART` picks a sheet or a member of an archive."""
    first, *others = open_sources(given)
    if others:
        names = [source.name.rpartition(PART)[2] for source in (first, *others)]
        raise InputError(
            f"{Path(str(given)).name} has {len(names)} parts: {', '.join(names[:20])}. "
            f"Name one, as in '{given}{PART if PART in first.name else '/'}{names[0]}'."
        )
    return first


def open_sources(given: Given) -> list[Source]:
    """Every table that a file, workbook, archive or folder holds; at least one."""
    if isinstance(given, Source):
        return [given]
    if isinstance(given, pd.DataFrame | pd.Series):
        return [_from_frame(given)]
    if not isinstance(given, str | PathLike):
        raise InputError(f"An input is a path or a DataFrame, not {type(given).__name__}.")
    path, part = Path(given).expanduser(), ""
    with _reading(str(given)):
        if PART in str(path) and not path.exists():
            whole, _, part = str(path).rpartition(PART)
            path = Path(whole)
        if path.is_dir():
            files = [file for file in sorted(path.iterdir()) if not _LITTER.search(file.name)]
            found = [source for file in files if file.is_file() for source in _parts(file)]
        else:
            found = _parts(path)
    if part:
        found = [source for source in found if source.name.endswith((PART + part, "/" + part))]
    if not found:
        raise InputError(f"{path.name} has no part {part!r}." if part else f"{given} is empty.")
    return found


def open_file(path: Path) -> Source:
    """A file as it is, whatever it holds."""
    return Source(path.name, lambda: path.open("rb"))


def _parts(path: Path) -> list[Source]:
    raw = open_file(path).raw
    if path.is_fifo():
        raw = partial(io.BytesIO, path.read_bytes())
    with raw() as stored:
        start = stored.read(4)
    if start == b"\xd0\xcf\x11\xe0":
        return _sheets(path.name, raw)
    if start not in (b"PK\x03\x04", b"PK\x05\x06"):
        return [Source(path.name, raw)]
    with raw() as stored, zipfile.ZipFile(stored) as archive:
        members = archive.infolist()
    if any(member.filename in ("[Content_Types].xml", "content.xml") for member in members):
        return _sheets(path.name, raw)
    if any(member.flag_bits & 1 for member in members):
        raise InputError(f"{path.name} is protected by a password: unpack it first.")
    return [
        Source(f"{path.name}{PART}{member.filename}", partial(_member, path, member.filename))
        for member in members
        if not _LITTER.search(member.filename)
    ]


def _member(path: Path, name: str) -> IO[bytes]:
    with zipfile.ZipFile(path) as archive:
        return archive.open(name)


def _sheets(name: str, raw: Callable[[], IO[bytes]]) -> list[Source]:
    try:
        with raw() as stored:
            book = CalamineWorkbook.from_filelike(stored)
        sheets = {
            title: book.get_sheet_by_name(title, load_merged_cells=False).to_python(
                skip_empty_area=False
            )
            for title in book.sheet_names
        }
    except CalamineError as error:
        raise InputError(f"Cannot read the workbook {name}: {error}.") from error
    found = []
    for title, rows in sheets.items():
        text = io.StringIO()
        csv.writer(text, delimiter="\t").writerows([_cell(value) for value in row] for row in rows)
        if text.getvalue().strip():
            found.append(Source(name + PART + title, partial(io.BytesIO, text.getvalue().encode())))
    return [source for source in found if not _NOTES.search(source.name)] or found


def _cell(value: object) -> str:
    # A workbook holds every number as a float, numeric identifiers included.
    return (
        repr(value).removesuffix(".0") if isinstance(value, float) else " ".join(str(value).split())
    )


def _from_frame(given: pd.DataFrame | pd.Series) -> Source:
    frame = pd.DataFrame(given)
    named = not all(isinstance(column, int) for column in frame.columns)
    if any(frame.index.names) or not pd.api.types.is_integer_dtype(frame.index):
        frame, named = frame.reset_index(allow_duplicates=True), True
    columns = [
        pa.array(column.astype("str") if column.dtype.kind == "O" else column)
        for _, column in frame.items()
    ]
    text = io.BytesIO()
    pyarrow.csv.write_csv(
        pa.table(columns, names=[str(name) for name in frame.columns]),
        text,
        pyarrow.csv.WriteOptions(include_header=named, delimiter="\t"),
    )
    return Source(type(given).__name__, partial(io.BytesIO, text.getvalue()), header=named)
