"""Labels of essentiality, one module for each format."""

import numpy as np

from esscli.core.dataset import Floats
from esscli.loaders.formats import choose
from esscli.loaders.identifiers import Lexicon
from esscli.loaders.labels import deg, depmap, ogee, plain, sgd
from esscli.loaders.labels.calls import Job
from esscli.loaders.options import Options
from esscli.loaders.source import Given
from esscli.loaders.table import Table
from esscli.loaders.tally import Tally

FORMATS = (ogee.FORMAT, deg.FORMAT, sgd.FORMAT, depmap.FORMAT, plain.TABLE, plain.LIST)


def read_labels(
    given: Given, lexicon: Lexicon, taxon: int, options: Options
) -> tuple[Floats, Tally]:
    """Each protein's label: 1, 0, or NaN where it is unknown, conditional or disputed."""
    table = Table(given)
    job = Job(table, lexicon, taxon, options, tally := Tally("essential", table.source))
    named = options.essential_format or ("table" if options.essential_columns else None)
    calls = choose(FORMATS, table, named, tally)(job)
    if not (calls.values == 1).any():
        raise table.error("it calls no gene essential. Give the essential ones to --essential.")
    proteins, values = calls.proteins[calls.proteins >= 0], calls.values[calls.proteins >= 0]
    essential, dispensable = proteins[values == 1], proteins[values == 0]
    disputed = np.intersect1d(essential, dispensable)
    kept = tally.sift(
        len(proteins),
        {
            "conditional or unknown": np.isnan(values),
            "called both ways": np.isin(proteins, disputed),
        },
    )
    unknown = (
        (calls.values == 0).any() if options.unlisted == "auto" else options.unlisted == "unknown"
    )
    labels = np.full(len(lexicon.proteins), np.nan if unknown else 0.0)
    labels[proteins] = np.nan
    labels[proteins[kept]] = values[kept]
    tally.covered = len(np.unique(proteins[kept]))
    tally.notes.append(
        f"{(labels == 1).sum():,} essential, {(labels == 0).sum():,} non-essential; unlisted "
        f"proteins are {'unknown' if unknown else 'non-essential'} (change that with --unlisted)"
    )
    return labels, tally
