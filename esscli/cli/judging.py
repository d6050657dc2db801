"""The options that `evaluate` and `report` share, and how tables of measures are shown."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

import typer
lazy import pandas as pd

from esscli.cli.inputs import Inputs
from esscli.cli.options import DatasetName, Methods, Parameters, Scheduler, parse_parameters
from esscli.cli.output import Output
from esscli.cli.source import rankings_from
from esscli.core import progress
lazy from esscli.api.evaluation import Evaluation, read_scores
lazy from esscli.api.figures import save_figures
lazy from esscli.core.dataset import Dataset
lazy from esscli.core.ranking import Ranking
lazy from esscli.report.figures import check_format

Cutoffs = Annotated[
    list[str] | None, typer.Option(help="Cut-offs, such as 100,200,5%. Default: 100 to 600.")
]
Seed = Annotated[int, typer.Option(help="The same seed gives the same result.")]

_SCREEN_ROWS = 60
_OTHERS = "Other people's methods"


@dataclass(frozen=True)
class Judging:
    """Which rankings are judged, and how."""

    dataset: DatasetName = None
    method: Methods = None
    param: Parameters = None
    top: Cutoffs = None
    against: Annotated[
        list[str] | None,
        typer.Option(help="References to compare with, or all. Default: fdp, poem, ion, rank-sum."),
    ] = None
    resamples: Annotated[int, typer.Option(help="Bootstrap resamples.")] = 1000
    confidence: Annotated[float, typer.Option(help="The level of the intervals.")] = 0.95
    seed: Seed = 0
    scheduler: Scheduler = None
    figures: Annotated[Path | None, typer.Option(help="Write the figures to this folder.")] = None
    figure_format: Annotated[str, typer.Option(help="The figures' formats.")] = "svg,pdf,png"
    scores: Annotated[
        list[str] | None,
        typer.Option(
            metavar="[NAME=]FILE",
            help="A table of proteins and scores to judge too. Repeat it for several.",
            rich_help_panel=_OTHERS,
        ),
    ] = None
    scores_columns: Annotated[
        str | None,
        typer.Option(help="SCORE or PROTEIN,SCORE, by name or number.", rich_help_panel=_OTHERS),
    ] = None
    lower_is_better: Annotated[
        bool | None,
        typer.Option(
            "--lower-is-better/--higher-is-better",
            help="Default: higher, but for ranks and p-values.",
            rich_help_panel=_OTHERS,
        ),
    ] = None

    def __post_init__(self) -> None:
        if self.figures is not None:
            for form in self.figure_format.split(","):
                check_format(form)

    @property
    def options(self) -> dict[str, Any]:
        """The keywords of `esscli.evaluate`."""
        names = ("top", "against", "resamples", "confidence", "seed", "scheduler")
        return {name: getattr(self, name) for name in names}

    def rankings(self, inputs: Inputs, annotated: bool) -> tuple[Dataset, list[Ranking]]:
        """The data set, with the stored or computed rankings and then those from files."""
        parameters = parse_parameters(self.param)
        dataset, found = rankings_from(
            inputs, self.dataset, self.method, parameters, annotated, self.scheduler
        )
        reading = {
            "columns": self.scores_columns.split(",") if self.scores_columns else (),
            "lower_is_better": self.lower_is_better,
            "decimal": inputs.decimal or "auto",
        }
        for item in self.scores or ():
            name, _, path = ("", "", item) if Path(item).exists() else item.rpartition("=")
            found.append(read_scores(dataset, path, name, **reading))
        return dataset, found

    def save_figures(self, evaluation: Evaluation, ablation: bool) -> None:
        """Write the figures, if a folder was named."""
        if self.figures is not None:
            written = save_figures(
                evaluation, self.figures, self.figure_format.split(","), ablation
            )
            progress.note(f"Wrote {len(written)} figure files to {self.figures}")


def show_table(output: Output, table: pd.DataFrame, title: str = "") -> None:
    """Print measures. For a screen they are rounded, and `scored` stands for coverage."""
    if output.form == "table":
        counts = [name for name in table if str(name).startswith(("top_", "by_degree_"))]
        places = {name: 3 for name in table if name not in ("p", "p_holm")}
        table = table.round(places | dict.fromkeys(counts, 1))
        table = table.drop(columns="coverage", errors="ignore")
    output.show(table, title, _SCREEN_ROWS)
