"""Why a protein ranks where it does, as one table made from stored values alone."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import pandas as pd

from esscli.cypher.details import Details
from esscli.cypher.manifest import Manifest
from esscli.cypher.scores import LINK_PARTS, Run, owner, property_name

COLUMNS = ("section", "item", "rank", "value", "detail")
STRONGEST = 10

Row = tuple[str, str, int | None, float | None, str | None]


def _fact(section: str, item: str, value: Any) -> Row:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return section, item, None, float(value), None
    text = ", ".join(map(str, value)) if isinstance(value, list) else str(value)
    return section, item, None, None, text.lower() if isinstance(value, bool) else text


def rows(
    protein: str,
    stored: Manifest,
    runs: Sequence[Run],
    details: Details,
    partners: pd.DataFrame,
    symbols: Mapping[str, str],
) -> Iterator[Row]:
    """The explanation, section by section. `partners` come strongest first."""
    values = details.values
    owners = {owner(run["name"]) for run in runs}
    scores = {name for name, by in stored.protein_properties.items() if by in owners}
    yield _fact("protein", "id", protein)
    for name, value in values.items():
        if value is not None and name not in scores and name != "expression":
            yield _fact("protein", name, value)
    yield _fact("protein", "partners", len(partners))

    runs = sorted(runs, key=lambda run: run["name"])
    for run in runs:
        rank, score = (values[property_name(run["name"], part)] for part in ("rank", "score"))
        among = "not scored" if rank is None else f"of {run['scored']:,} scored"
        yield "rank", run["name"], rank, score, among
    for run in runs:
        for part in json.loads(run["parts"]):
            if (value := values[property_name(run["name"], part)]) is not None:
                yield _fact("part", f"{run['name']} {part}", value)
    for method, name, size, weighted_degree in details.modules:
        yield "module", name, None, weighted_degree, f"{method}; {size} members"

    strength = strength_column(partners)
    for partner in partners.head(STRONGEST).to_dict("records"):
        weight = partner[strength] if strength else None
        yield "partner", partner["symbol"], None, weight, strength
    for run in runs:
        links, weights = (values.get(property_name(run["name"], p)) for p in LINK_PARTS)
        for target, weight in zip((links or [])[:STRONGEST], weights or [], strict=False):
            yield "fused link", symbols[target], None, weight, run["name"]
    for index, label in details.times:
        yield "active", str(index), None, None, label
    for source, key, name in details.annotations:
        yield "annotation", key, None, None, f"{name} ({source})"


def strength_column(partners: pd.DataFrame) -> str | None:
    """What tells a strong partner from a weak one: POEM's weight, or else the confidence."""
    return next((name for name in ("poem_weight", "confidence") if name in partners), None)
