"""A file format, and the choice of one for a table."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from esscli.core.errors import InputError
from esscli.loaders.table import Table
from esscli.loaders.tally import Tally


@dataclass(frozen=True)
class Format[Reader]:
    """A format's name, its test on the first lines of a file, and its reader."""

    name: str
    recognises: Callable[[Table], bool]
    read: Reader


def choose[Reader](
    formats: Sequence[Format[Reader]], table: Table, named: str | None, tally: Tally
) -> Reader:
    """The reader of the format that is named, or else of the first that recognises the table."""
    if named is None:
        chosen = next(each for each in formats if each.recognises(table))
    else:
        by_name = {each.name: each for each in formats}
        if str(named).lower() not in by_name:
            raise InputError(
                f"--{tally.input}-format is one of {', '.join(by_name)}, not {named!r}."
            )
        chosen = by_name[named.lower()]
    tally.format = chosen.name
    return chosen.read


def require(table: Table, *patterns: str) -> list[int]:
    """The columns that a format must have, by their keys."""
    found = [table.find(pattern) for pattern in patterns]
    if None in found:
        raise table.error(
            f"this format has a column {patterns[found.index(None)]!r}, and the file does not. "
            "Keep the header that the provider wrote."
        )
    return [at for at in found if at is not None]
