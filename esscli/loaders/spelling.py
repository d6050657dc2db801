"""The ways in which one identifier gets written."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

ACCESSION = r"(?:[OPQ]\d[A-Z\d]{3}\d|[A-NR-Z]\d(?:[A-Z][A-Z\d]{2}\d){1,2})"
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DATE = (
    rf"(?i)\d\d?[-. ]{_MONTH}(?:[-. ]\d+)?|{_MONTH}[-. ]\d\d"
    r"|\d{4}-\d\d-\d\d(?: 00:00:00)?|\d\d?/\d\d?/\d{2,4}"
)
_WRAPPINGS = (
    ("(", r"^(.+) \(\d+\)$"),  # A symbol and its Entrez id.
    ("|", r"^(?:sp|tr)\|([^|]+)\|.*$"),
    (":", r"(?i)^(?:uniprot|uniprotkb|entrez|ncbigene|geneid|ensembl|refseq|sgd|string):(.+)$"),
    (".", r"^\d+\.([A-Za-z].*)$"),  # STRING's taxon.
    (".", r"^(ENS[A-Z]*\d+|[NXYWA][MPR]_\d+)\.\d+$"),  # A version.
    (".", r"^(\d+)\.0$"),
)


def _unwrapped(names: pd.Series, mark: str, wrapping: str) -> pd.Series:
    """Names as the group of a pattern, which can match only where there is the mark."""
    marked = names.str.contains(mark, regex=False).any()
    return names.str.replace(wrapping, r"\1", regex=True) if marked else names


def without_isoform(names: pd.Series) -> pd.Series:
    """UniProt's isoforms and chains as their protein. Other names keep their hyphens.

    >>> without_isoform(pd.Series(["P04637-2", "P01308-PRO_0000015819", "YAL019W-A"])).tolist()
    ['P04637', 'P01308', 'YAL019W-A']
    """
    return _unwrapped(names, "-", rf"^({ACCESSION})(?:-\d+)?(?:-PRO_\d+)?$")


def among(names: pd.Series, others: pd.Series) -> NDArray[np.bool_]:
    """`names.isin(others)`, without the Python object that pandas makes of each of `others`."""
    found = pc.is_in(pa.array(names, pa.large_string()), pa.array(others, pa.large_string()))
    return np.asarray(found)


def in_one_case(names: pd.Series) -> pd.Series:
    """Systematic names that are also there in capitals, in capitals. Symbols keep their case.

    >>> in_one_case(pd.Series(["YAL001C", "YAL001c", "dl", "DL"])).tolist()
    ['YAL001C', 'YAL001C', 'dl', 'DL']
    """
    upper = names.str.upper()
    systematic = upper.str.fullmatch(rf"Y[A-P][LR]\d{{3}}[WC](-[A-Z])?|{ACCESSION}|ENS[A-Z]+\d+")
    return upper.where(systematic & among(upper, names), names)


def bare(names: pd.Series) -> pd.Series:
    """Names without the prefixes and suffixes that databases add.

    >>> bare(pd.Series(["4932.YAL001C", "sp|P04637-2|P53_HUMAN", "ENSG01.7", "C09D4.5"])).tolist()
    ['YAL001C', 'P04637', 'ENSG01', 'C09D4.5']
    """
    for mark, wrapping in _WRAPPINGS:
        names = _unwrapped(names, mark, wrapping)
    return without_isoform(names)


def is_date(names: pd.Series) -> pd.Series:
    """Which names a spreadsheet has turned into dates, as it does OCT1 and SEPT2."""
    return names.str.fullmatch(_DATE)


def is_blank(names: pd.Series) -> pd.Series:
    """Which cells hold no name. `NA`, `nan` and `null` are names: there are such genes."""
    return names.str.fullmatch(r"[-.?=_*/ –—]*|#[A-Z/0]+[!?]?")


def is_filler(names: pd.Series) -> pd.Series:
    """Which cells hold a word with which programs fill a gap."""
    return names.isin(["NA", "N/A", "NaN", "NULL"])
