"""Nodes that proteins point at: modules, time points, terms, complexes and gene sets.

A set of them is always replaced whole. A node that the user has added to stays, marked `stale`,
and is used again if its key returns.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from numpy.typing import NDArray

from esscli.cypher import schema
from esscli.cypher.columns import batches, used_only
from esscli.cypher.manifest import Manifest
from esscli.cypher.runner import Transaction


def replace(
    tx: Transaction,
    manifest: Manifest,
    label: str,
    scope: Mapping[str, str],
    rows: Sequence[Mapping[str, Any]] = (),
) -> list[str]:
    """Make `rows` the nodes with this label and `scope`, unlinked. Returns their element ids."""
    key = "index" if label == "TimePoint" else "id"
    nodes: dict[Any, str] = {}
    if manifest.revision:
        which = {"label": label, "scope": dict(scope)}
        tx.rows("groups_unlink", link_keys=manifest.link_keys, **which)
        nodes.update(tx.rows("groups_retire", key=key, keys=schema.NODE_KEYS[label], **which))
    if kept := [row for row in rows if row[key] in nodes]:
        tx.rows("groups_revive", nodes=[nodes[row[key]] for row in kept], rows=kept)
    if new := [{**row, **scope} for row in rows if row[key] not in nodes]:
        nodes.update(tx.rows("groups_create", label=label, key=key, rows=new))
    return [nodes[row[key]] for row in rows]


def add_members(
    tx: Transaction,
    kind: str,
    proteins: Sequence[str],
    nodes: Sequence[str],
    protein: NDArray[Any],
    node: NDArray[Any],
    **properties: list[Any],
) -> None:
    """Create relationships of type `kind`; `protein` and `node` are positions of their ends."""
    for rows in batches(f"Writing {kind}", len(protein)):
        ids, first = used_only(proteins, protein[rows])
        targets, second = used_only(nodes, node[rows])
        tx.rows(
            "members_create",
            type=kind,
            ids=ids,
            nodes=targets,
            first=first.tolist(),
            second=second.tolist(),
            values={name: column[rows] for name, column in properties.items()},
        )


def link(tx: Transaction, kind: str, first: Sequence[str], second: Sequence[str]) -> None:
    """Create relationships of type `kind` between the nodes with these element ids."""
    if first:
        tx.rows("groups_link", type=kind, first=first, second=second)
