"""Adding curated biology to a data set, in memory or in the graph."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from esscli.analysis import registry
from esscli.core import progress
from esscli.core.annotations import Annotation, PropertyTable
from esscli.core.dataset import Dataset
from esscli.core.errors import InputError
from esscli.core.load_report import InputReport
from esscli.loaders.curated import read_annotations
from esscli.loaders.mappings import add_names
from esscli.loaders.source import Given
lazy from esscli.api.store import Store

type Ids = Given | list[Given] | tuple[Given, ...]


def annotate(dataset: Dataset, file: Given, *, ids: Ids = (), **options: Any) -> Dataset:
    """A copy of a data set with the terms, complexes or gene sets of a file or a DataFrame.

    They replace any that came from a source of the same name.

    Args:
        ids: One or more identifier mappings, used for this file only.
        options: `source`, `obo`, `format`, `taxon`, `columns` and `decimal`, as for the command.
    """
    found, report = _read(dataset, file, ids, options)
    if not isinstance(found, Annotation):
        raise InputError(
            f"{report.file} was read as protein properties, which only the graph holds. Store it "
            "with esscli annotate, or give a table of two columns named protein and group."
        )
    others = [each for each in dataset.annotations if each.source != found.source]
    return replace(dataset, annotations=(*others, found), reports=(*dataset.reports, report))


def annotate_graph(
    graph: Store, file: Given, dataset: str | None = None, *, ids: Ids = (), **options: Any
) -> InputReport:
    """Store a file's groups or protein properties in the graph, and give the account of its rows.

    It takes the options of `annotate`, and `prefix` for the names of properties.
    """
    stored = graph.dataset(dataset, inputs=())
    found, report = _read(stored, file, ids, options)
    if isinstance(found, Annotation):
        what = f"{len(found.groups):,} {found.kind} nodes, {len(found.members):,} memberships"
    else:
        _refuse_score_names(found)
        what = f"{', '.join(found.values.columns)} on {len(found.values):,} proteins"
    graph.annotate(found, stored.name)
    progress.note(f"Stored {found.source}: {what}.")
    return report


def _refuse_score_names(table: PropertyTable) -> None:
    """The graph guards stored scores; this also keeps the place of those not yet computed."""
    methods = [name.replace("-", "_") for name in registry.names()]
    reserved = {f"{method}_{ending}" for method in methods for ending in ("score", "rank")}
    if taken := sorted(reserved.intersection(table.values.columns)):
        raise InputError(
            f"The protein property {taken[0]!r} is kept for a method's result. Rename the column, "
            "or give --prefix."
        )


def _read(
    dataset: Dataset, file: Given, ids: Ids, options: dict[str, Any]
) -> tuple[Annotation | PropertyTable, InputReport]:
    names = dataset.names
    reports: Iterable[InputReport] = ()
    if mappings := ids if isinstance(ids, list | tuple) else [ids]:
        names, reports = add_names(dataset.proteins, names, mappings)
    options["taxon"] = options.get("taxon") or dataset.settings.get("taxon")
    found, report = read_annotations(file, dataset.proteins, names, **options)
    for each in (*reports, report):
        progress.note(each.describe(len(dataset.proteins)))
    return found, report
