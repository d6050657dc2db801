"""`esscli enrich`."""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from esscli.cli.inputs import Inputs
from esscli.cli.options import DatasetName, Methods, Parameters, parse_parameters
from esscli.cli.output import Output
from esscli.core.errors import InputError
lazy from esscli.analysis.registry import DEFAULT_METHOD
lazy from esscli.api import enrichment
lazy from esscli.api.annotation import annotate
lazy from esscli.cli.source import rankings_from

_WHAT = "What to test"
_AGAINST = "Against what"
_INPUTS = ("annotations", "essential")
_SCREEN_COLUMNS = ["method", "set", "id", "name", "overlap", "group_size", "fold", "q_value"]


def _option(text: str, panel: str, *names: str) -> Any:
    return typer.Option(*names, help=text, rich_help_panel=panel)


def enrich(
    inputs: Inputs,
    output: Output,
    dataset: DatasetName = None,
    method: Methods = None,
    param: Parameters = None,
    top: Annotated[
        str | None,
        _option("A count, or a share such as 5%. Default: 100; with --complexes, 200.", _WHAT),
    ] = None,
    hubs: Annotated[Literal["date", "party"] | None, _option("A class of hubs.", _WHAT)] = None,
    modules: Annotated[bool, _option("Each module.", _WHAT, "--modules")] = False,
    complexes: Annotated[
        bool,
        _option("Instead, count how the top falls into known complexes.", _WHAT, "--complexes"),
    ] = False,
    source: Annotated[
        list[str] | None, _option("Only the annotations of this name. Repeatable.", _AGAINST)
    ] = None,
    annotations: Annotated[
        list[Path] | None, _option("An annotation file, read for this run. Repeatable.", _AGAINST)
    ] = None,
    obo: Annotated[Path | None, _option("The ontology for such a file.", _AGAINST)] = None,
    aspect: Annotated[
        list[str] | None, _option("Only GO terms of aspect C, F or P. Repeatable.", _AGAINST)
    ] = None,
    min_size: Annotated[int, _option("Skip groups with fewer proteins.", _AGAINST)] = 2,
    max_size: Annotated[int | None, _option("Skip groups with more proteins.", _AGAINST)] = None,
    fdr: Annotated[float, typer.Option(help="False discovery rate; 1 shows every overlap.")] = 0.05,
) -> None:
    """Find the terms, complexes and gene sets enriched in a top list, hub class or module.

    Without --method: poem for hubs and modules, else the stored rankings (from files, consensus).
    """
    if complexes and (hubs or modules or aspect):
        raise InputError("--complexes takes a top list: leave out --hubs, --modules and --aspect.")
    if obo and not annotations:
        raise InputError("--obo goes with --annotations FILE.")
    if not method and (hubs or modules or inputs.given):
        method = ["poem" if hubs or modules else DEFAULT_METHOD]
    data, rankings = rankings_from(
        inputs, dataset, method, parse_parameters(param), annotated=True, enough=_INPUTS
    )
    for file in annotations or ():
        data = annotate(data, file, obo=obo)
    if complexes:
        table = enrichment.top_in_complexes(data, rankings, top=top or 200, sources=source)
        output.show(table, f"Top lists in known complexes: {data.title}", rows=None)
        return
    table = enrichment.enrich(
        data,
        rankings,
        top=top,
        hubs=hubs,
        modules=modules,
        sources=source,
        aspects=aspect,
        min_size=min_size,
        max_size=max_size,
        fdr=fdr,
    )
    output.show(
        table[_SCREEN_COLUMNS] if output.form == "table" else table, f"Enrichment: {data.title}"
    )


COMMANDS = [enrich]
