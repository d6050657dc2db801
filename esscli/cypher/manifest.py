"""The Dataset node: what a data set holds, which properties are ours, and its lock."""

import json
import uuid
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from datetime import UTC, datetime
from typing import Any, Literal

from esscli.core.errors import GraphError, InputError, UserDataError
from esscli.core.load_report import InputReport
from esscli.core.version import VERSION
from esscli.cypher import schema
from esscli.cypher.runner import Transaction

Holder = Literal["protein", "interaction"]

LOAD = "the load"
_AS_JSON = (
    *("settings", "reports", "layout", "annotations"),
    *("protein_properties", "interaction_properties"),
)


@dataclass
class Manifest:
    """The properties of a Dataset node.

    Attributes:
        uid: Tells this data set from an earlier one of the same name.
        revision: Rises whenever something that a method reads changes.
        layout: The samples, scale and time points, which the proteins' values refer to.
        annotations: Each source's kind, digest and number of memberships.
        protein_properties: The names that we own on proteins, each with what wrote it.
        interaction_properties: The same for interactions.
    """

    name: str
    format_version: int = schema.FORMAT_VERSION
    uid: str = field(default_factory=lambda: uuid.uuid4().hex)
    revision: int = 0
    loaded_at: datetime = field(default_factory=lambda: datetime.now(UTC))
    proteins: int = 0
    interactions: int = 0
    essential: int | None = None
    synthetic: bool = False
    inputs: list[str] = field(default_factory=list)
    settings: dict[str, Any] = field(default_factory=dict)
    reports: list[dict[str, Any]] = field(default_factory=list)
    layout: dict[str, Any] = field(default_factory=dict)
    annotations: dict[str, dict[str, Any]] = field(default_factory=dict)
    protein_properties: dict[str, str] = field(default_factory=dict)
    interaction_properties: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, node: Mapping[str, Any]) -> Manifest:
        """The manifest of a Dataset node, unless its format is newer than ours."""
        if (found := node["format_version"]) > schema.FORMAT_VERSION:
            raise GraphError(
                f"Data set {node['esscli_name']} is stored in graph format {found}, and esscli "
                f"{VERSION} knows formats up to {schema.FORMAT_VERSION}. Upgrade esscli."
            )
        values = {key: node[key] for key in cls.__dataclass_fields__ if key in node}
        values |= {key: json.loads(node[key]) for key in _AS_JSON}
        values |= {"name": node["esscli_name"], "loaded_at": native(node["loaded_at"])}
        return cls(**values)

    def save(self, tx: Transaction) -> None:
        values = asdict(self) | {"esscli": True}
        values |= {key: json.dumps(values[key], ensure_ascii=False) for key in _AS_JSON}
        tx.rows("dataset_save", properties=values)

    @property
    def stamp(self) -> str:
        """What a ranking notes of the data that it read."""
        return f"{self.uid}:{self.revision}"

    @property
    def input_reports(self) -> tuple[InputReport, ...]:
        reports = (InputReport(**each) for each in self.reports)
        return tuple(replace(report, notes=tuple(report.notes)) for report in reports)

    @property
    def link_keys(self) -> dict[str, tuple[str, ...]]:
        """The properties that are ours, for each type of relationship."""
        return schema.LINK_KEYS | {"INTERACTS_WITH": ("esscli", *self.interaction_properties)}

    def owned(self, holder: Holder) -> dict[str, str]:
        return self.protein_properties if holder == "protein" else self.interaction_properties

    def claim(self, tx: Transaction, holder: Holder, owner: str, names: Iterable[str]) -> list[str]:
        """Make `names` the properties that `owner` writes, and return those that it gives up."""
        owned, wanted = self.owned(holder), list(names)
        reserved = schema.FIXED_PROTEIN_KEYS + (() if owner == LOAD else schema.LOADED_PROTEIN_KEYS)
        for name in wanted:
            if name in reserved or owned.get(name, owner) != owner:
                raise InputError(
                    f"The {holder} property {name!r} belongs to {owned.get(name, 'esscli')}, so "
                    f"{owner} cannot write it. Choose another name."
                )
        new = [name for name in wanted if name not in owned]
        if new and self.proteins and (used := tx.value(f"{holder}_properties_used", names=new)):
            raise UserDataError(
                f"You have set {', '.join(sorted(used))} on {holder}s of {self.name}, which "
                f"{owner} would overwrite. Rename your property, or store this under another name."
            )
        given_up = [name for name, by in owned.items() if by == owner and name not in wanted]
        for name in given_up:
            del owned[name]
        owned |= dict.fromkeys(wanted, owner)
        return given_up


def native(moment: Any) -> datetime:
    """A time from the driver as Python's own, in UTC."""
    return moment.to_native().astimezone(UTC)


def every(tx: Transaction) -> list[Mapping[str, Any]]:
    """Each Dataset node, the last loaded first."""
    return [row["dataset"] for row in tx.rows("datasets") if "format_version" in row["dataset"]]


def fetch(tx: Transaction, lock: bool = False, create: bool = False) -> Manifest:
    """The data set's manifest. With `lock`, no other writer goes on until `tx` ends."""
    node = tx.value("dataset_lock" if lock else "dataset_get")
    if node and "format_version" in node:
        return Manifest.of(node)
    if create:
        return Manifest(tx.dataset)
    known = ", ".join(sorted(node["esscli_name"] for node in every(tx))) or "none"
    raise InputError(f"The graph has no data set {tx.dataset!r}. It has: {known}.")
