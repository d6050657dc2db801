"""Modules and top lists beside known complexes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from esscli.analysis.ontology import Memberships, incidence, joined, memberships
from esscli.core.dataset import Dataset, Floats
from esscli.core.ranking import Modules

NEAR_IDENTICAL = 0.8
_BLOCK = 256
_COUNTED_SINGLY = 5


def known_complexes(dataset: Dataset) -> Memberships | None:
    """The complexes of every source, if any holds a protein of the network."""
    sources = [annotation for annotation in dataset.annotations if annotation.kind == "Complex"]
    parts = [memberships(annotation, dataset.proteins) for annotation in sources]
    return joined(parts) if any(len(part.groups) for part in parts) else None


def module_memberships(modules: Modules, proteins: Sequence[str]) -> Memberships:
    """A column per module, in the order of the seeds, whose identifiers name them."""
    seeds, column = np.unique(modules.seed, return_inverse=True)
    matrix = incidence(modules.member, column, (len(proteins), len(seeds)))
    groups = {"id": [proteins[seed] for seed in seeds], "size": np.bincount(column)}
    return Memberships(matrix, pd.DataFrame(groups))


def _jaccard(first: sparse.csr_array, second: sparse.csr_array) -> sparse.csr_array:
    """|A ∩ B| / |A ∪ B| for the rows A of `first` and B of `second` that share a member."""
    shared = first @ second.T
    sizes = np.repeat(np.diff(first.indptr), np.diff(shared.indptr))
    shared.data /= sizes + np.diff(second.indptr)[shared.indices] - shared.data
    return shared


def group_similar(matrix: sparse.csr_array, threshold: float = NEAR_IDENTICAL) -> NDArray[np.intp]:
    """For each column of a membership matrix, the column that represents its group.

    From the largest down (the first of equals), each set that is in no group yet founds one,
    and takes in every free set whose Jaccard index with it is at least `threshold`. So groups
    do not chain: every set is near its representative.

    >>> group_similar(sparse.csr_array([[1.0, 1, 0], [1, 1, 0], [0, 1, 1]]), 0.6).tolist()
    [1, 1, 2]
    """
    sets = matrix.T.tocsr()
    size = np.diff(sets.indptr)
    representative = np.full(len(size), -1, dtype=np.intp)
    free = np.argsort(-size, kind="stable")
    while len(free):
        founders = free[:_BLOCK]
        # The index is at most the ratio of the sizes, which rules out most pairs unseen.
        near = free[size[free] / size[founders[-1]] >= threshold]
        similar = (_jaccard(sets[near], sets[founders]) >= threshold).tocsc()
        taken = np.split(near[similar.indices], similar.indptr[1:-1])
        for founder, alike in zip(founders, taken, strict=True):
            if representative[founder] < 0:
                representative[alike[representative[alike] < 0]] = founder
                representative[founder] = founder
        free = free[representative[free] < 0]
    return representative


def best_matches(matrix: sparse.csr_array, known: Memberships) -> pd.DataFrame:
    """For each column of a membership matrix, the known group with the highest Jaccard index.

    Only proteins of the network count, and the first of equals wins. The columns are `complex`,
    `complex_name`, `source` (all missing if nothing is shared), `shared` and `jaccard`.
    """
    sets = matrix.T.tocsr()
    index = _jaccard(sets, known.matrix.T.tocsr())
    index.sort_indices()
    best, jaccard = index.argmax(axis=1), index.max(axis=1).toarray()
    match = known.groups.iloc[best].reset_index(drop=True)
    both = np.diff(sets.indptr) + match["size"].to_numpy()
    named = match[["id", "name", "source"]].where(pd.Series(jaccard > 0), axis=0)
    return named.rename(columns={"id": "complex", "name": "complex_name"}).assign(
        shared=np.rint(both * jaccard / (1 + jaccard)).astype(np.int64), jaccard=jaccard
    )


def spread_over_complexes(
    top: NDArray[np.intp], known: Memberships, essential: Floats | None
) -> dict[str, Any]:
    """How a top list falls into known complexes: Tables II and III of POEM's paper.

    `in_complexes` of its proteins lie in `complexes` different complexes, and `per_complex` is
    the one divided by the other. `with_1` to `with_over_5` count those complexes by how many of
    the list they hold; `fullest` names the one that holds most, and `in_fullest` says how many.
    """
    rows = known.matrix[top]
    held = rows.sum(axis=0).astype(np.int64)
    inside, touched = np.count_nonzero(np.diff(rows.indptr)), np.count_nonzero(held)
    counts = np.bincount(held, minlength=_COUNTED_SINGLY + 1)
    return {
        "top": len(top),
        "essential": None if essential is None else int(np.nansum(essential[top])),
        "in_complexes": inside,
        "complexes": touched,
        "per_complex": inside / touched if touched else np.nan,
        **{f"with_{count}": counts[count] for count in range(1, _COUNTED_SINGLY + 1)},
        f"with_over_{_COUNTED_SINGLY}": counts[_COUNTED_SINGLY + 1 :].sum(),
        "fullest": known.groups["name"].iloc[held.argmax()] if touched else None,
        "in_fullest": held.max(),
    }
