"""PSI-MITAB 2.5 to 2.8, read by position since providers' headers differ."""

import re
from functools import lru_cache

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from esscli.core.dataset import Flags
from esscli.loaders import taxa
from esscli.loaders.formats import Format
from esscli.loaders.networks.collector import Collector
from esscli.loaders.networks.edge_types import rows_by_reason
from esscli.loaders.networks.mitab_names import identify
from esscli.loaders.records import each, field
from esscli.loaders.table import Table

_METHOD, _TYPE, _CONFIDENCE, _NEGATIVE = 6, 11, 14, 35
_NAMES, _TAXA, _MOLECULES = ((0, 2, 4), (1, 3, 5)), (9, 10), (20, 21)

_NOT_PHYSICAL = {
    "genetic interaction": re.compile(
        r"MI:(0208|0254|079[4-9]|080[0-2]|093[0-7]|2402)\b"
        r"|genetic|synthetic|suppress|epista|phenotyp|dosage"
    ),
    "colocalisation only": re.compile(r"MI:0403\b|colocali"),
    "functional association": re.compile(r"MI:(1110|2286|2233)\b|predicted|functional|causal"),
}
_PROTEIN = re.compile(r"MI:032[67]\b|^-?$|^(protein|peptide)$")
_COMPLEX = "complex( portal)?:|intact:CPX-"
_NOT_PROTEIN = r"(?i)(chebi|chembl|pubchem|rnacentral|mirbase|ddbj/embl/genbank)\w*:"
_NUCLEIC_ACID = r"ensembl\w*:ENS[A-Z]*[GT]\d[^|]*$"
_SCORE = re.compile(
    r'(?:^|\|)(?:[\w ]+-)?(?:mi-?)?score:"?(\d*\.?\d+(?:[eE]-?\d+)?)', re.IGNORECASE
)


def recognises(table: Table) -> bool:
    return table.width >= 11 and any(
        row[_TAXA[0]].startswith("taxid:") or row[_TAXA[1]].startswith("taxid:")
        for row in table.sample
    )


def _organism(cell: str) -> int:
    found = re.search(r'taxid:"?(-?\d+)', cell)
    return taxa.organism(found[1] if found else None)


def _why_not_physical(cell: str) -> str:
    """Why a list of interaction types is dropped; empty if any of them is physical."""
    reasons = [
        next((reason for reason, pattern in _NOT_PHYSICAL.items() if pattern.search(term)), "")
        for term in cell.split("|")
    ]
    return min(reasons)


@lru_cache(maxsize=4096)
def _score(cell: str) -> float:
    """MIscore or a plain score. Other measures, such as counts of papers, are no confidence."""
    found = _SCORE.search(cell)
    return float(found[1]) if found else np.nan


def _matches(ids: pd.Series, *patterns: str) -> list[Flags]:
    """Which ids start with each pattern. None is tried on UniProt's, as most ids are."""
    cells = pa.array(ids)
    others = ~np.asarray(pc.starts_with(cells, "uniprotkb:"))
    tried, found = cells.filter(others), [others.copy() for _ in patterns]
    for flags, pattern in zip(found, patterns, strict=True):
        flags[others] = pc.match_substring_regex(tried, f"^(?:{pattern})")
    return found


def _faults(rows: pd.DataFrame, side: int) -> tuple[Flags, Flags, Flags]:
    """Where that side is a complex, where it is no protein, and where there is none."""
    patterns = _COMPLEX, _NOT_PROTEIN, _NUCLEIC_ACID, "-?$"
    is_complex, not_protein, nucleic, absent = _matches(rows[_NAMES[side][0]], *patterns)
    if (molecules := rows.get(_MOLECULES[side])) is not None:
        not_protein |= each(molecules, lambda cell: not _PROTEIN.search(cell))
        # With no molecule type, an Ensembl gene or transcript stands for DNA or RNA.
        nucleic &= molecules.isin(["", "-"]).to_numpy()
    return is_complex, not_protein | nucleic, absent


def _molecules(rows: pd.DataFrame, side: int) -> pd.Series:
    """The three cells that name a side's molecule, as one."""
    cells, tab = (pa.array(rows[at]) for at in _NAMES[side]), pa.scalar("\t", pa.large_string())
    return pd.Series(pc.binary_join_element_wise(*cells, tab), dtype="str")


def read(table: Table, into: Collector) -> None:
    wide = table.width > _MOLECULES[1]
    columns = [*range(6), _METHOD, *_TAXA, _TYPE, _CONFIDENCE, *(_MOLECULES if wide else ())]
    columns += [_NEGATIVE] if table.width > _NEGATIVE else []
    for rows in table.chunks(columns, literal=True):
        types = rows[_TYPE]
        if (untyped := types.isin(["", "-"])).any():
            types = types.mask(untyped, rows[_METHOD])
        organisms = each(rows[_TAXA[0]], _organism), each(rows[_TAXA[1]], _organism)
        confidence = each(rows[_CONFIDENCE], _score)
        is_complex, not_protein, absent = np.logical_or(_faults(rows, 0), _faults(rows, 1))
        invalid = {
            "negative result": _NEGATIVE in rows and rows[_NEGATIVE].str.lower() == "true",
            "a complex as a node": is_complex,
            "with DNA, RNA or a small molecule": not_protein,
            # Version 2.7 writes a molecule that acts on itself with no second one.
            "no partner": absent,
        }
        not_physical = rows_by_reason(types, _why_not_physical)
        kept = into.sift(len(rows), invalid, not_physical, organisms, confidence)
        into.add(kept, _molecules(rows, 0), _molecules(rows, 1), confidence, organisms[0])
    known: set[tuple[str, str, int]] = set()

    def protein_of(molecule: str) -> str:
        protein, others = identify(*molecule.split("\t", 2))
        known.update((protein, other, kind) for other, kind in others)
        return protein

    into.settle(lambda molecules: pd.Series(map(protein_of, molecules.tolist()), dtype="str"))
    names = pd.DataFrame(list(known), columns=["protein", "name", "kind"])
    names = names[names["protein"].isin(into.used())]
    into.records += [field(of["protein"], of["name"], kind) for kind, of in names.groupby("kind")]


FORMAT = Format("mitab", recognises, read)
