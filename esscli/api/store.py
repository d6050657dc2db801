"""The graph as the system of record: its data sets, and the rankings stored on them."""

import json
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Self

import pandas as pd

from esscli.api import browser, choice
from esscli.core import progress
from esscli.core.annotations import Annotation, PropertyTable
from esscli.core.connection import Connection
from esscli.core.dataset import Dataset, title_of
from esscli.core.errors import InputError
from esscli.core.ranking import Ranking
from esscli.cypher import library, loading, manifest, reading, removal, schema, scores
from esscli.cypher.loading import LoadResult
from esscli.cypher.manifest import Manifest
from esscli.cypher.runner import Database, Transaction
lazy from esscli.api.annotation import annotate_graph
lazy from esscli.api.reading import read

LONGEST_NAME = 100


def check_name(name: str, what: str) -> str:
    """A name under which something can be stored."""
    if not name.strip() or len(name) > LONGEST_NAME or not name.isprintable():
        raise InputError(f"A {what}'s name must be 1 to {LONGEST_NAME} printable characters.")
    return name


def pick_runs(runs: Sequence[scores.Run], names: Iterable[str], dataset: str) -> list[scores.Run]:
    """The stored runs with these names."""
    stored = {run["name"]: run for run in runs}
    for name in (names := list(names)):
        if name not in stored:
            raise InputError(
                f"{dataset} has no stored ranking {name!r}: make it with esscli rank. "
                f"It has: {', '.join(sorted(stored)) or 'none'}."
            )
    return [stored[name] for name in names]


def as_frame(columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> pd.DataFrame:
    """A table in which a null does not turn whole numbers or flags into floats."""
    frame = pd.DataFrame(rows, columns=columns, dtype=object)
    for name, column in frame.items():
        kind = {"integer": "Int64", "boolean": "boolean"}.get(pd.api.types.infer_dtype(column))
        frame[name] = column.astype(kind) if kind and column.hasnans else column.infer_objects()
    return frame


class Store:
    """Data sets in Neo4j. Wherever `dataset` is None, the one in use is meant."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._database = Database(connection)

    def close(self) -> None:
        """Close the connection. The server keeps running."""
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def current(self) -> str:
        """The name of the data set in use: the one last loaded or chosen."""
        names = [node["esscli_name"] for node in self._database.run(manifest.every)]
        if not names:
            raise InputError("The graph has no data set. Try: esscli load --example synthetic")
        chosen = choice.recall(self.connection)
        return next((name for name in names if name == chosen), names[0])

    def title(self, dataset: str | None = None) -> str:
        """A data set's name to show, which says so when the data is generated."""
        stored = self._database.run(manifest.fetch, self._name(dataset))
        return title_of(stored.name, stored.settings)

    def use(self, dataset: str) -> None:
        """Choose the data set that later calls and commands work on."""
        self._database.run(manifest.fetch, dataset)
        self._choose(dataset)

    def _choose(self, dataset: str) -> None:
        choice.remember(self.connection, dataset)
        browser.publish(self.connection, dataset)

    def _name(self, dataset: str | None) -> str:
        return self.current() if dataset is None else dataset

    def _read[T](
        self, dataset: str | None, work: Callable[[Transaction, Manifest], T], lock: bool = False
    ) -> T:
        return reading.consistently(self._database, self._name(dataset), work, lock)

    def _write[T](self, dataset: str, title: str, work: Callable[[Transaction], T]) -> T:
        with progress.step(title):
            return self._database.run(work, dataset, write=True)

    def load(
        self,
        dataset: Dataset | str | None = None,
        *,
        name: str | None = None,
        force: bool = False,
        **inputs: Any,
    ) -> LoadResult:
        """Load or reload a data set, all or nothing, and put it in use.

        Give a `Dataset`, or a name and the keywords of `esscli.read`. With `force`, proteins
        that are no longer in the network go even if you have added something to them.
        """
        if not isinstance(dataset, Dataset):
            dataset = read(name=dataset or name, **inputs)
        elif inputs:
            raise InputError(f"Give a Dataset or its inputs ({', '.join(inputs)}), not both.")
        given = replace(dataset, name=check_name(name or dataset.name, "data set"))
        schema.ensure(self._database)
        done = self._write(
            given.name, f"Loading {given.name}", lambda tx: loading.load(tx, given, force)
        )
        self._choose(given.name)
        _note_cleared(done.cleared)
        return done

    def annotate(self, annotation: Any, dataset: str | None = None, **options: Any) -> None:
        """Store curated biology, in place of an earlier version of the same source.

        Give an `Annotation` or a `PropertyTable`; or a file or DataFrame, with the options of
        `esscli annotate` as keywords.
        """
        if not isinstance(annotation, Annotation | PropertyTable):
            annotate_graph(self, annotation, dataset, **options)
            return
        check_name(annotation.source, "source")
        title = f"Storing {annotation.source}"
        _note_cleared(
            self._write(self._name(dataset), title, lambda tx: loading.annotate(tx, annotation))
        )

    def drop(self, dataset: str, *, force: bool = False) -> None:
        """Delete a data set. Without `force`, not if you have added something to its nodes."""
        self._write(dataset, f"Dropping {dataset}", lambda tx: removal.drop(tx, force))
        remaining = self._database.run(manifest.every)
        browser.publish(self.connection, self.current() if remaining else None)

    def dataset(self, name: str | None = None, inputs: Collection[str] | None = None) -> Dataset:
        """Read a data set back: all of it, or its proteins and names with just `inputs`."""
        return self._read(name, lambda tx, stored: reading.read_dataset(tx, stored, inputs))

    def rankings(
        self, dataset: str | None = None, names: Iterable[str] | None = None
    ) -> list[Ranking]:
        """Stored rankings, with their parts, modules and links: those named, or all."""
        return self.snapshot(dataset, (), names, whole=True)[1]

    def snapshot(
        self,
        dataset: str | None = None,
        inputs: Collection[str] | None = None,
        names: Iterable[str] | None = None,
        whole: bool = False,
    ) -> tuple[Dataset, list[Ranking]]:
        """A data set with stored rankings of that same revision; if `whole`, with their modules."""
        wanted = None if names is None else list(names)

        def work(tx: Transaction, stored: Manifest) -> tuple[Dataset, list[Ranking]]:
            runs = sorted(scores.runs(tx), key=lambda run: run["name"])
            chosen = runs if wanted is None else pick_runs(runs, wanted, stored.name)
            data = reading.read_dataset(tx, stored, inputs)
            return data, scores.read(tx, stored, data, chosen, whole)

        return self._read(dataset, work)

    def datasets(self) -> pd.DataFrame:
        """A row per data set, the last loaded first."""
        found = [Manifest.of(node) for node in self._database.run(manifest.every)]
        used = self.current() if found else None
        counts = ["proteins", "interactions", "essential"]
        return as_frame(
            ["dataset", "in_use", *counts, "inputs", "rankings", "synthetic", "loaded_at"],
            [
                [
                    each.name,
                    each.name == used,
                    *(getattr(each, count) for count in counts),
                    ", ".join(each.inputs),
                    ", ".join(self.stored_rankings(each.name)),
                    each.synthetic,
                    each.loaded_at.isoformat(timespec="seconds"),
                ]
                for each in found
            ],
        )

    def stored_rankings(self, dataset: str | None = None) -> list[str]:
        """The names of the rankings whose scores are in the graph."""
        return sorted(run["name"] for run in self._read(dataset, lambda tx, _: scores.runs(tx)))

    def runs(self, dataset: str | None = None) -> pd.DataFrame:
        """Every run on a data set, the last first; `current` if its scores are the stored ones."""
        keys = ["name", "method", "parameters", "current", "scored", "revision", "version"]
        rows = []
        for run in self._read(dataset, lambda tx, _: scores.runs(tx, current=False)):
            settings = json.loads(run["parameters"]).items()
            shown = {**run, "parameters": ", ".join(f"{key}={value}" for key, value in settings)}
            finished = manifest.native(run["finished_at"]).isoformat(timespec="seconds")
            rows.append([*(shown[key] for key in keys), finished])
        return as_frame([*keys, "finished_at"], rows)

    def query(
        self,
        cypher: str,
        parameters: Mapping[str, Any] | None = None,
        *,
        write: bool = False,
        **more: Any,
    ) -> pd.DataFrame:
        """Run Cypher, with `$parameters` from a dict or keywords. Read-only unless `write`."""
        return as_frame(*self._database.query(cypher, {**(parameters or {}), **more}, write))

    def named_query(
        self, name: str, dataset: str | None = None, parameters: Mapping[str, Any] | None = None
    ) -> pd.DataFrame:
        """Run one of the shipped queries, with these parameters in place of its defaults."""
        query, given = library.get(name), dict(parameters or {})
        if unknown := set(given) - set(query.defaults):
            raise InputError(
                f"The query {query.name} has no parameter {min(unknown)!r}. "
                f"It takes: {', '.join(query.defaults) or 'none'}."
            )
        for key, value in given.items():
            if isinstance(query.defaults[key], str):
                given[key] = str(value)
        known = self._database.run(manifest.fetch, self._name(dataset)).name
        return self.query(query.text, query.defaults | given, dataset=known)


def named_queries() -> pd.DataFrame:
    """A row per shipped query, with its parameters and their defaults."""
    return pd.DataFrame(
        {
            "name": query.name,
            "title": query.title,
            "parameters": ", ".join(f"{key}={value}" for key, value in query.defaults.items()),
        }
        for query in map(library.get, library.names())
    )


def _note_cleared(names: Sequence[str]) -> None:
    if names:
        progress.note(f"Cleared the scores that this made stale: {', '.join(names)}.")
