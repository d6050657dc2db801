"""PSI-MITAB 2.5 to 2.8, read by position since providers' headers differ."""

import re

import numpy as np
import pandas as pd

from esscli.loaders import taxa
from esscli.loaders.formats import Format
from esscli.loaders.networks.collector import Collector
from esscli.loaders.networks.mitab_names import identify
from esscli.loaders.networks.vocabulary import Vocabulary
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
_NOT_PROTEIN = r"(chebi|chembl|pubchem|rnacentral|mirbase|ddbj/embl/genbank)\w*:"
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


def _score(cell: str) -> float:
    """MIscore or a plain score. Other measures, such as counts of papers, are no confidence."""
    found = _SCORE.search(cell)
    return float(found[1]) if found else np.nan


def _is_protein(rows: pd.DataFrame, side: int) -> np.ndarray:
    ids, molecules = rows[_NAMES[side][0]], rows.get(_MOLECULES[side])
    protein = ~ids.str.match(_NOT_PROTEIN, case=False).to_numpy()
    # With no molecule type, an Ensembl gene or transcript stands for DNA or RNA.
    plausible = ~ids.str.match(_NUCLEIC_ACID).to_numpy()
    if molecules is None:
        return protein & plausible
    stated = each(molecules, lambda cell: bool(_PROTEIN.search(cell)))
    return protein & stated & (plausible | ~molecules.isin(["", "-"]).to_numpy())


def read(table: Table, into: Collector) -> None:
    wide = table.width > _MOLECULES[1]
    columns = [*range(6), _METHOD, *_TAXA, _TYPE, _CONFIDENCE, *(_MOLECULES if wide else ())]
    columns += [_NEGATIVE] if table.width > _NEGATIVE else []
    known: set[tuple[str, str, int]] = set()
    molecules, proteins = Vocabulary(), list[str]()

    for rows in table.chunks(columns, literal=True):
        types = rows[_TYPE].mask(rows[_TYPE].isin(["", "-"]), rows[_METHOD])
        why = each(types, _why_not_physical)
        organisms = each(rows[_TAXA[0]], _organism), each(rows[_TAXA[1]], _organism)
        confidence = each(rows[_CONFIDENCE], _score)
        kept = into.sift(
            len(rows),
            {
                "negative result": _NEGATIVE in rows and rows[_NEGATIVE].str.lower() == "true",
                "a complex as a node": rows[0].str.match(_COMPLEX) | rows[1].str.match(_COMPLEX),
                "with DNA, RNA or a small molecule": ~(_is_protein(rows, 0) & _is_protein(rows, 1)),
                # Version 2.7 writes a molecule that acts on itself with no second one.
                "no partner": rows[0].isin(["", "-"]) | rows[1].isin(["", "-"]),
            },
            {reason: why == reason for reason in _NOT_PHYSICAL},
            organisms,
            confidence,
        )
        rows = rows[kept]
        sides = (
            rows[ids] + "\t" + rows[more] + "\t" + rows[aliases] for ids, more, aliases in _NAMES
        )
        codes = molecules.codes(pd.concat(sides)).reshape(2, -1)
        for cells in molecules.texts[len(proteins) :].to_pylist():
            protein, others = identify(*cells.split("\t", 2))
            proteins.append(protein)
            known.update((protein, other, kind) for other, kind in others)
        first, second = map(pd.Series(proteins, dtype="str").take, codes)
        into.add(first, second, confidence[kept], organisms[0][kept])
    into.settle()
    names = pd.DataFrame(list(known), columns=["protein", "name", "kind"])
    names = names[names["protein"].isin(into.names[into.used()])]
    into.records += [field(of["protein"], of["name"], kind) for kind, of in names.groupby("kind")]


FORMAT = Format("mitab", recognises, read)
