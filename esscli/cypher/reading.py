"""From the graph to a Dataset."""

from collections.abc import Callable, Collection
from typing import Any

import numpy as np

from esscli.core import progress
from esscli.core.dataset import Activity, Dataset, Expression, Flags, simple_edges
from esscli.core.errors import EsscliError, GraphError
from esscli.core.names import Names
from esscli.cypher import annotations, interactions, manifest, schema
from esscli.cypher.columns import Positions, read_columns
from esscli.cypher.manifest import Manifest
from esscli.cypher.runner import Database, Transaction

_NAME_KEYS = ("symbol", "description", "aliases")
_ATTEMPTS = 3


def consistently[T](
    database: Database, name: str, work: Callable[[Transaction, Manifest], T], lock: bool = False
) -> T:
    """Read from one state of a data set.

    Neo4j's readers see each commit as it lands. With `lock` the reader waits for writers and
    holds them off, which needs the right to write; without, it reads again after a change.
    """

    def attempt(tx: Transaction) -> T:
        for _ in range(_ATTEMPTS):
            before = manifest.fetch(tx, lock)
            try:
                result = work(tx, before)
            except EsscliError:
                raise
            except (KeyError, TypeError, ValueError) as error:
                if manifest.fetch(tx) != before:
                    continue
                raise GraphError(
                    f"What esscli stored for {name} has been edited into something that it cannot "
                    f"read ({error}). Load the data set again."
                ) from error
            if lock or manifest.fetch(tx) == before:
                return result
        raise GraphError(f"Data set {name} kept changing while it was read. Try again.")

    return database.run(attempt, name, write=lock)


def read_flags(tx: Transaction, at: Positions, times: int) -> Flags:
    """Proteins by time points: whether each is active."""
    flags = np.zeros((len(at.proteins), times), dtype=bool)
    for time, proteins in tx.rows("active_proteins"):
        flags[at.of(proteins), time - 1] = True
    return flags


def read_dataset(tx: Transaction, stored: Manifest, inputs: Collection[str] | None) -> Dataset:
    """The proteins and their names, with those of `inputs` that are stored; all, if None.

    The input `complexes` stands for just those of the annotations.
    """
    wanted = {name for name in stored.inputs if inputs is None or name in inputs}
    layout = stored.layout
    named = _NAME_KEYS if layout["named"] else ()
    with progress.step(f"Reading {stored.name}"):
        keys = [key for key in schema.LOADED_PROTEIN_KEYS if key in wanted or key in named]
        proteins, columns = read_columns(tx, keys)
        at = Positions(proteins)
        found: dict[str, Any] = {"edges": simple_edges([], [])}
        if "network" in wanted:
            weight = "confidence" if "confidence" in stored.interaction_properties else None
            found["edges"], found["confidence"] = interactions.read(tx, at, weight)
        if "activity" in wanted:
            labels = tuple(layout["times"])
            subnetworks = interactions.read_active(tx, at, len(labels))
            found["activity"] = Activity(labels, read_flags(tx, at, len(labels)), subnetworks)
        if "annotations" in wanted or "complexes" in (inputs or ()):
            found["annotations"] = annotations.read(tx, stored, "annotations" not in wanted)
    if "expression" in wanted:
        absent = [np.nan] * len(layout["samples"])
        values = np.array([row or absent for row in columns["expression"]], dtype=float)
        samples = tuple(layout["samples"])
        found["expression"] = Expression(values, samples, layout["scale"], layout["typical"])
    for key in wanted & {"orthologs", "essential"}:
        found[key] = np.array(columns[key], dtype=float)
    if named:
        symbols = zip(columns["symbol"], proteins, strict=True)
        found["names"] = Names(
            tuple("" if symbol in (None, protein) else symbol for symbol, protein in symbols),
            tuple(text or "" for text in columns["description"]),
            tuple(tuple(known or ()) for known in columns["aliases"]),
        )
    return Dataset(
        stored.name,
        proteins,
        settings=stored.settings,
        reports=stored.input_reports,
        revision=stored.stamp,
        **found,
    )
