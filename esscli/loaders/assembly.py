"""The inputs of a load, read in turn and joined on the network's proteins."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from esscli.core import progress
from esscli.core.dataset import Dataset
from esscli.core.errors import InputError
from esscli.loaders.activity import read_activity
from esscli.loaders.expression import read_expression
from esscli.loaders.identifiers import Lexicon, same_genes
from esscli.loaders.labels import read_labels
from esscli.loaders.mappings import extend, read_mapping
from esscli.loaders.networks import read_network
from esscli.loaders.options import Options
from esscli.loaders.orthologs import read_orthologs
from esscli.loaders.source import Given
from esscli.loaders.tally import Tally


@dataclass(frozen=True)
class Files:
    """The inputs of a load. Only the network is required."""

    ppi: Any
    expression: Given | None = None
    platform: Given | None = None
    activity: Given | None = None
    orthologs: Sequence[Given] = ()
    essential: Given | None = None
    ids: Sequence[Given] = ()


def assemble(name: str, files: Files, options: Options) -> tuple[Dataset, pd.DataFrame]:
    """The data set, and the names that reached no protein, each with its input and the reason.

    It has activity only if that was given.
    """
    if files.platform is not None and files.expression is None:
        raise InputError(
            "--platform names the genes of an expression table: give --expression too."
        )
    with progress.step("Reading the network"):
        network = read_network(files.ppi, options)
    used = network.used()
    own = network.own_records()
    with progress.step("Reading identifiers"):
        mappings = [
            read_mapping(file, used, network.taxon, options.ids_format) for file in files.ids
        ]
        for mapping in mappings:
            if merged := same_genes(network.used(), mapping.records):
                network.rename(merged)
                own["record"] = own["record"].replace(merged)
                network.tally.notes.append(
                    f"names merged with another of the same gene: {len(merged):,}"
                )
        proteins, edges, confidence = network.network()
        network.tally.covered = len(proteins)
        lexicon, reports = extend(Lexicon(proteins).with_own(own), mappings)

    inputs: dict[str, Any] = {}
    tallies: list[Tally] = []
    with progress.step("Reading the other inputs"):
        if files.expression is not None:
            inputs["expression"], tally, more = read_expression(
                files.expression, files.platform, lexicon, options
            )
            tally.covered = int((~np.isnan(inputs["expression"].values[:, 0])).sum())
            tallies.append(tally)
            reports += more
        if files.activity is not None:
            inputs["activity"], tally = read_activity(files.activity, lexicon, edges)
            tally.covered = int(inputs["activity"].flags.any(axis=1).sum())
            tallies.append(tally)
        if files.orthologs:
            inputs["orthologs"], several = read_orthologs(files.orthologs, lexicon, options)
            tallies += several
        if files.essential is not None:
            inputs["essential"], tally = read_labels(
                files.essential, lexicon, network.taxon, options
            )
            tallies.append(tally)

    settings = {"period": options.period, "noise_filter": options.noise_filter} | options.changed()
    settings |= {"taxon": network.taxon} if network.taxon else {}
    settings |= {"min_score": network.min_score} if network.min_score is not None else {}
    settings |= {"scale": inputs["expression"].scale} if "expression" in inputs else {}
    dataset = Dataset(
        name,
        proteins,
        edges,
        confidence,
        names=lexicon.names(),
        settings=settings,
        reports=(network.tally.report(), *reports, *(tally.report() for tally in tallies)),
        **inputs,
    )
    unmapped = [
        (tally.input, *item) for tally in tallies for item in sorted(tally.unmapped.items())
    ]
    return dataset, pd.DataFrame(unmapped, columns=["input", "name", "reason"])
