"""Where a command's data comes from: the graph, or files."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from esscli.cli.inputs import Inputs
from esscli.core import progress
from esscli.core.errors import InputError
lazy from esscli.api.graph import Graph, connect
lazy from esscli.api.ranking import chosen_methods, method_names, rank_many
lazy from esscli.core.dataset import Dataset
lazy from esscli.core.ranking import Ranking

_UNANNOTATED: tuple[str, ...] = ("network", "expression", "activity", "orthologs", "essential")


@contextmanager
def opened(name: str | None) -> Iterator[tuple[Graph, str]]:
    """The graph, and the name of the data set to work on, which is noted for the user."""
    with connect() as graph:
        name = graph.current() if name is None else name
        progress.note(f"Data set: {graph.title(name)}")
        yield graph, name


def read_files(inputs: Inputs, name: str | None, annotated: bool) -> Dataset:
    """Read a data set, and give the account of each input."""
    dataset = inputs.read(name, annotated)
    progress.note(f"Data set: {dataset.title}")
    for report in dataset.reports:
        progress.note(report.describe(len(dataset.proteins)))
    return dataset


def _refuse_both(name: str | None) -> None:
    if name is not None:
        raise InputError("Give --dataset, for the graph, or input files, but not both.")


def dataset_from(inputs: Inputs, name: str | None, annotated: bool = False) -> Dataset:
    """The data set in the files, if any are named, or else the one in the graph."""
    if inputs.given:
        _refuse_both(name)
        return read_files(inputs, None, annotated)
    with opened(name) as (graph, name):
        return graph.dataset(name, None if annotated else _UNANNOTATED)


def rankings_from(
    inputs: Inputs,
    name: str | None,
    methods: list[str] | None,
    parameters: dict[str, Any],
    annotated: bool = False,
    scheduler: str | None = None,
    enough: tuple[str, ...] = (),
) -> tuple[Dataset, list[Ranking]]:
    """A data set with rankings: the stored ones where they serve, and others computed.

    Nothing is written. With `annotated`, annotations and stored modules are read too. If no
    ranking has to be computed, just the inputs in `enough` are read, when it names any.
    """

    def curated(names: list[str]) -> bool:
        chosen = chosen_methods(names) if names else []
        return annotated or any("annotations" in method.inputs for method in chosen)

    wanted = method_names(methods or [])
    if inputs.given:
        wanted = wanted or ["all"]
        dataset = dataset_from(inputs, name, curated(wanted))
        return dataset, rank_many(dataset, wanted, scheduler=scheduler, **parameters)
    with opened(name) as (graph, name):
        stored = graph.stored_rankings(name)
        if not wanted and (parameters or not stored):
            raise InputError(
                "--param needs --method."
                if parameters
                else f"{name} has no stored ranking. Run esscli rank, or name a --method."
            )
        kept = [each for each in wanted or stored if each in stored and not parameters]
        fresh = [each for each in wanted if each not in kept]
        needed = None if curated(fresh) else _UNANNOTATED
        if enough and not fresh:
            needed = enough
        dataset, rankings = graph.snapshot(name, needed, kept, whole=annotated)
    if fresh:
        computed = rank_many(dataset, fresh, scheduler=scheduler, **parameters)
        rankings += [ranking for ranking in computed if ranking.name not in kept]
    place = {each: at for at, each in enumerate(wanted)}
    return dataset, sorted(rankings, key=lambda ranking: place.get(ranking.name, len(place)))
