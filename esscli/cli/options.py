"""Options that several commands share."""

import inspect
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import wraps
from typing import Annotated, Any

import typer

from esscli.core.errors import InputError

DatasetName = Annotated[
    str | None,
    typer.Option("--dataset", "-d", help="Data set in the graph. Default: the one in use."),
]
Methods = Annotated[
    list[str] | None,
    typer.Option("--method", "-m", help="A method, or all. Repeat it, or join names with commas."),
]
Parameters = Annotated[
    list[str] | None, typer.Option("--param", "-p", help="A method's parameter, as NAME=VALUE.")
]
Scheduler = Annotated[
    str | None, typer.Option(help="Address of a Dask scheduler. Default: the local cores.")
]
Top = Annotated[int | None, typer.Option(min=1, help="Give only this many rows.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")]


def parse_parameters(given: list[str] | None) -> dict[str, Any]:
    """The names and values of repeated NAME=VALUE options."""
    parsed = {}
    for item in given or ():
        name, equals, value = item.partition("=")
        if not equals:
            raise InputError(f"Write --param as NAME=VALUE, not {item!r}.")
        parsed[name.strip()] = value
    return parsed


def confirm(warning: str) -> None:
    """Go on only if the user says so."""
    try:
        agreed = typer.confirm(f"{warning} Go on?", err=True)
    except typer.Abort:
        agreed = False
    if not agreed:
        raise InputError("Nothing was changed. Give --yes to go on without being asked.")


def with_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Let a command take a dataclass, whose fields Typer then sees as options of its own."""
    groups: dict[str, Any] = {}
    flat: list[inspect.Parameter] = []
    for name, parameter in inspect.signature(command).parameters.items():
        if is_dataclass(parameter.annotation):
            groups[name] = parameter.annotation
            flat.extend(inspect.signature(groups[name]).parameters.values())
        else:
            flat.append(parameter)

    @wraps(command)
    def gather(**options: Any) -> None:
        for name, group in groups.items():
            options[name] = group(**{each.name: options.pop(each.name) for each in fields(group)})
        command(**options)

    flat = [parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY) for parameter in flat]
    gather.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
    gather.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
    return gather
