"""The papers' networks, and the form in which a published figure stands beside ours."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal, cast

from esscli.analysis import registry
from esscli.analysis.evaluation.metrics import Ordering
from esscli.analysis.running import run
from esscli.analysis.workspace import Workspace
from esscli.core.dataset import Dataset, Floats
from esscli.core.ranking import Ranking

Network = Literal["DIP", "SC_net", "SC_net (our activity)", "Krogan"]


@dataclass(frozen=True)
class Figures:
    """A few figures that belong together, with one line on how ours and the paper's differ.

    Attributes:
        ours: Our values, by measure.
        paper: The paper's values in the same order. Those that it lacks are None, or left off.
        derived: Whether they are worked out from the percentages in its text.
    """

    network: Network
    subject: str
    ours: Mapping[str, float]
    paper: Sequence[float | None] = ()
    note: str = ""
    derived: bool = False


class Bench:
    """Reads each network once, and shares the methods' work on it."""

    def __init__(self, read: Callable[[Network], Dataset]) -> None:
        self.dataset = cache(read)
        self._work = cache(lambda network: Workspace(self.dataset(network)))

    def labels(self, network: Network) -> Floats:
        return cast(Floats, self.dataset(network).essential)

    def rank(self, network: Network, method: str, **parameters: float) -> Ranking:
        return run(registry.get(method), self.dataset(network), parameters, self._work(network))

    def ordering(self, network: Network, method: str, **parameters: float) -> Ordering:
        return Ordering(self.rank(network, method, **parameters).score, self.labels(network))

    def hits(
        self, network: Network, method: str, deepest: int, **parameters: float
    ) -> dict[str, float]:
        """The essentials in the top 100, 200 and so on."""
        ordering = self.ordering(network, method, **parameters)
        return {f"top_{k}": float(ordering.hits(k)) for k in range(100, deepest + 1, 100)}

    def sizes(self, network: Network) -> dict[str, float]:
        dataset = self.dataset(network)
        return {
            "proteins": len(dataset.proteins),
            "interactions": len(dataset.edges),
            "essential": self.labels(network).sum(),
        }
