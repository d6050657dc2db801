"""What the graph holds about one protein, and about one time point."""

from dataclasses import dataclass
from typing import Any

from esscli.core.errors import InputError
from esscli.cypher import scores
from esscli.cypher.manifest import Manifest
from esscli.cypher.runner import Transaction


@dataclass(frozen=True)
class Details:
    """A protein's own properties, and what it is linked to.

    Attributes:
        times: The index and label of each time point at which it is active.
        modules: The ranking, name, size and its weighted degree for each of its modules.
        annotations: The source, identifier and name of each group.
    """

    values: dict[str, Any]
    times: list[tuple[int, str]]
    modules: list[tuple[str, str, int, float]]
    annotations: list[tuple[str, str, str]]


def details(tx: Transaction, stored: Manifest, protein: str) -> Details:
    names = list(stored.protein_properties)
    values, *linked = tx.rows("protein_details", id=protein, names=names)[0]
    return Details(dict(zip(names, values, strict=True)), *linked)


def partners(tx: Transaction, stored: Manifest, protein: str) -> tuple[list[str], list[list[Any]]]:
    """Columns, and a row per partner: its names, label and ranks, and the interaction's values."""
    ranks = sorted(scores.property_name(run["name"], "rank") for run in scores.runs(tx))
    own = [name for name in ("symbol", "essential", *ranks) if name in stored.protein_properties]
    shared = list(stored.interaction_properties)
    rows = tx.rows("partners", id=protein, protein_names=own, interaction_names=shared)
    return ["protein", *own, *shared], [row[0] for row in rows]


def time_index(stored: Manifest, time: int | str) -> int:
    """The index, from 1, of a time point. A number is an index; other text is a label."""
    labels = stored.layout.get("times", [])
    if not labels:
        raise InputError(f"{stored.name} has no time points: load --expression or --activity.")
    known = {label: index for index, label in enumerate(labels, start=1)}
    known |= {str(index): index for index in range(1, len(labels) + 1)}
    if str(time) not in known:
        raise InputError(
            f"{stored.name} has no time point {time!r}. Give a number from 1 to {len(labels)}, "
            f"or a label: {', '.join(labels)}."
        )
    return known[str(time)]
