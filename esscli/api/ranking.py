"""Ranking a data set, with built-in methods or the user's own."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from esscli.analysis import registry
from esscli.analysis.method import Method, Parameter, require_inputs
from esscli.analysis.running import run
from esscli.analysis.workspace import Workspace
from esscli.core import progress
from esscli.core.dataset import Dataset, Input
from esscli.core.errors import InputError
from esscli.core.ranking import Ranking, Scores

Plan = list[tuple[Method, dict[str, Any]]]


def rank(
    dataset: Dataset,
    method: str = registry.DEFAULT_METHOD,
    *,
    train_on: Dataset | None = None,
    **parameters: object,
) -> Ranking:
    """Rank every protein of a data set with one method."""
    return run(registry.get(method), dataset, parameters, train_on=train_on)


def method_names(methods: str | Iterable[str]) -> list[str]:
    """The distinct names in a name, a list of names, or names joined by commas."""
    given = [methods] if isinstance(methods, str) else methods
    return list(dict.fromkeys(name.strip() for item in given for name in item.split(",")))


def plan(methods: str | Iterable[str], parameters: Mapping[str, object]) -> Plan:
    """Each method with its checked settings. A parameter goes to every method that takes it.

    `all` stands for every label-free method.
    """
    chosen: dict[str, Method] = {}
    for name in method_names(methods):
        if name == "all":
            every = map(registry.get, registry.names())
            chosen |= {method.name: method for method in every if not method.reads_labels}
        else:
            method = registry.get(name)
            chosen[method.name] = method
    if not chosen:
        raise InputError("Name at least one method.")
    if len(chosen) == 1:
        return [(method, method.settings(parameters)) for method in chosen.values()]
    for name in parameters:
        if not any(method.parameter(name) for method in chosen.values()):
            raise InputError(f"None of the chosen methods has a parameter {name!r}.")
    return [
        (method, method.settings({k: v for k, v in parameters.items() if method.parameter(k)}))
        for method in chosen.values()
    ]


def rank_many(
    dataset: Dataset,
    methods: str | Iterable[str] = "all",
    *,
    train_on: Dataset | None = None,
    **parameters: object,
) -> list[Ranking]:
    """Rank with several methods, sharing their work. `all` leaves out those that lack an input."""
    names = method_names(methods)
    jobs = []
    for method, settings in plan(names, parameters):
        try:
            require_inputs(dataset, method.needs, method.name)
        except InputError as error:
            if "all" not in names or method.name in names:
                raise
            progress.note(f"Left out: {error}")
        else:
            jobs.append((method, settings))
    if train_on is not None and not any(method.reads_labels for method, _ in jobs):
        raise InputError("Only a method that reads labels, such as learned, can be trained.")
    work = Workspace(dataset)
    rankings = []
    for method, settings in jobs:
        with progress.step(f"Ranking with {method.name}"):
            teacher = train_on if method.reads_labels else None
            rankings.append(run(method, dataset, settings, work, teacher))
    return rankings


def methods() -> pd.DataFrame:
    """A row per method, with its inputs, parameters and citation."""
    return pd.DataFrame(
        {
            "method": method.name,
            "summary": method.summary,
            "needs": ", ".join(method.needs),
            "uses": ", ".join(method.uses),
            "parameters": ", ".join(f"{p.name}={p.default}" for p in method.parameters),
            "reads_labels": method.reads_labels,
            "citation": method.citation,
        }
        for method in map(registry.get, registry.names())
    )


def register(
    name: str,
    function: Callable[..., Any],
    *,
    needs: Sequence[Input] = ("network",),
    parameters: Mapping[str, bool | int | float | str] | None = None,
    summary: str = "",
    citation: str = "",
) -> None:
    """Make a Python function a method, for the life of this process.

    It is called with a `Dataset`, and with `parameters` (names and defaults) by keyword. It
    returns one score per protein in the data set's order, or a dict or Series by identifier.
    The data set has labels only if `needs` holds `essential`.
    """

    def compute(work: Workspace, essential: Any = None, train_on: Any = None, **kw: Any) -> Scores:
        proteins = work.dataset.proteins
        given = function(replace(work.dataset, essential=essential), **kw)
        if isinstance(given, Mapping | pd.Series):
            given = pd.Series(given).reindex(proteins)
        score = np.asarray(given, dtype=float)
        if score.shape != (len(proteins),) or np.isinf(score).any() or np.isnan(score).all():
            raise InputError(f"{name} must give a finite score, or NaN, for each protein.")
        return Scores(score=score)

    known = tuple(Parameter(key, default, "") for key, default in (parameters or {}).items())
    inputs: tuple[Input, ...] = tuple(dict.fromkeys(("network", *needs)))
    registry.add(Method(name, summary, citation, compute, inputs, parameters=known))
