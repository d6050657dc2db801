"""How a method's result moves with its parameters, and with noise in the network."""

import math
from collections.abc import Iterable, Mapping
from contextlib import suppress
from decimal import Decimal
from itertools import product
from typing import Any

import pandas as pd

from esscli.analysis import registry, sweeping
from esscli.analysis.evaluation.cutoffs import Top, cutoffs
from esscli.analysis.evaluation.metrics import labelled
from esscli.analysis.method import Parameter, require_inputs
from esscli.api.ranking import method_names, plan
from esscli.core.dataset import Dataset
from esscli.core.errors import InputError, LimitError

Values = float | str | Iterable[float | str]

MOST_RUNS = 10_000
_REMOVE = Parameter("--remove", 0.0, "", 0, 0.99)
_ADD = Parameter("--add", 0.0, "", 0, 10)


def sweep(
    dataset: Dataset,
    methods: str | Iterable[str],
    parameters: Mapping[str, Values] | None = None,
    *,
    remove: Values = (),
    add: Values = (),
    rewire: bool = False,
    repeats: int = 10,
    each: bool = False,
    top: Top | None = None,
    seed: int = 0,
    scheduler: str | None = None,
    **named: Values,
) -> pd.DataFrame:
    """A row per method, combination of parameter values, and change to the network.

    Values are a list, text such as `0,0.5,1`, or a range `start:stop:step` that includes its end.

    Args:
        parameters: The values to try, by parameter. They may also be given by keyword.
        remove: Shares of the interactions to remove at random.
        add: Shares of the interactions to add at random.
        rewire: Also rank random networks in which each protein keeps its degree.
        repeats: Random networks for each change.
        each: Give a row per repeat, in place of their mean.
    """
    if repeats < 1 or seed < 0:
        raise InputError("--repeats must be at least 1, and --seed at least 0.")
    kinds: list[tuple[Any, Any]] = [
        *(("remove", _REMOVE.parse(share)) for share in expand(remove)),
        *(("add", _ADD.parse(share)) for share in expand(add)),
        *[("rewire", math.nan)] * rewire,
    ]
    grid = {name: expand(values) for name, values in {**(parameters or {}), **named}.items()}
    if not kinds and not grid:
        raise InputError("Say what to vary: --param NAME=VALUES, --remove, --add or --rewire.")
    _limit(math.prod(map(len, grid.values())) * (1 + len(kinds) * repeats))
    if not kinds:
        require_inputs(dataset, ("essential",), "A sweep of parameters")
    size = len(dataset.proteins if dataset.essential is None else labelled(dataset.essential))
    cuts = cutoffs(top, size)
    jobs = _jobs(dataset, method_names(methods), grid)

    scores = sweeping.score_settings(dataset, jobs, scheduler)
    if kinds:
        changes = [
            sweeping.Change(kind, share, repeat, seed)
            for (kind, share), repeat in product(dict.fromkeys(kinds), range(1, repeats + 1))
        ]
        found = sweeping.try_changes(dataset, jobs, scores, changes, cuts, scheduler)
        found = found if each else sweeping.over_repeats(found)
    else:
        found = pd.DataFrame(sweeping.measures(score, dataset.essential, cuts) for score in scores)
    varied = pd.DataFrame(
        {"method": method.name}
        | {known.name: settings[known.name] for known in map(method.parameter, grid) if known}
        for method, settings in jobs
    )
    table = varied.merge(found, "right", left_index=True, right_index=True, suffixes=("_set", ""))
    return table.reset_index(drop=True)


def expand(values: Values) -> list[Any]:
    """The single values that a value, a list, or text with commas and ranges stands for.

    >>> expand("0:0.3:0.1, 1")
    ['0.0', '0.1', '0.2', '0.3', '1']
    """
    if isinstance(values, str):
        return [value for item in values.split(",") for value in _range(item.strip())]
    if isinstance(values, Iterable):
        return [value for item in values for value in expand(item)]
    return [values]


def _range(text: str) -> list[str]:
    if ":" not in text:
        return [text]
    with suppress(ValueError, ArithmeticError):
        start, stop, step = map(Decimal, text.split(":"))
        if step > 0 and stop >= start:
            count = int((stop - start) // step) + 1
            _limit(count)
            return [str(start + at * step) for at in range(count)]
    raise InputError(f"Write a range as START:STOP:STEP, rising, such as 0:1:0.1; not {text!r}.")


def _limit(runs: int) -> None:
    if runs > MOST_RUNS:
        raise LimitError(
            f"That is {runs:,} runs of a method, and a sweep takes {MOST_RUNS:,}. "
            "Give fewer values or repeats."
        )


def _jobs(dataset: Dataset, methods: list[str], grid: dict[str, list[Any]]) -> list[sweeping.Job]:
    """Each method with each distinct combination of the values that it takes."""
    if empty := [name for name, values in grid.items() if not values]:
        raise InputError(f"Give at least one value of {empty[0]}.")
    named = [registry.get(name) for name in methods if name.lower() != "all"]
    jobs: dict[str, dict[tuple[Any, ...], sweeping.Job]] = {}
    for values in product(*grid.values()):
        for method, settings in plan(methods, dict(zip(grid, values, strict=True))):
            if method in named or dataset.inputs.issuperset(method.needs):
                require_inputs(dataset, method.needs, method.name)
                jobs.setdefault(method.name, {})[*settings.values()] = method, settings
    return [job for distinct in jobs.values() for job in distinct.values()]
