"""The options that name a data set's files."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from esscli.core.dataset import Dataset


def _option(text: str) -> Any:
    return typer.Option(help=text, rich_help_panel="Input files", show_default=False)


@dataclass(frozen=True)
class Inputs:
    """Each field is the keyword of `esscli.read` with the same name; None leaves its default."""

    example: Annotated[str | None, _option("yeast-dip, yeast-sc, yeast-krogan or synthetic.")] = (
        None
    )
    ppi: Annotated[Path | None, _option("The interaction network.")] = None

    @property
    def given(self) -> dict[str, Any]:
        """The options that were set. With none, a command works on the graph."""
        return {name: value for name, value in asdict(self).items() if value is not None}

    def read(self, name: str | None = None, annotated: bool = True) -> "Dataset":
        """Read the files. Without `annotated`, an example's annotations are left unread."""
        from esscli.api.reading import read

        return read(name=name, annotated=annotated, **self.given)
