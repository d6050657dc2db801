"""The choices that a load takes, checked once."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, fields
from numbers import Integral, Real
from typing import Any, Literal, get_args, get_origin

from esscli.core.errors import InputError

Columns = str | int | Sequence[str | int]


@dataclass(frozen=True)
class Options:
    """How to read the inputs. Each is the command line's option of the same name.

    Attributes:
        period: Samples per cycle; the cycles are averaged for activity.
        noise_filter: `ar` keeps a weak gene that is time-dependent; `mean` drops it.
        scale: What the expression values are; `auto` takes negative values to mean log2.
        samples: The samples to use, in time order: names, numbers and ranges. `+` joins replicates.
        replicates: How many consecutive samples to average into each time point.
        repeated: What several expression rows of one protein become.
        taxon: The NCBI taxon to keep from files of several organisms.
        min_score: The least confidence of an interaction.
        interactions: `all` keeps genetic and other interactions that are not physical.
        unlisted: What a protein is that the labels do not list.
        screen: OGEE's data set, DEG's organism or SGD's strain.
        species: The network's own column of an OrthoFinder table.
        ppi_columns: The two proteins' columns, then the confidence's if there is one.
        ppi_header: Whether the network's first row names its columns.
        expression_column: The column that names the gene.
        orthologs_columns: The count's column, or the protein's and the count's.
        essential_columns: The label's column, or the protein's and the label's.
        decimal: The decimal mark, for numbers that could be read both ways.
        ppi_format: With the other formats, what a file is, in place of recognising it.
    """

    period: int | None = None
    noise_filter: Literal["ar", "mean"] = "ar"
    scale: Literal["auto", "linear", "log2", "log10", "ln", "as-is"] = "auto"
    samples: Columns = ()
    replicates: int | None = None
    repeated: Literal["mean", "highest", "first", "last"] = "mean"
    taxon: int | None = None
    min_score: float | None = None
    interactions: Literal["physical", "all"] = "physical"
    unlisted: Literal["auto", "non-essential", "unknown"] = "auto"
    screen: str | int | None = None
    species: str | None = None
    ppi_columns: Columns = ()
    ppi_header: bool | None = None
    expression_column: str | int | None = None
    orthologs_columns: Columns = ()
    essential_columns: Columns = ()
    decimal: Literal["auto", "point", "comma"] = "auto"
    ppi_format: str | None = None
    expression_format: str | None = None
    orthologs_format: str | None = None
    essential_format: str | None = None
    ids_format: str | None = None

    @classmethod
    def checked(cls, given: dict[str, Any]) -> Options:
        """The options given, as plain values; None leaves an option's default."""
        types = {each.name: each.type for each in fields(cls)}
        if unknown := sorted(given.keys() - types.keys()):
            raise InputError(f"Unknown option {unknown[0]!r}. The options are {', '.join(types)}.")
        return cls(**{n: _check(n, v, types[n]) for n, v in given.items() if v is not None})

    def changed(self) -> dict[str, Any]:
        """The options that differ from their defaults."""
        values = ((each, getattr(self, each.name)) for each in fields(self))
        return {each.name: value for each, value in values if value != each.default}


def _check(name: str, value: Any, kind: Any) -> Any:
    option = "--" + name.replace("_", "-")
    if get_origin(kind) is Literal:
        if str(value).lower() not in get_args(kind):
            raise InputError(f"{option} is one of {', '.join(get_args(kind))}, not {value!r}.")
        return str(value).lower()
    if kind == int | None:
        if not (str(value).isdecimal() and 0 < int(str(value)[:18]) < 2**31):
            raise InputError(f"{option} is a whole number above 0, not {value!r}.")
        return int(value)
    if kind == float | None:
        if not (isinstance(value, Real) and math.isfinite(value)):
            raise InputError(f"{option} is a number, not {value!r}.")
        return float(value)
    if kind == Columns:
        listed = value.split(",") if isinstance(value, str) else value
        listed = [listed] if isinstance(listed, Real) else listed
        return [int(item) if isinstance(item, Integral) else str(item).strip() for item in listed]
    return value if isinstance(value, int) else str(value)


def listed(columns: Columns) -> list[str | int]:
    """A choice of columns as a list."""
    return [columns] if isinstance(columns, str | int) else list(columns)
