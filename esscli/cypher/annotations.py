"""Curated biology in the graph: groups with their members, and tables of properties."""

import hashlib

import pandas as pd

from esscli.core.annotations import Annotation, PropertyTable
from esscli.cypher import groups
from esscli.cypher.columns import Positions, with_nulls, write_columns
from esscli.cypher.manifest import Manifest
from esscli.cypher.runner import Transaction


def _digest(annotation: Annotation) -> str:
    digest = hashlib.sha256(annotation.kind.encode())
    for table in (annotation.groups, annotation.members, annotation.hierarchy):
        digest.update(pd.util.hash_pandas_object(table, index=False).sort_values().to_numpy())
    return digest.hexdigest()


def write_groups(tx: Transaction, stored: Manifest, at: Positions, annotation: Annotation) -> bool:
    """Store a source's groups in place of its earlier ones. Returns whether anything changed."""
    source, digest = annotation.source, _digest(annotation)
    before = stored.annotations.get(source, {})
    if before.get("digest") == digest:
        return False
    scope = {"source": source}
    if before.get("kind", annotation.kind) != annotation.kind:
        groups.replace(tx, stored, before["kind"], scope)
    rows = [
        {"id": key, "name": name or key, "aspect": aspect or None}
        for key, name, aspect in annotation.groups[["id", "name", "aspect"]].to_numpy().tolist()
    ]
    nodes = groups.replace(tx, stored, annotation.kind, scope, rows)
    place = Positions(annotation.groups["id"].tolist())
    members = annotation.members[annotation.members["protein"].isin(at.proteins)]
    groups.add_members(
        tx,
        "ANNOTATED_WITH",
        at.proteins,
        nodes,
        at.of(members["protein"].tolist()),
        place.of(members["group"].tolist()),
        evidence=[codes or None for codes in members["evidence"].tolist()],
        source=[source] * len(members),
    )
    for relation, pairs in annotation.hierarchy.groupby("relation"):
        ends = ([nodes[i] for i in place.of(pairs[end])] for end in ("child", "parent"))
        groups.link(tx, str(relation), *ends)
    stored.annotations[source] = {"kind": annotation.kind, "digest": digest, "size": len(members)}
    stored.inputs = sorted({*stored.inputs, "annotations"})
    return True


def write_table(tx: Transaction, stored: Manifest, at: Positions, table: PropertyTable) -> None:
    """Store a source's protein properties in place of its earlier ones."""
    values = table.values.reindex(at.proteins).convert_dtypes()
    columns = {str(name): with_nulls(column) for name, column in values.items()}
    given_up = stored.claim(tx, "protein", f"the annotation {table.source}", columns)
    write_columns(tx, at.proteins, columns, given_up)


def read(tx: Transaction, stored: Manifest, only_complexes: bool) -> tuple[Annotation, ...]:
    """Every source's groups."""
    found = []
    for source, about in stored.annotations.items():
        if only_complexes and about["kind"] != "Complex":
            continue
        rows = tx.rows("groups", source=source)
        members = [
            (protein, row["id"], evidence)
            for row in rows
            for protein, evidence in sorted(zip(row["proteins"], row["evidence"], strict=True))
        ]
        hierarchy = [(row["id"], *parent) for row in rows for parent in sorted(row["parents"])]
        tables = (
            pd.DataFrame([row.values()[:3] for row in rows], columns=["id", "name", "aspect"]),
            pd.DataFrame(members, columns=["protein", "group", "evidence"]),
            pd.DataFrame(hierarchy, columns=["child", "parent", "relation"]),
        )
        found.append(Annotation(source, about["kind"], *(table.astype(str) for table in tables)))
    return tuple(found)
