"""Deleting what is ours, after looking for what is not."""

from collections.abc import Sequence

from esscli.core.errors import ConfirmationNeededError
from esscli.cypher import manifest, schema
from esscli.cypher.columns import batches, read_columns
from esscli.cypher.manifest import Manifest
from esscli.cypher.runner import Transaction

_PROTEINS_A_STATEMENT = 2_000


def proteins_added_to(tx: Transaction, stored: Manifest, ids: Sequence[str]) -> list[str]:
    """Those of these proteins that carry a label, property or relationship of the user's."""
    if not ids:
        return []
    return tx.value(
        "proteins_added_to",
        ids=list(ids),
        labels=["Protein", *schema.HUB_LABELS],
        keys=[*schema.FIXED_PROTEIN_KEYS, *stored.protein_properties],
        link_keys=stored.link_keys,
    )


def nodes_added_to(tx: Transaction, stored: Manifest) -> int:
    """How many of the data set's nodes carry something of the user's."""
    proteins = proteins_added_to(tx, stored, read_columns(tx, [])[0])
    return len(proteins) + tx.value("others_added_to", keys=schema.NODE_KEYS)


def delete_proteins(tx: Transaction, ids: Sequence[str]) -> None:
    for rows in batches("Removing proteins", len(ids), _PROTEINS_A_STATEMENT):
        tx.rows("proteins_delete", ids=list(ids[rows]))


def drop(tx: Transaction, force: bool) -> None:
    """Delete a data set. The user's own nodes stay, but lose their relationships to it."""
    stored = manifest.fetch(tx, lock=True)
    tx.database.require_room(stored.proteins + stored.interactions, f"Dropping {stored.name}")
    if not force and (count := nodes_added_to(tx, stored)):
        raise ConfirmationNeededError(
            f"You have added properties, labels or relationships to {count:,} node(s) of "
            f"{stored.name}, which would go with it."
        )
    delete_proteins(tx, read_columns(tx, [])[0])
    tx.rows("others_delete")
