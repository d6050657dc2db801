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
from esscli.core.errors import EsscliError, InputError, LimitError
from esscli.core.ranking import Ranking, Scores, property_name
lazy from esscli.analysis.parallel import spread
lazy from esscli.analysis.stability import rank_stability

Job = tuple[Method, dict[str, Any]]


def rank(dataset: Dataset, method: str = registry.DEFAULT_METHOD, **options: Any) -> Ranking:
    """Rank every protein with one method. The options are those of `rank_many`."""
    return rank_many(dataset, [registry.get(method).name], **options)[0]


def method_names(methods: str | Iterable[str]) -> list[str]:
    """The distinct names in a name, a list of names, or names joined by commas."""
    given = [methods] if isinstance(methods, str) else methods
    return list(dict.fromkeys(name.strip() for item in given for name in item.split(",")))


def chosen_methods(methods: str | Iterable[str]) -> list[Method]:
    """The methods with these names, where `all` stands for every label-free one."""
    chosen: list[Method] = []
    for name in method_names(methods):
        if name.lower() == "all":
            chosen += [
                each for each in map(registry.get, registry.names()) if not each.reads_labels
            ]
        else:
            chosen.append(registry.get(name))
    if not chosen:
        raise InputError("Name at least one method.")
    return list({method.name: method for method in chosen}.values())


def plan(methods: str | Iterable[str], parameters: Mapping[str, object]) -> list[Job]:
    """Each method with its checked settings. A parameter goes to every method that takes it."""
    chosen = chosen_methods(methods)
    if len(chosen) == 1:
        return [(chosen[0], chosen[0].settings(parameters))]
    for name in parameters:
        if not any(method.parameter(name) for method in chosen):
            raise InputError(f"None of the chosen methods has a parameter {name!r}.")
    return [
        (method, method.settings({k: v for k, v in parameters.items() if method.parameter(k)}))
        for method in chosen
    ]


def _attempt(shared: tuple[Dataset, Workspace, Dataset | None], job: Job) -> Ranking | EsscliError:
    (dataset, work, teacher), (method, settings) = shared, job
    try:
        with progress.step(f"Ranking with {method.name}"):
            return run(method, dataset, settings, work, teacher if method.reads_labels else None)
    except (InputError, LimitError) as error:
        return error


def rank_many(
    dataset: Dataset,
    methods: str | Iterable[str] = "all",
    *,
    name: str | None = None,
    train_on: Dataset | None = None,
    stability: int = 0,
    scheduler: str | None = None,
    **parameters: object,
) -> list[Ranking]:
    """Rank with several methods, sharing their work. `all` leaves out those that cannot run.

    Args:
        name: What to call the ranking, when there is one method.
        train_on: The data set from which a method that reads labels learns.
        stability: The number of resamples from which to give each rank's range.
        scheduler: The address of a Dask scheduler, to use in place of the local cores.
    """
    names = method_names(methods)
    jobs = plan(names, parameters)
    required = [registry.get(each) for each in names if each.lower() != "all"]
    for method in required:
        require_inputs(dataset, method.needs, method.name)
    if name is not None and len(jobs) > 1:
        raise InputError("Only one method at a time can be given another name.")
    if name is not None and name.replace("_", "-") in set(registry.names()) - {jobs[0][0].name}:
        raise InputError(f"{name} is another method's name. Choose a name of your own.")
    if train_on is not None and not any(method.reads_labels for method, _ in jobs):
        raise InputError("Only a method that reads labels, such as learned, can be trained.")

    shared = dataset, Workspace(dataset), train_on
    if len(jobs) == 1:
        outcomes = [_attempt(shared, jobs[0])]
    else:
        outcomes = spread(_attempt, shared, jobs, scheduler=scheduler, title="Ranking")
    rankings = []
    for (method, settings), outcome in zip(jobs, outcomes, strict=True):
        if isinstance(outcome, EsscliError):
            if method in required:
                raise outcome
            progress.note(f"Left out {method.name}: {outcome}")
            continue
        parts = dict(outcome.parts)
        if stability:
            teacher = train_on if method.reads_labels else None
            parts |= rank_stability(
                dataset, method, settings, stability, scheduler=scheduler, train_on=teacher
            )
        rankings.append(replace(outcome, name=name or method.name, parts=parts))
    return rankings


def side_by_side(rankings: Sequence[Ranking]) -> pd.DataFrame:
    """A row per protein, in the first ranking's order, with each ranking's rank and score."""
    first = rankings[0]
    columns: dict[str, Any] = {"protein": first.proteins}
    if first.symbols is not None:
        columns["symbol"] = [symbol or None for symbol in first.symbols]
    for ranking in rankings:
        columns[property_name(ranking.name, "rank")] = pd.array(ranking.rank, dtype="Int64")
        columns[property_name(ranking.name, "score")] = ranking.score
    return pd.DataFrame(columns).iloc[first.order].reset_index(drop=True)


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
