"""Expression profiles from tables, PCL files and GEO series matrices."""

import numpy as np
import pandas as pd

from esscli.core.dataset import Expression, Floats
from esscli.core.errors import InputError, LimitError
from esscli.core.load_report import InputReport
from esscli.loaders.expression import geo
from esscli.loaders.expression.platform import match_probes
from esscli.loaders.expression.samples import sample_columns, time_points
from esscli.loaders.expression.values import average, by_protein, fill_gaps, find_scale
from esscli.loaders.formats import Format, choose
from esscli.loaders.identifiers import Lexicon
from esscli.loaders.matching import match_rows, name_columns
from esscli.loaders.options import Options
from esscli.loaders.source import Given
from esscli.loaders.table import Table
from esscli.loaders.tally import Tally

MOST_VALUES = 100_000_000
_NOT_GENES = (
    r"(?i)e(weight|order)"
    r"|__(no_feature|ambiguous|too_low_aqual|not_aligned|alignment_not_unique)"
)

# A format's reader gives the title of each column.
FORMATS = (
    geo.FORMAT,
    Format("pcl", lambda table: "gweight" in table.keys, lambda table: list(table.header)),
    Format("table", lambda table: True, lambda table: list(table.header)),
)


def _read_rows(table: Table, names: list[int], samples: list[int]) -> tuple[pd.DataFrame, Floats]:
    genes, values, size = [], [], 0
    for rows in table.chunks([*names, *samples], strict=True):
        if (size := size + len(rows) * len(samples)) > MOST_VALUES:
            raise LimitError(
                f"{table.name} has over {MOST_VALUES:,} values, which is the limit. "
                "Choose fewer samples with --samples."
            )
        genes.append(rows[names])
        values.append(table.numbers(rows[samples]))
    return pd.concat(genes), np.concatenate(values)


def read_expression(
    given: Given, platform: Given | None, lexicon: Lexicon, options: Options
) -> tuple[Expression, Tally, list[InputReport]]:
    """The network's profiles, their account, and the platform's report if there is one."""
    table = Table(given, decimal=options.decimal)
    tally = Tally("expression", table.source)
    titles = choose(FORMATS, table, options.expression_format, tally)(table)
    samples, summaries = sample_columns(table)
    if options.expression_column is None:
        names = name_columns(table, [*samples, *summaries])
    else:
        names = [table.column(options.expression_column)]
        samples = [at for at in samples if at not in names]
    if len(samples) < 2 and table.sample:
        raise table.error(
            "expression needs a row for each gene, with its name and then two or more numbers. "
            f"The columns are {table.describe(range(table.width))}."
        )
    if summaries:
        tally.notes.append(f"columns that are not samples: {table.describe(summaries)}")
    spellings = [
        [known[at] if at < len(known) and known[at] else str(n) for n, at in enumerate(samples, 1)]
        for known in (titles, table.header)
    ]
    groups = time_points(table, spellings, options)
    used = sorted({at for group in groups for at in group})
    genes, values = _read_rows(table, names, [samples[at] for at in used])
    tally.read = len(genes)
    kept = tally.sift(
        len(genes),
        {
            "not a gene": genes[names[0]].str.fullmatch(_NOT_GENES),
            "no values": np.isnan(values).all(axis=1),
        },
    )
    if len(groups) < 2 or not kept.any():
        raise table.error("expression needs values at two or more time points.")
    genes, values = genes[kept], values[kept]
    scale, typical = find_scale(values, options.scale, tally)

    reports = []
    if platform is not None:
        found, report = match_probes(Table(platform), genes[names[0]], lexicon, tally)
        reports.append(report)
    else:
        try:
            found = match_rows(genes, lexicon, tally)
        except InputError as error:
            if not (used_platform := geo.metadata(table, "Sample_platform_id")):
                raise
            raise InputError(
                f"{error} For probes, give {used_platform[0]}'s table with --platform."
            ) from error
    place = {at: column for column, at in enumerate(used)}
    values = average(values[found >= 0], [[place[at] for at in group] for group in groups])
    whole = fill_gaps(values, tally)
    if not whole.any():
        raise table.error(f"no profile is left of {tally.read:,} rows ({tally.losses()}).")
    profiles = by_protein(
        values[whole], found[found >= 0][whole], len(lexicon.proteins), options.repeated, tally
    )
    labels = tuple(spellings[0][group[0]] for group in groups)
    return Expression(profiles, labels, scale, typical), tally, reports
