"""The real data sets that the benchmarks share."""

import os
from pathlib import Path

import esscli
from esscli.core.dataset import Dataset

YEAST = ("yeast-dip", "yeast-krogan", "yeast-sc")
HUMAN = {"menche": "ppi_menche2015.tsv", "huri": "ppi_huri.tsv"}


def human_files(data: Path, name: str = "menche") -> dict[str, str]:
    """The keywords with which `esscli.read` reads a human network."""
    files = {
        "ppi": HUMAN[name],
        "expression": "expression_tcell_activation.tsv",
        "orthologs": "orthologs.tsv",
        "essential": "essential_depmap.tsv",
    }
    return {keyword: str(data / "human" / file) for keyword, file in files.items()}


def read_real(data: Path, name: str) -> Dataset:
    """One of `YEAST` or `HUMAN`, from the folder of real data."""
    if name in HUMAN:
        return esscli.read(name=name, **human_files(data, name))
    os.environ["ESSCLI_DATA"] = str(data / "yeast")
    return esscli.read(example=name)
