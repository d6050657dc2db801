"""The record that describes a ranking method."""

import keyword
import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from esscli.core.dataset import Dataset, Input
from esscli.core.errors import InputError, MissingInputError
from esscli.core.ranking import Scores

_HOW_TO_LOAD: dict[Input, str] = {
    "network": "a network (--ppi)",
    "expression": "expression (--expression)",
    "activity": "activity (--expression with 3 or more time points, or --activity)",
    "orthologs": "ortholog counts (--orthologs)",
    "essential": "essential labels (--essential)",
    "annotations": "annotations (esscli annotate)",
}
_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def require_inputs(dataset: Dataset, needs: tuple[Input, ...], who: str) -> None:
    """Say which of `needs` the data set lacks, if any."""
    if missing := [_HOW_TO_LOAD[need] for need in needs if need not in dataset.inputs]:
        raise MissingInputError(
            f"{who} needs {' and '.join(missing)}, which data set {dataset.name} lacks."
        )


@dataclass(frozen=True)
class Parameter:
    """A method's setting. Its type is that of its default; `low` and `high` are allowed."""

    name: str
    default: bool | int | float | str
    help: str
    low: float = -math.inf
    high: float = math.inf
    choices: tuple[str, ...] = ()

    @property
    def argument(self) -> str:
        """Its name in Python, where `lambda` is `lambda_`."""
        return f"{self.name}_" if keyword.iskeyword(self.name) else self.name

    def parse(self, given: object) -> bool | int | float | str:
        """The value that `given`, a value or its text, stands for."""
        text = str(given).strip()
        if isinstance(self.default, bool):
            if text.lower() in _TRUTH:
                return _TRUTH[text.lower()]
            expected = "true or false"
        elif isinstance(self.default, str):
            if not self.choices or text in self.choices:
                return text
            expected = f"one of {', '.join(self.choices)}"
        else:
            whole = isinstance(self.default, int)
            try:
                number = float(text)
            except ValueError:
                number = math.nan
            in_range = math.isfinite(number) and self.low <= number <= self.high
            if in_range and (number.is_integer() or not whole):
                return int(number) if whole else number
            expected = f"a {'whole ' * whole}number from {self.low:g} to {self.high:g}"
        raise InputError(f"Parameter {self.name} must be {expected}, not {text!r}.")


@dataclass(frozen=True)
class Method:
    """Everything that the product knows about a method.

    Attributes:
        compute: Takes a `Workspace`, then each parameter by keyword. A method that reads
            labels also takes `essential` and `train_on` (another `Dataset`, or None).
        needs: Inputs without which it cannot run. The graph is asked for no others but `uses`.
        uses: Inputs that it reads when they are there.
    """

    name: str
    summary: str
    citation: str
    compute: Callable[..., Scores]
    needs: tuple[Input, ...] = ("network",)
    uses: tuple[Input, ...] = ()
    parameters: tuple[Parameter, ...] = ()

    @property
    def inputs(self) -> tuple[Input, ...]:
        return self.needs + self.uses

    @property
    def reads_labels(self) -> bool:
        return "essential" in self.inputs

    def parameter(self, name: str) -> Parameter | None:
        """The parameter with this name, as it is spelt on the command line or in Python."""
        wanted = name.replace("-", "_")
        return next((p for p in self.parameters if wanted in (p.name, p.argument)), None)

    def settings(self, given: Mapping[str, object]) -> dict[str, Any]:
        """Every parameter's value by name: those given, checked, and the defaults."""
        settings = {parameter.name: parameter.default for parameter in self.parameters}
        for name, value in given.items():
            if (parameter := self.parameter(name)) is None:
                known = ", ".join(settings) or "none"
                raise InputError(f"{self.name} has no parameter {name!r}. It takes: {known}.")
            settings[parameter.name] = parameter.parse(value)
        return settings
