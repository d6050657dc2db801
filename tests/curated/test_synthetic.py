import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import average_precision_score

from esscli.analysis.ontology import memberships
from esscli.analysis.workspace import Workspace
from esscli.core.dataset import simple_edges
from esscli.core.errors import InputError
from esscli.loaders.synthetic import generate


@pytest.fixture(scope="module")
def synthetic():
    return generate()


def test_a_seed_decides_everything(synthetic):
    digests = [[report.sha256 for report in each.reports] for each in (generate(), generate(1))]
    assert [report.sha256 for report in synthetic.reports] == digests[0]
    assert not set(digests[0]) & set(digests[1])


@given(st.integers(0, 2**32), st.integers(50, 300), st.integers(1, 45), st.floats(0, 1))
def test_sizes_are_as_asked_and_no_protein_is_alone(seed, proteins, hub_degree, fullness):
    fewest = proteins + 5 * hub_degree
    interactions = fewest + int(fullness * (proteins**2 // 8 - fewest))
    made = generate(seed, proteins, interactions, hub_degree)
    degree = np.bincount(made.edges.ravel(), minlength=proteins)
    assert list(made.proteins) == sorted(set(made.proteins))
    assert (len(made.proteins), len(made.edges)) == (proteins, interactions)
    assert np.array_equal(made.edges, simple_edges(*made.edges.T))
    assert degree.min() >= 1
    assert [degree[made.find(f"SYNHUB{hub}")] for hub in range(1, 6)] == [hub_degree] * 5


def test_complexes_overlap_and_are_dense_and_coexpressed(synthetic):
    inside = memberships(synthetic.annotations[0], synthetic.proteins).matrix
    together = (inside @ inside.T).toarray() > 0
    within = together[tuple(synthetic.edges.T)]
    correlation = Workspace(synthetic).pcc
    assert np.count_nonzero(inside.sum(axis=1) > 1) > 150
    assert within.sum() / np.triu(together, 1).sum() > 0.6
    assert correlation[within].mean() > 0.5 > 0.1 > abs(correlation[~within].mean())


def test_labels_follow_complexes_and_orthologs_imperfectly(synthetic):
    complexes = memberships(synthetic.annotations[0], synthetic.proteins).matrix.sum(axis=1)
    assert synthetic.essential.sum() == 460
    assert 0.25 < synthetic.essential[complexes > 0].mean() < 0.5
    assert 0.01 < synthetic.essential[complexes == 0].mean() < 0.1
    assert 0.3 < average_precision_score(synthetic.essential, synthetic.orthologs) < 0.6


def test_it_says_that_it_is_synthetic(synthetic):
    texts = [*synthetic.names.descriptions, *(report.format for report in synthetic.reports)]
    texts += [name for annotation in synthetic.annotations for name in annotation.groups["name"]]
    assert all("synthetic" in text.lower() for text in texts)
    assert len(set(synthetic.names.symbols)) == 2000


@pytest.mark.parametrize(
    "sizes", [{"proteins": 10}, {"hub_degree": 2000}, {"interactions": 10}, {"interactions": 10**7}]
)
def test_impossible_sizes_are_refused(sizes):
    with pytest.raises(InputError, match="synthetic network"):
        generate(**sizes)
