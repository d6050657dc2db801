"""The options that name a data set's files, and say how to read them."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated, Any

import typer

lazy from esscli.api.reading import read
lazy from esscli.core.dataset import Dataset


def _option(panel: str, text: str, metavar: str | None = None) -> Any:
    return typer.Option(help=text, metavar=metavar, rich_help_panel=panel, show_default=False)


def _file(text: str, metavar: str = "FILE") -> Any:
    return _option("Input files", text, metavar)


def _filter(text: str, metavar: str) -> Any:
    return _option("What to keep", text, metavar)


def _expression(text: str, metavar: str) -> Any:
    return _option("Expression", text, metavar)


def _layout(text: str, metavar: str | None = "FORMAT") -> Any:
    return _option("Layout, where the content does not show it", text, metavar)


@dataclass(frozen=True)
class Inputs:
    """Each field is the keyword of `esscli.read` with the same name; None leaves its default."""

    example: Annotated[
        str | None, _file("yeast-dip, yeast-sc, yeast-krogan or synthetic.", "NAME")
    ] = None
    ppi: Annotated[
        Path | None, _file("The network: a table, MITAB, BioGRID, STRING, SIF or GraphML.")
    ] = None
    expression: Annotated[
        Path | None, _file("Genes by samples: a table or a GEO series matrix.")
    ] = None
    platform: Annotated[Path | None, _file("The table that gives each probe's gene.")] = None
    activity: Annotated[
        Path | None, _file("Flags of proteins by time, or rows of time, protein, protein.")
    ] = None
    orthologs: Annotated[
        list[Path] | None,
        _file("Counts, OrthoFinder's groups, or InParanoid tables (repeat it, or give a folder)."),
    ] = None
    essential: Annotated[
        Path | None, _file("A list, a table of labels, DEG, OGEE, DepMap or SGD phenotypes.")
    ] = None
    ids: Annotated[
        list[Path] | None,
        _file(
            "A mapping: SGD features, STRING aliases or info, UniProt, gene_info or a table. "
            "Repeat it for more."
        ),
    ] = None
    unmapped: Annotated[
        Path | None, _file("Write the names that reach no protein to this file.")
    ] = None

    taxon: Annotated[
        int | None, _filter("The organism's NCBI taxon, for files that hold several.", "ID")
    ] = None
    min_score: Annotated[
        float | None,
        _filter("The least confidence of an interaction. Default for STRING: 700.", "SCORE"),
    ] = None
    interactions: Annotated[
        str | None,
        _filter("physical (default), or all to keep genetic and functional ones.", "KIND"),
    ] = None
    screen: Annotated[
        str | None, _filter("OGEE's data set, DEG's organism or SGD's strain.", "NAME")
    ] = None
    species: Annotated[
        str | None, _filter("The network's species in OrthoFinder's or InParanoid's table.", "NAME")
    ] = None
    unlisted: Annotated[
        str | None, _filter("What a protein with no label is: non-essential or unknown.", "CALL")
    ] = None

    period: Annotated[
        int | None, _expression("Samples per cycle. The cycles are averaged.", "N")
    ] = None
    noise_filter: Annotated[str | None, _expression("ar (default) or mean.", "FILTER")] = None
    scale: Annotated[
        str | None, _expression("auto (default), linear, log2, log10, ln or as-is.", "SCALE")
    ] = None
    samples: Annotated[
        str | None,
        _expression(
            "Names, numbers or ranges, in time order: 1-12, or a1+a2,b1+b2 to average replicates.",
            "LIST",
        ),
    ] = None
    replicates: Annotated[int | None, _expression("Average every N consecutive samples.", "N")] = (
        None
    )
    repeated: Annotated[
        str | None,
        _expression("Several rows of one protein: mean (default), highest, first or last.", "RULE"),
    ] = None

    ppi_columns: Annotated[
        str | None,
        _layout("Two protein columns, then perhaps a confidence, by name or number.", "LIST"),
    ] = None
    ppi_header: Annotated[
        bool | None, _layout("Whether the network's first row names its columns.", None)
    ] = None
    expression_column: Annotated[
        str | None, _layout("The column that names the gene.", "COLUMN")
    ] = None
    orthologs_columns: Annotated[
        str | None, _layout("The count's column, or the protein's and the count's.", "LIST")
    ] = None
    essential_columns: Annotated[
        str | None, _layout("The label's column, or the protein's and the label's.", "LIST")
    ] = None
    decimal: Annotated[str | None, _layout("The decimal mark: point or comma.", "MARK")] = None
    ppi_format: Annotated[str | None, _layout("mitab, biogrid, string, sif, graphml or table.")] = (
        None
    )
    expression_format: Annotated[str | None, _layout("geo, pcl or table.")] = None
    orthologs_format: Annotated[
        str | None, _layout("orthofinder, inparanoid-sqltable, inparanoid-table or table.")
    ] = None
    essential_format: Annotated[
        str | None, _layout("ogee, deg, sgd-phenotypes, depmap, table or list.")
    ] = None
    ids_format: Annotated[
        str | None,
        _layout(
            "sgd-features, string-info, string-aliases, gene-info, uniprot, "
            "uniprot-selected or table."
        ),
    ] = None

    @property
    def given(self) -> dict[str, Any]:
        """The options that were set. With none, a command works on the graph."""
        return {name: value for name, value in asdict(self).items() if value not in (None, [])}

    def read(self, name: str | None = None, annotated: bool = True) -> Dataset:
        """Read the files. Without `annotated`, an example's annotations are left unread."""
        return read(name=name, annotated=annotated, **self.given)
