"""Reading a data set from files, DataFrames or an example."""

import re
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from esscli.analysis.activity import FEWEST_POINTS, activity_from_expression
from esscli.core import progress
from esscli.core.atomic import replacing
from esscli.core.dataset import Dataset
from esscli.core.errors import InputError
from esscli.loaders.assembly import Files, assemble
from esscli.loaders.examples import YEAST, with_biology, yeast_inputs
from esscli.loaders.options import Options
from esscli.loaders.source import Given
from esscli.server.settings import cache
lazy from esscli.loaders.synthetic import generate

EXAMPLES = (*YEAST, "synthetic")


def read(
    ppi: Any = None,
    *,
    expression: Given | None = None,
    platform: Given | None = None,
    activity: Given | None = None,
    orthologs: Given | list[Given] | None = None,
    essential: Given | None = None,
    ids: Given | list[Given] | None = None,
    example: str | None = None,
    name: str | None = None,
    annotated: bool = True,
    unmapped: str | PathLike[str] | None = None,
    **options: Any,
) -> Dataset:
    """Read a network and whatever else is known about its proteins.

    Each input is a path, whose format is recognised from its content, or a DataFrame or Series.
    `Dataset.reports` accounts for every row.

    Args:
        ppi: The interactions; a networkx graph will do too.
        expression: Genes by samples. Activity is computed from it, unless that is given.
        platform: The table that says which gene each probe of `expression` measures.
        activity: Flags of proteins by time points, or rows of a time point and two proteins.
        orthologs: Counts of species, OrthoFinder's groups, or InParanoid's tables.
        essential: The essential genes, or a label for each gene.
        ids: One or more mappings between kinds of identifier.
        example: One of `EXAMPLES`. Inputs and options given with a yeast example replace its own.
        name: The data set's name. By default that of the example, or of the network's file.
        annotated: Whether to read an example's complexes and GO terms.
        unmapped: A file to write with the names that reached no protein.
        options: The fields of `esscli.loaders.options.Options`, such as `period`, `noise_filter`,
            `scale`, `taxon`, `min_score` and `unlisted`.

    >>> import pandas as pd
    >>> read(pd.DataFrame({"gene1": ["A", "B"], "gene2": ["B", "C"]}), essential=pd.Series(["B"]))
    <Dataset network: 3 proteins, 2 interactions; essential, network>
    """
    given = {
        "ppi": ppi,
        "expression": expression,
        "platform": platform,
        "activity": activity,
        "orthologs": _several(orthologs),
        "essential": essential,
        "ids": _several(ids),
    }
    given = {kind: value for kind, value in given.items() if value is not None}
    options = {option: value for option, value in options.items() if value is not None}
    if example == "synthetic":
        return _with_activity(_synthetic(name, annotated, given, options))
    if example in YEAST:
        files, settings = yeast_inputs(example, cache(), given)
    elif example is not None:
        raise InputError(
            f"There is no example {example!r}. The examples are {', '.join(EXAMPLES)}."
        )
    elif ppi is None:
        raise InputError("A data set needs a network: give --ppi, or --example.")
    else:
        files, settings = Files(**given), {}
    dataset, lost = assemble(
        name or example or _name_of(ppi), files, Options.checked(settings | options)
    )
    if example is not None:
        dataset = with_biology(dataset, cache(), annotated)
        dataset = replace(dataset, settings={"example": example, **dataset.settings})
    dataset = _with_activity(dataset)
    if unmapped is not None:
        with replacing(Path(unmapped)) as draft:
            lost.to_csv(draft, sep="\t", index=False)
    return dataset


def _several(given: Given | list[Given] | None) -> list[Given] | None:
    if isinstance(given, list | tuple):
        return list(given) or None
    return None if given is None else [given]


def _name_of(ppi: Any) -> str:
    if not isinstance(ppi, str | PathLike):
        return "network"
    return (
        re.sub(r"(\.[A-Za-z]\w{0,6})?(\.(gz|zip|bz2|xz))?(::.*)?$", "", Path(ppi).name, count=1)
        or "network"
    )


def _synthetic(
    name: str | None, annotated: bool, files: dict[str, Any], options: dict[str, Any]
) -> Dataset:
    if extra := [*files, *sorted(options.keys() - {"period", "noise_filter"})]:
        raise InputError(
            f"The synthetic example is generated, so it takes no --{extra[0].replace('_', '-')}."
        )
    dataset, chosen = generate(), Options.checked(options)
    return replace(
        dataset,
        name=name or dataset.name,
        annotations=dataset.annotations if annotated else (),
        settings={**dataset.settings, **{option: getattr(chosen, option) for option in options}},
    )


def _with_activity(dataset: Dataset) -> Dataset:
    """Compute activity from expression, and say in its report what came of that."""
    expression, settings = dataset.expression, dataset.settings
    if expression is None or dataset.activity is not None:
        return dataset
    if len(expression.samples) < FEWEST_POINTS and settings.get("period") is None:
        activity, note = None, f"no activity: that needs {FEWEST_POINTS} or more time points"
    else:
        with progress.step("Computing activity"):
            activity = activity_from_expression(
                expression, dataset.edges, settings.get("period"), settings["noise_filter"]
            )
        active = activity.flags.any(axis=1).sum()
        note = f"{len(activity.labels)} time points; proteins that are ever active: {active:,}"
    reports = (
        replace(report, notes=(*report.notes, note)) if report.input == "expression" else report
        for report in dataset.reports
    )
    return replace(dataset, activity=activity, reports=tuple(reports))
