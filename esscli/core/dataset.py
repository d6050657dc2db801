"""A network and everything that is known about its proteins."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from esscli.core.annotations import Annotation
from esscli.core.errors import InputError
from esscli.core.load_report import InputReport
from esscli.core.names import AMBIGUOUS, UNMATCHED, Names, locate

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Pairs = NDArray[np.int64]
Input = Literal["network", "expression", "activity", "orthologs", "essential", "annotations"]
Scale = Literal["linear", "log2", "log10", "ln", "as-is"]

LOG_BASES = {"log2": 2.0, "log10": 10.0, "ln": float(np.e)}


def pair_keys(pairs: Pairs) -> NDArray[np.int64]:
    """One integer per pair, ordered as the pairs are."""
    return pairs[:, 0] << 32 | pairs[:, 1]


def simple_edges(first: ArrayLike, second: ArrayLike) -> Pairs:
    """Pairs of positions as a data set holds them: lower end first, sorted, no loop or repeat.

    >>> simple_edges([2, 0, 1, 1], [0, 2, 1, 0]).tolist()
    [[0, 1], [0, 2]]
    """
    u, v = np.asarray(first, dtype=np.int64), np.asarray(second, dtype=np.int64)
    keys = np.sort((np.minimum(u, v) << 32 | np.maximum(u, v))[u != v])
    keys = keys[np.diff(keys, prepend=-1) != 0]
    return np.column_stack([keys >> 32, keys & 0xFFFFFFFF])


def title_of(name: str, settings: Mapping[str, Any]) -> str:
    """A data set's name to show, which says so when the data is generated."""
    generated = settings.get("example") == "synthetic" and name != "synthetic"
    return f"{name} (synthetic)" if generated else name


def linearise(values: Floats, scale: Scale) -> Floats:
    """Undo a logarithmic scale."""
    return LOG_BASES[scale] ** values if scale in LOG_BASES else values


@dataclass(frozen=True, eq=False)
class Expression:
    """Expression profiles.

    Attributes:
        values: Proteins by samples, on the scale given. A protein has a whole row or only NaN.
        samples: The columns' labels, in time order.
        scale: What the values are; `as-is` is linear, and exempt from the rules on units.
        typical: The median positive linear value of the whole table, network or not.
    """

    values: Floats
    samples: tuple[str, ...]
    scale: Scale = "linear"
    typical: float = 1.0


@dataclass(frozen=True, eq=False)
class Activity:
    """What is active at each time point.

    Attributes:
        labels: The time points' labels, in order.
        flags: Proteins by time points.
        subnetworks: Each time point's active interactions, as `simple_edges` gives them.
    """

    labels: tuple[str, ...]
    flags: Flags
    subnetworks: tuple[Pairs, ...]

    @classmethod
    def induced(cls, labels: tuple[str, ...], flags: Flags, edges: Pairs) -> Activity:
        """The activity in which an interaction is active whenever both its ends are."""
        columns = np.ascontiguousarray(flags.T)
        return cls(labels, flags, tuple(edges[on[edges[:, 0]] & on[edges[:, 1]]] for on in columns))


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """A simple, undirected network with its other inputs, each `None` when it was not loaded.

    Attributes:
        proteins: Identifiers, sorted. Every per-protein array follows this order.
        edges: Interactions, as `simple_edges` gives them.
        confidence: One value per interaction; NaN where unknown.
        orthologs: Species with an ortholog; NaN where unknown.
        essential: 1, 0, or NaN where unknown.
        settings: The load's settings, as plain JSON values.
        reports: The account of each input.
        revision: The graph's revision of this data set, if it was read from there.
    """

    name: str
    proteins: tuple[str, ...]
    edges: Pairs
    confidence: Floats | None = None
    expression: Expression | None = None
    activity: Activity | None = None
    orthologs: Floats | None = None
    essential: Floats | None = None
    names: Names | None = None
    annotations: tuple[Annotation, ...] = ()
    settings: Mapping[str, Any] = field(default_factory=dict)
    reports: tuple[InputReport, ...] = ()
    revision: str | None = None

    @property
    def inputs(self) -> frozenset[Input]:
        """The inputs that this data set holds."""
        held: dict[Input, object] = {
            "network": self.edges,
            "expression": self.expression,
            "activity": self.activity,
            "orthologs": self.orthologs,
            "essential": self.essential,
            "annotations": self.annotations or None,
        }
        return frozenset(name for name, value in held.items() if value is not None)

    @property
    def title(self) -> str:
        return title_of(self.name, self.settings)

    @property
    def symbols(self) -> list[str]:
        """What to call each protein: its symbol, or else its identifier."""
        known = self.names.symbols if self.names else self.proteins
        return [symbol or protein for symbol, protein in zip(known, self.proteins, strict=True)]

    def find(self, name: str) -> int:
        """The position of the protein with this identifier, symbol or alias."""
        position = int(locate([name], self.proteins, self.names)[0])
        if position == UNMATCHED:
            raise InputError(f"Data set {self.name} has no protein named {name!r}.")
        if position == AMBIGUOUS:
            raise InputError(f"{name!r} names several proteins of {self.name}: use an identifier.")
        return position

    def __repr__(self) -> str:
        return (
            f"<Dataset {self.title}: {len(self.proteins):,} proteins, "
            f"{len(self.edges):,} interactions; {', '.join(sorted(self.inputs))}>"
        )
