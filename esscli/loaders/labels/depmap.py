"""DepMap's lists, which write a gene as `SYMBOL (Entrez id)`."""

import re

import numpy as np

from esscli.loaders.formats import Format
from esscli.loaders.labels.calls import Calls, Job
from esscli.loaders.labels.plain import check_not_non_essential
from esscli.loaders.matching import account, fall_back
from esscli.loaders.table import Table

_GENE = r"^(\S+) \((\d+)\)$"


def recognises(table: Table) -> bool:
    return table.width == 1 and 2 * sum(
        bool(re.match(_GENE, row[0])) for row in table.sample
    ) > len(table.sample)


def read(job: Job) -> Calls:
    check_not_non_essential(job)
    genes = job.table.read([0])[0]
    job.tally.read = len(genes)
    symbols, entrez = (genes.str.replace(_GENE, part, regex=True) for part in (r"\1", r"\2"))
    # The list of controls has the same header as the essentials, and may have been renamed.
    if symbols.str.match(r"OR\d+[A-Z]\d").sum() > 20 and not symbols.str.match(r"RP[LS]\d").any():
        raise job.refuse_non_essential(
            "its olfactory receptors and lack of ribosomal proteins show"
        )
    found = fall_back(job.lexicon.match(entrez), job.lexicon.match(symbols))
    account(genes, found, job.lexicon, job.tally)
    return Calls(found, np.ones(len(found)))


FORMAT = Format("depmap", recognises, read)
