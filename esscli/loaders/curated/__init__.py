"""Curated biology: ontology terms, complexes, gene sets and tables of protein properties."""

import re
from collections.abc import Sequence
from typing import Any

from esscli.core import progress
from esscli.core.annotations import Annotation, PropertyTable
from esscli.core.errors import InputError
from esscli.core.load_report import InputReport
from esscli.core.names import Names
from esscli.loaders.curated import complex_portal, corum, cyc2008, gaf, gmt, plain, slim
from esscli.loaders.curated.header import with_header
from esscli.loaders.curated.obo import is_ontology
from esscli.loaders.curated.request import Request
from esscli.loaders.formats import Format, choose
from esscli.loaders.identifiers import Lexicon
from esscli.loaders.numbers import Decimal
from esscli.loaders.options import Columns, Options, listed
from esscli.loaders.source import Given, open_source
from esscli.loaders.table import Table
from esscli.loaders.tally import Tally

FORMATS: tuple[Format[Any], ...] = (
    gaf.FORMAT,
    slim.FORMAT,
    complex_portal.FORMAT,
    corum.FORMAT,
    cyc2008.FORMAT,
    gmt.FORMAT,
    *plain.FORMATS,
)


def read_annotations(
    given: Given,
    proteins: Sequence[str],
    names: Names | None = None,
    *,
    source: str | None = None,
    obo: Given | None = None,
    format: str | None = None,
    taxon: int | None = None,
    columns: Columns = (),
    prefix: str = "",
    decimal: Decimal = "auto",
) -> tuple[Annotation | PropertyTable, InputReport]:
    """What a file says about a network's proteins, and the account of its rows.

    Args:
        source: The name to store it under; by default the file's.
        obo: An ontology, which gives terms their names and ancestors.
        format: One of `FORMATS`, in place of recognising it.
        taxon: The organism to keep from a file of several.
        columns: Of a plain table: the protein's, and then those of the properties, or those of
            the group and its name.
        prefix: Put before the name of each property.
    """
    checked = Options.checked({"taxon": taxon, "decimal": decimal})
    lexicon = Lexicon.of(proteins, names)
    table = Table(given, decimal=checked.decimal)
    if is_ontology(table):
        raise table.error("this is an ontology, which names no protein. Give it with --obo.")
    if source is None and table.source.header is not None:
        raise InputError("Annotations from a DataFrame need a name: give source=...")
    request = Request(
        with_header(table, lexicon),
        lexicon,
        Tally("annotations", table.source),
        source or re.sub(r"(?<=.)\.(gz|bz2|xz)$", "", table.name),
        ontology=None if obo is None else open_source(obo),
        taxon=checked.taxon,
        columns=listed(columns.split(",") if isinstance(columns, str) else columns),
        prefix=prefix,
    )
    named = format or ("table" if request.columns else None)
    read = choose(FORMATS, request.table, named, request.tally)
    with progress.step(f"Reading {table.name}"):
        found = read(request)
    if obo is not None and not (isinstance(found, Annotation) and found.kind == "Term"):
        request.tally.notes.append("it holds no terms, so the ontology is not used")
    covered = found.members["protein"] if isinstance(found, Annotation) else found.values.index
    return found, request.tally.report(covered.nunique())
