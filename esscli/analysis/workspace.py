"""The quantities that methods share, each computed once per data set."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import cached_property
from typing import Any, cast

import numpy as np

from esscli.analysis.method import require_inputs
from esscli.analysis.network import Network
from esscli.core.dataset import Activity, Dataset, Floats


class Workspace:
    """What a method may read. The labels are removed, so a label-free method cannot see them."""

    def __init__(self, dataset: Dataset) -> None:
        self.dataset = replace(dataset, essential=None)
        self.network = Network(len(dataset.proteins), dataset.edges)
        self._results: dict[Hashable, Any] = {}

    @cached_property
    def pcc(self) -> Floats:
        """Pearson's correlation per interaction; 0 where a profile is absent or constant."""
        expression = self.dataset.expression
        if expression is None:
            return np.zeros(len(self.network.edges))
        return self.network.correlation(expression.values)

    @property
    def activity(self) -> Activity:
        """The activity, for a method that needs it."""
        require_inputs(self.dataset, ("activity",), "This method")
        return cast(Activity, self.dataset.activity)

    @property
    def orthologs(self) -> Floats:
        """Ortholog counts, 0 where unknown, for a method that needs them."""
        require_inputs(self.dataset, ("orthologs",), "This method")
        return np.nan_to_num(cast(Floats, self.dataset.orthologs))

    def once[T](self, function: Callable[..., T], **settings: Hashable) -> T:
        """`function(self, **settings)`, remembered. Callers must not change the result."""
        key = (function, frozenset(settings.items()))
        if key not in self._results:
            self._results[key] = function(self, **settings)
        return self._results[key]
