"""What a model is told about each protein."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import lsqr

from esscli.analysis import registry
from esscli.analysis.curation import group_means, pooled
from esscli.analysis.evidence import (
    expression_levels,
    expression_profiles,
    percentile,
    ranked_profiles,
)
from esscli.analysis.partners import HALF_TRUSTED, close_partners, partner_mean, shared_with
from esscli.analysis.running import run
from esscli.analysis.weighing import PROFILE, weighed_evidence
from esscli.analysis.workspace import Workspace
from esscli.core.dataset import Floats
from esscli.core.errors import InputError

# The methods that take a moment on any network.
_METHODS = ("consensus", "consensus-curated", "dc", "nc", "lac", "wdc", "pec", "ion", "poem")
_PROFILE_AXES = 12
_COMMON_GROUP = 40
_MOST_GROUPS = 200
_RIDGE = 3.0
_BROAD_GROUP = 1000
_ALIKE = 0.3
_BLOCK = 1000


def portable_features(work: Workspace) -> dict[str, Floats]:
    """Label-free features that mean the same in any organism, nearly all of them percentiles."""
    network, links, dataset = work.network, work.once(close_partners), work.dataset
    degree = np.maximum(network.degree, 1)
    values = {
        "closeness": links.sum(axis=1),
        "closest": links.max(axis=1).toarray(),
        "clustering": network.total(network.common) / np.maximum(degree * (degree - 1), 1),
        "correlation": network.total(work.pcc) / degree,
        "level": work.once(expression_levels),
        "variation": work.once(expression_profiles).std(axis=1),
    }
    if dataset.orthologs is not None:
        values["orthologs"] = dataset.orthologs
    if profile := work.once(weighed_evidence).get(PROFILE.name):
        values["profile"] = profile.strength
    for name in _METHODS:
        with suppress(InputError):
            values[name] = run(registry.get(name), dataset, work=work).score
    features = {name: np.nan_to_num(percentile(each), nan=0.5) for name, each in values.items()}
    for name in values.keys() & {"orthologs", "level", "poem"}:
        features[f"{name} unknown"] = np.isnan(values[name]).astype(float)
    for name in values.keys() & {"orthologs", "level", "profile", "dc", "consensus"}:
        features[f"partners' {name}"] = percentile(partner_mean(links, features[name] - 0.5))
    return dict(sorted(features.items()))


def profile_axes(work: Workspace) -> Floats:
    """The profiles' leading principal components; 0 where a profile is unknown."""
    centred = np.nan_to_num(work.once(ranked_profiles) - 0.5)
    variance, axes = np.linalg.eigh(centred.T @ centred)
    return centred @ axes[:, variance > 1e-6][:, -_PROFILE_AXES:]


def membership_features(groups: Sequence[sparse.csr_array]) -> list[Floats]:
    """Per sort of group: how many hold each protein, the largest's size, and the common ones."""
    columns = []
    for matrix in groups:
        size = matrix.sum(axis=0)
        largest = np.argsort(-size, kind="stable")[: _MOST_GROUPS // len(groups) * 2]
        common = matrix[:, largest[size[largest] >= _COMMON_GROUP]].toarray()
        columns += [matrix.sum(axis=1), (matrix * size).max(axis=1).toarray(), *common.T]
    return columns


def lookalikes(groups: Sequence[sparse.csr_array]) -> sparse.csr_array:
    """Links between proteins annotated alike: the cubed cosine, in which rare groups count most."""
    every = sparse.hstack(groups, format="csr")
    # A broad group says little, and its pairs would take nearly all of the time.
    every = every[:, every.sum(axis=0) <= _BROAD_GROUP]
    every = every * np.log1p(every.shape[0] / every.sum(axis=0))
    unit = (every / np.sqrt(every.power(2).sum(axis=1)).clip(1e-9)[:, None]).tocsr()
    blocks = []
    for start in range(0, unit.shape[0], _BLOCK):
        cosine = unit[start : start + _BLOCK] @ unit.T
        blocks.append((cosine * (cosine >= _ALIKE)).power(3))
    links = sparse.vstack(blocks, format="csr")
    return links - sparse.diags_array(links.diagonal())


@dataclass(frozen=True, eq=False)
class Features:
    """Fixed columns, and the ties between proteins along which labels become more columns."""

    fixed: Floats
    networks: Sequence[sparse.csr_array] = ()
    groups: Sequence[sparse.csr_array] = ()

    def given(self, labels: Floats) -> Floats:
        """Every feature, when only these labels are known; the rest are NaN.

        The row of a protein whose own label is among them may reflect it, and must not be used.
        """
        known = (~np.isnan(labels)).astype(float)
        surplus = np.nan_to_num(labels - np.nanmean(labels))
        columns = [self.fixed]
        for links in self.networks:
            near = links @ surplus
            columns += [
                near,
                near / (links @ known + HALF_TRUSTED),
                links @ np.nan_to_num(labels),
                partner_mean(links, shared_with(links, surplus)),
            ]
        for matrix in self.groups:
            means = group_means(matrix, surplus, known, _RIDGE)
            columns += [pooled(means), means.max(axis=1).toarray(), means.min(axis=1).toarray()]
        if self.groups:
            every = sparse.hstack(self.groups, format="csr")
            fit = lsqr(every[known > 0], surplus[known > 0], damp=_RIDGE, iter_lim=50)[0]
            columns.append(every @ fit)
        return np.column_stack(columns)
