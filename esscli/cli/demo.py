"""`esscli demo`."""

from typing import Annotated

import typer

from esscli.cli.inputs import Inputs
from esscli.cli.load import store
from esscli.cli.options import Yes
from esscli.cli.output import Output
from esscli.cli.rank import describe
from esscli.core import progress
lazy from esscli.api import browser
lazy from esscli.api.evaluation import evaluate
lazy from esscli.api.graph import connect

_METHODS = ("consensus", "poem", "fdp")


def demo(
    output: Output,
    example: Annotated[
        str, typer.Argument(help="synthetic, yeast-dip, yeast-sc or yeast-krogan.")
    ] = "synthetic",
    yes: Yes = False,
) -> None:
    """Start Neo4j, then load, rank and evaluate an example."""
    dataset = Inputs(example=example).read()
    with connect() as graph:
        store(graph, dataset, yes)
        rankings = graph.rank_many(_METHODS, dataset.name)
    for ranking in rankings:
        describe(ranking)
    output.show(evaluate(dataset, rankings).summary, f"Essential proteins found in {dataset.title}")
    if link := browser.link(graph.connection):
        progress.note(f"Neo4j Browser: {link}\nTo open it and sign in: esscli db browser")
    if example == "synthetic":
        progress.note("That was synthetic data. For real data: esscli demo yeast-dip")


COMMANDS = [demo]
