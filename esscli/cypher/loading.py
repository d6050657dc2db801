"""Loading a data set into the graph. A first load is a reload that finds nothing there."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from typing import Any

import numpy as np

from esscli.core import progress
from esscli.core.annotations import Annotation, PropertyTable
from esscli.core.dataset import Dataset
from esscli.core.errors import ConfirmationNeededError, UserDataError
from esscli.cypher import annotations, groups, interactions, manifest, removal, schema, scores
from esscli.cypher.changes import Changes, Contents, compare
from esscli.cypher.columns import Positions, batches, read_columns, with_nulls, write_columns
from esscli.cypher.manifest import LOAD, Manifest
from esscli.cypher.runner import Transaction

_PROTEINS_A_STATEMENT = 20_000


@dataclass(frozen=True)
class LoadResult:
    """What a load did to the graph. `cleared` names the rankings that it made stale."""

    dataset: str
    proteins: int
    interactions: int
    essential: int | None
    proteins_added: int
    proteins_removed: int
    interactions_added: int
    interactions_removed: int
    cleared: tuple[str, ...]
    revision: int


def load(tx: Transaction, dataset: Dataset, force: bool) -> LoadResult:
    """Make the graph hold `dataset`, writing only what differs."""
    stored = manifest.fetch(tx, lock=True, create=True)
    with progress.step("Comparing with the graph"):
        old, new = Contents.stored(tx, stored), Contents.of(dataset)
        changes = compare(old, new)
    _refuse_if_unsafe(tx, stored, dataset, changes, force)

    layout = _layout(dataset)
    changed = _changed_inputs(stored, layout, old, new, changes)
    regrouped = bool(len(changes.added_proteins) or changes.removed_proteins)
    cleared = []
    if stored.revision and (changed or regrouped):
        cleared = scores.clear_stale(tx, stored, old.proteins, None if regrouped else changed)
    _write_network(tx, stored, old, new, changes)
    if regrouped or "activity" in changed:
        _write_time_points(tx, stored, new, layout.get("times", []))
    if regrouped:
        # Their memberships no longer match what was digested.
        for about in stored.annotations.values():
            about["digest"] = ""
    at = Positions(new.proteins)
    if [each for each in dataset.annotations if annotations.write_groups(tx, stored, at, each)]:
        changed.add("annotations")
        cleared += scores.clear_stale(tx, stored, new.proteins, changed)
    if stored.revision:
        tx.rows("links_restore")

    stored.revision += bool(changed or regrouped)
    _record(stored, dataset, layout)
    stored.save(tx)
    return LoadResult(
        stored.name,
        stored.proteins,
        stored.interactions,
        stored.essential,
        len(changes.added_proteins),
        len(changes.removed_proteins),
        len(changes.added_edges),
        len(changes.removed_edges),
        tuple(cleared),
        stored.revision,
    )


def annotate(tx: Transaction, annotation: Annotation | PropertyTable) -> list[str]:
    """Store one source in place of its earlier version. Returns the rankings made stale."""
    stored = manifest.fetch(tx, lock=True)
    at = Positions(read_columns(tx, [])[0])
    cleared = []
    if isinstance(annotation, PropertyTable):
        annotations.write_table(tx, stored, at, annotation)
    else:
        tx.database.require_room(len(annotation.members), "This annotation")
        if annotations.write_groups(tx, stored, at, annotation):
            tx.rows("links_restore")
            cleared = scores.clear_stale(tx, stored, at.proteins, ["annotations"])
            stored.revision += 1
    stored.save(tx)
    return cleared


def _layout(dataset: Dataset) -> dict[str, Any]:
    layout: dict[str, Any] = {"named": dataset.names is not None}
    if expression := dataset.expression:
        layout["samples"] = list(expression.samples)
        layout |= {"scale": expression.scale, "typical": float(expression.typical)}
    if dataset.activity:
        layout["times"] = list(dataset.activity.labels)
    return layout


def _record(stored: Manifest, dataset: Dataset, layout: dict[str, Any]) -> None:
    stored.loaded_at = datetime.now(UTC)
    stored.proteins, stored.interactions = len(dataset.proteins), len(dataset.edges)
    stored.essential = None if dataset.essential is None else int(np.nansum(dataset.essential))
    stored.synthetic = dataset.settings.get("example") == "synthetic"
    stored.inputs = sorted({*dataset.inputs, *(["annotations"] if stored.annotations else [])})
    stored.settings, stored.layout = dict(dataset.settings), layout
    stored.reports = [asdict(report) for report in dataset.reports]


def _some(ids: Sequence[str]) -> str:
    return ", ".join(sorted(ids)[:5]) + (", ..." if len(ids) > 5 else "")


def _refuse_if_unsafe(
    tx: Transaction, stored: Manifest, dataset: Dataset, changes: Changes, force: bool
) -> None:
    rows = changes.added_proteins, changes.added_edges, changes.removed_edges
    annotated = (a.members for a in dataset.annotations if a.source not in stored.annotations)
    tx.database.require_room(
        sum(map(len, [*rows, *annotated])) + max(len(changes.reweighted), len(changes.retimed)),
        f"Loading {stored.name} ({len(changes.added_edges):,} new interactions, "
        f"{len(changes.removed_edges):,} to remove)",
    )
    if taken := set(tx.value("proteins_taken")).intersection(dataset.proteins):
        raise UserDataError(
            f"Protein nodes of your own already have dataset {stored.name!r} and the identifiers "
            f"{_some(list(taken))}. Load under another name."
        )
    if not force and (held := removal.proteins_added_to(tx, stored, changes.removed_proteins)):
        raise ConfirmationNeededError(
            f"This load removes {len(held):,} protein(s) of {stored.name} to which you have added "
            f"properties, labels or relationships: {_some(held)}."
        )


def _changed_inputs(
    stored: Manifest, layout: dict[str, Any], old: Contents, new: Contents, changes: Changes
) -> set[str]:
    def relaid(*keys: str) -> bool:
        return any(stored.layout.get(key) != layout.get(key) for key in keys)

    def edited(name: str) -> bool:
        return bool(changes.edited.get(name)) or (name in old.columns) != (name in new.columns)

    rewired = bool(len(changes.added_edges) or len(changes.removed_edges))
    reweighted = len(changes.reweighted) or (old.confidence is None) != (new.confidence is None)
    reflagged = new.flags is not None and not np.array_equal(old.flags, new.flags)  # type: ignore[arg-type]
    differs = {
        "network": rewired or reweighted,
        "expression": edited("expression") or relaid("samples", "scale", "typical"),
        "activity": rewired or len(changes.retimed) or relaid("times") or reflagged,
        "orthologs": edited("orthologs"),
        "essential": edited("essential"),
    }
    return {name for name, changed in differs.items() if changed}


def _write_network(
    tx: Transaction, stored: Manifest, old: Contents, new: Contents, changes: Changes
) -> None:
    interactions.delete(tx, stored, old.proteins, changes.removed_edges)
    removal.delete_proteins(tx, changes.removed_proteins)

    if given_up := stored.claim(tx, "protein", LOAD, new.columns):
        write_columns(tx, old.proteins, {}, given_up)
    for name, rows in changes.edited.items():
        ids = [new.proteins[row] for row in rows]
        write_columns(tx, ids, {name: [new.columns[name][row] for row in rows]})
    columns = {key: new.columns.get(key) for key in schema.LOADED_PROTEIN_KEYS}
    for batch in batches("Writing proteins", len(changes.added_proteins), _PROTEINS_A_STATEMENT):
        rows = changes.added_proteins[batch].tolist()
        values = {key: [each[row] for row in rows] if each else [] for key, each in columns.items()}
        tx.rows("proteins_create", ids=[new.proteins[row] for row in rows], **values)

    held = {"confidence": new.confidence, "active_at": new.timetable}
    for name in stored.claim(tx, "interaction", LOAD, [k for k in held if held[k] is not None]):
        tx.rows("interactions_clear", name=name)
    if new.confidence is not None:
        weights = with_nulls(new.confidence[changes.reweighted])
        edges = new.edges[changes.reweighted]
        interactions.set_property(tx, new.proteins, edges, "confidence", weights)
    if new.timetable is not None:
        patterns, pattern = interactions.time_patterns(new.timetable[changes.retimed])
        times = [patterns[which] for which in pattern.tolist()]
        interactions.set_property(tx, new.proteins, new.edges[changes.retimed], "active_at", times)
    added = changes.added_edges
    confidence, table = (None if each is None else each[added] for each in held.values())
    interactions.create(tx, new.proteins, new.edges[added], confidence, table)  # type: ignore[arg-type]


def _write_time_points(tx: Transaction, stored: Manifest, new: Contents, labels: list[str]) -> None:
    rows = [{"index": index, "label": label} for index, label in enumerate(labels, start=1)]
    nodes = groups.replace(tx, stored, "TimePoint", {}, rows)
    groups.link(tx, "NEXT", nodes[:-1], nodes[1:])
    if new.flags is not None:
        groups.add_members(tx, "ACTIVE_AT", new.proteins, nodes, *np.nonzero(new.flags))
