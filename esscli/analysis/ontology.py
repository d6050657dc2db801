"""Who belongs to which group, directly or through the hierarchy, as a sparse matrix."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from esscli.core.annotations import Annotation

# GO's evidence codes for mutant phenotypes and genetic interactions, at low and high throughput.
PHENOTYPE_EVIDENCE = frozenset({"IMP", "HMP", "IGI", "HGI"})


@dataclass(frozen=True, eq=False)
class Memberships:
    """The groups of one annotation that hold a protein, ordered by id.

    Attributes:
        matrix: Proteins by groups, 1.0 where the protein belongs.
        groups: A row per column of the matrix: `source`, `id`, `name`, `aspect` and `size`.
    """

    matrix: sparse.csr_array
    groups: pd.DataFrame


def incidence(rows: np.ndarray, columns: np.ndarray, shape: tuple[int, int]) -> sparse.csr_array:
    """The matrix with 1.0 at these places, however often given. Negative places are left out."""
    known = (rows >= 0) & (columns >= 0)
    entries = np.ones(np.count_nonzero(known)), (rows[known], columns[known])
    return sparse.csr_array(entries, shape=shape).sign()


def memberships(
    annotation: Annotation,
    proteins: Sequence[str],
    *,
    aspects: Collection[str] | None = None,
    without_evidence: Collection[str] = (),
    propagate: bool = True,
) -> Memberships:
    """An annotation's memberships; a member of a term is a member of all its ancestors.

    Args:
        aspects: Keep only groups of these aspects (`C`, `F`, `P`). Groups with none are kept.
        without_evidence: Leave out memberships that rest on these codes alone. Those with no
            code are kept.
        propagate: False gives the direct memberships.
    """
    groups = annotation.groups.sort_values("id")
    ids = pd.Index(groups["id"])
    members = annotation.members
    if without_evidence:
        banned = set(without_evidence)
        unsound = [codes for codes in members["evidence"].unique() if {*codes.split("|")} <= banned]
        members = members[~members["evidence"].isin(unsound)]
    rows = pd.Index(proteins).get_indexer(members["protein"])
    matrix = incidence(rows, ids.get_indexer(members["group"]), (len(proteins), len(ids)))
    if propagate and len(annotation.hierarchy):
        matrix = (matrix @ _ancestry(annotation.hierarchy, ids)).sign()
    size = matrix.sum(axis=0).astype(np.int64)
    kept = size > 0
    if aspects is not None:
        kept &= groups["aspect"].isin(["", *aspects]).to_numpy()
    described = groups.assign(source=annotation.source, size=size)[kept]
    columns = ["source", "id", "name", "aspect", "size"]
    return Memberships(matrix[:, kept], described[columns].reset_index(drop=True))


def _ancestry(hierarchy: pd.DataFrame, ids: pd.Index) -> sparse.csr_array:
    """Terms by terms: 1.0 for the term itself and each ancestor. Squaring doubles the reach."""
    children, parents = ids.get_indexer(hierarchy["child"]), ids.get_indexer(hierarchy["parent"])
    reach = incidence(children, parents, (len(ids), len(ids))) + sparse.eye_array(len(ids))
    while (further := (reach @ reach).sign()).nnz > reach.nnz:
        reach = further
    return reach


def joined(parts: Sequence[Memberships]) -> Memberships:
    """The groups of one or more annotations, side by side."""
    matrix = sparse.hstack([part.matrix for part in parts], format="csr")
    return Memberships(matrix, pd.concat([part.groups for part in parts], ignore_index=True))
