"""The yeast benchmarks of the FDP and POEM papers, read as their authors read them."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from esscli.core.annotations import Annotation
from esscli.core.dataset import Dataset
from esscli.loaders.assembly import Files
from esscli.loaders.downloads import fetch
from esscli.loaders.mappings import add_names
lazy from esscli.loaders.curated import read_annotations

# Each one's network and expression.
YEAST = {
    "yeast-dip": ("DIP20101010.txt", "gene_express_data.txt"),
    "yeast-sc": ("SC_net.txt", "filtered_GE_matrix.csv"),
    "yeast-krogan": ("KroganExt.txt", "filtered_GE_matrix.csv"),
}
_ANNOTATIONS = {"cyc2008": "complexes_CYC.txt", "go-slim": "go_slim_mapping.tab"}
# The settings that belong to each file, and go when the user gives another in its place.
_SETTINGS: dict[str, dict[str, Any]] = {
    "expression": {"period": 12, "noise_filter": "mean", "scale": "as-is", "repeated": "last"},
    "orthologs": {"orthologs_columns": [2, 4]},
}


def yeast_inputs(example: str, cache: Path, own: dict[str, Any]) -> tuple[Files, dict[str, Any]]:
    """An example's files and settings, with the user's `own` files in place of its."""
    names = dict(zip(("ppi", "expression"), YEAST[example], strict=True))
    names |= {"orthologs": "protein_allorthology.txt", "essential": "Essential.txt"}
    files: dict[str, Any] = {
        kind: fetch(name, cache) for kind, name in names.items() if kind not in own
    }
    settings = {name: value for kind in files for name, value in _SETTINGS.get(kind, {}).items()}
    if "orthologs" in files:
        files["orthologs"] = [files["orthologs"]]
    return Files(**files, **own), settings


def with_biology(dataset: Dataset, cache: Path, annotated: bool) -> Dataset:
    """Add SGD's names and, if `annotated`, complexes and GO slim.

    The names come after the inputs are joined: the papers joined theirs by systematic name alone.
    """
    names, reports = add_names(dataset.proteins, dataset.names, [fetch("SGD_features.tab", cache)])
    annotations = []
    if annotated:
        for source, file in _ANNOTATIONS.items():
            annotation, report = read_annotations(
                fetch(file, cache), dataset.proteins, names, source=source
            )
            assert isinstance(annotation, Annotation)
            annotations.append(annotation)
            reports.append(report)
    return replace(
        dataset, names=names, annotations=tuple(annotations), reports=(*dataset.reports, *reports)
    )
