"""SGD's phenotype_data.tab. A gene is called by whether its null mutant is viable."""

import re

import numpy as np

from esscli.loaders.formats import Format
from esscli.loaders.labels.calls import Calls, Job
from esscli.loaders.matching import match_rows
from esscli.loaders.table import Table

_FEATURE, _SYMBOL, _SGD_ID, _MUTANT, _STRAIN, _PHENOTYPE = 0, 2, 3, 6, 8, 9


def recognises(table: Table) -> bool:
    return table.width > _PHENOTYPE and all(
        re.fullmatch(r"S\d{9}", row[_SGD_ID]) for row in table.sample
    )


def read(job: Job) -> Calls:
    names = [_FEATURE, _SGD_ID, _SYMBOL]
    rows = job.table.read([*names, _MUTANT, _STRAIN, _PHENOTYPE], literal=True)
    job.tally.read = len(rows)
    phenotype = rows[_PHENOTYPE].str.lower()
    reasons = {
        "not about viability": ~phenotype.isin(["viable", "inviable"]),
        "not a null mutant": rows[_MUTANT].str.lower() != "null",
    }
    rows = rows[job.tally.sift(len(rows), dict(reasons))]
    if job.options.screen is not None:
        rows = rows[job.choose_screen(rows[_STRAIN], rows[_FEATURE], [])]
    found = match_rows(rows[names], job.lexicon, job.tally)
    return Calls(found, np.asarray(phenotype[rows.index] == "inviable", dtype=float))


FORMAT = Format("sgd-phenotypes", recognises, read)
