"""Curated groups as evidence, without what was inferred from mutant phenotypes."""

import numpy as np
from scipy import sparse

from esscli.analysis.ontology import PHENOTYPE_EVIDENCE, memberships
from esscli.analysis.workspace import Workspace
from esscli.core.dataset import Floats


def curated_groups(work: Workspace) -> dict[str, sparse.csr_array]:
    """Proteins by groups, for each sort of group: `Complex`, GO's `C`, `F` and `P`, or `other`."""
    dataset = work.dataset
    columns: dict[str, list[sparse.csr_array]] = {}
    for annotation in sorted(dataset.annotations, key=lambda each: each.source):
        found = memberships(annotation, dataset.proteins, without_evidence=PHENOTYPE_EVIDENCE)
        sorts = found.groups["aspect"].to_numpy(dtype=object, copy=True)
        sorts[sorts == ""] = "other"
        if annotation.kind == "Complex":
            sorts[:] = "Complex"
        for sort in set(sorts):
            columns.setdefault(sort, []).append(found.matrix[:, sorts == sort])
    return {sort: sparse.hstack(columns[sort], format="csr") for sort in sorted(columns)}


def group_means(
    groups: sparse.csr_array, values: Floats, counted: Floats, prior: float
) -> sparse.csr_array:
    """For each membership, the mean of centred `values` over the group's other members.

    Only proteins with `counted` 1 take part, along with `prior` imaginary members of value 0.
    """
    values = values * counted
    member = np.repeat(np.arange(groups.shape[0]), np.diff(groups.indptr))
    means = groups.copy()
    others = (counted @ groups)[groups.indices] - counted[member]
    means.data = ((values @ groups)[groups.indices] - values[member]) / (others + prior)
    return means


def pooled(means: sparse.csr_array) -> Floats:
    """Each protein's `group_means` as one number: their sum over √(their count + 1)."""
    return means.sum(axis=1) / np.sqrt(np.diff(means.indptr) + 1)
