"""The Database of Essential Genes' annotation file, which holds every organism's."""

import re

import numpy as np

from esscli.loaders import taxa
from esscli.loaders.formats import Format
from esscli.loaders.labels.calls import Calls, Job
from esscli.loaders.matching import account, fall_back
from esscli.loaders.table import Table

_ACCESSION = re.compile(r"DN?EG\d{8}")
# Columns, counted from the gene's accession: newer files have the data set's before it.
_NAME, _REFERENCE, _ORGANISM = 1, 2, 6
_LOCUS_TAG, _UNIPROT = 9, 11


def _accession_column(table: Table) -> int | None:
    first = table.sample[0][:2] if table.sample else []
    return next((at for at, cell in enumerate(first) if _ACCESSION.fullmatch(cell)), None)


def read(job: Job) -> Calls:
    start = _accession_column(job.table) or 0
    columns = [0, _NAME, _REFERENCE, _ORGANISM, _LOCUS_TAG, _UNIPROT]
    rows = job.table.read([start + at for at in columns], literal=True).set_axis(columns, axis=1)
    if rows[0].str.startswith("DNEG").any():
        raise job.refuse_non_essential("its DNEG accessions show")
    job.tally.read = len(rows)
    species = taxa.species_name(job.taxon)
    likely = [name for name in rows[_ORGANISM].unique() if species and name.startswith(species)]
    rows = rows[job.choose_screen(rows[_ORGANISM], rows[_NAME], likely)]
    locus = rows[_LOCUS_TAG].str.replace(r"^locus_tag:([^;]*).*", r"\1", regex=True)
    found = job.lexicon.match(locus)
    for names in (rows[_UNIPROT], rows[_NAME], rows[_REFERENCE]):
        found = fall_back(found, job.lexicon.match(names))
    account(rows[_NAME], found, job.lexicon, job.tally)
    return Calls(found, np.ones(len(found)))


FORMAT = Format("deg", lambda table: _accession_column(table) is not None, read)
