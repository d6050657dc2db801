"""`esscli explain`, `hubs`, `modules`, `neighbourhood`, `active` and `compare`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from esscli.cli.options import DatasetName, Methods, Top
from esscli.cli.output import SCREEN_ROWS, Output
from esscli.cli.source import opened
from esscli.core import progress
from esscli.core.errors import InputError
lazy from esscli.analysis.registry import DEFAULT_METHOD
lazy from esscli.api.ranking import method_names

Protein = Annotated[str, typer.Argument(help="An identifier, symbol or alias.")]
Stored = Annotated[str, typer.Option("--method", "-m", help="The stored ranking.")]
_TIME = typer.Option("--time", "-t", help="A time point: its number, from 1, or its label.")
_SHARED_TOP = 100


def explain(
    output: Output,
    protein: Protein,
    dataset: DatasetName = None,
    picture: Annotated[
        Path | None, typer.Option(help="Draw its strongest partners to this PNG, SVG or PDF.")
    ] = None,
) -> None:
    """Show why a protein ranks where it does."""
    with opened(dataset) as (graph, dataset):
        frame = graph.explain(protein, dataset, picture)
    if output.form != "table" or output.output:
        return output.show(frame)
    for section, rows in frame.groupby("section", sort=False):
        if section == "browser":
            # In a table the address would be folded, and no longer a link.
            print(f"Its neighbourhood in Neo4j Browser:\n{rows['detail'].item()}")
        else:
            shown = rows.drop(columns="section").dropna(axis=1, how="all")
            output.show(shown.rename(columns={"item": section}), rows=None)
            print()
    return None


def hubs(
    output: Output,
    dataset: DatasetName = None,
    method: Stored = "poem",
    hub_class: Annotated[
        Literal["date", "party"] | None, typer.Option("--class", help="Only this class.")
    ] = None,
    min_degree: Annotated[int, typer.Option(help="Only hubs with this many partners or more.")] = 0,
    top: Top = None,
) -> None:
    """List POEM's date and party hubs, with degree and mean partner correlation."""
    with opened(dataset) as (graph, dataset):
        frame = graph.hubs(dataset, method, hub_class, min_degree)
    output.show(frame.iloc[:top], rows=top or SCREEN_ROWS)


def modules(
    output: Output,
    dataset: DatasetName = None,
    method: Stored = "poem",
    similarity: Annotated[
        float, typer.Option(help="Group modules whose Jaccard index is at least this.")
    ] = 0.8,
    top: Top = None,
) -> None:
    """List POEM's modules, with the best-matching complex and the share of essentials."""
    with opened(dataset) as (graph, dataset):
        frame = graph.modules(dataset, method, similarity)
    if output.form == "table":
        frame = frame.drop(columns=["members", "complex"], errors="ignore")
    output.show(frame.iloc[:top], rows=top or SCREEN_ROWS)


def neighbourhood(
    output: Output,
    protein: Protein,
    dataset: DatasetName = None,
    time: Annotated[str | None, _TIME] = None,
) -> None:
    """List a protein's partners, strongest first."""
    with opened(dataset) as (graph, dataset):
        output.show(graph.neighbourhood(protein, dataset, time))


def active(
    output: Output,
    time: Annotated[str, _TIME],
    dataset: DatasetName = None,
    proteins: Annotated[bool, typer.Option("--proteins", help="List proteins instead.")] = False,
) -> None:
    """List the interactions that are active at a time point."""
    with opened(dataset) as (graph, dataset):
        output.show(graph.active(time, dataset, proteins))


def compare(
    output: Output,
    method: Methods = None,
    dataset: Annotated[
        list[str] | None, typer.Option("--dataset", "-d", help="Give it twice for two data sets.")
    ] = None,
    top: Top = None,
) -> None:
    """Show how stored ranks move between two methods, or two data sets."""
    methods, datasets = method_names(method or [DEFAULT_METHOD]), dataset or []
    if max(len(methods), len(datasets)) != 2:
        raise InputError("Give --method twice, or --dataset twice.")
    with opened(datasets[0] if datasets else None) as (graph, first):
        second = datasets[-1] if datasets else first
        frame = graph.compare(methods[0], methods[-1], dataset=first, other_dataset=second)
    both = frame[["first_rank", "second_rank"]].dropna().astype(float)
    progress.note(
        f"First: {methods[0]} on {first}. Second: {methods[-1]} on {second}.\n"
        f"{len(both):,} proteins have both ranks, with Spearman's correlation "
        f"{both.corr(method='spearman').iloc[0, 1]:.3f}; "
        f"{(both.max(axis=1) <= _SHARED_TOP).sum()} are in both top {_SHARED_TOP}s."
    )
    output.show(frame.iloc[:top], rows=top or SCREEN_ROWS)


COMMANDS = [explain, hubs, modules, neighbourhood, active, compare]
