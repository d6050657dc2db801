from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given

import esscli
from esscli.analysis.evaluation.metrics import Ordering
from esscli.analysis.evidence import foretold
from esscli.analysis.partners import close_partners, shared_with
from esscli.analysis.weighing import weighed_evidence
from esscli.analysis.workspace import Workspace
from esscli.core.dataset import Expression, simple_edges
from esscli.loaders.synthetic import generate
from tests.builders import datasets, from_pairs
from tests.curated.builders import annotation

NETWORKS = ["yeast-dip", "yeast-krogan", "yeast-sc", "menche", "huri"]


@pytest.fixture(scope="module")
def planted():
    return generate(proteins=1000, interactions=5000, hub_degree=80)


def weights(dataset):
    return {name: kind.weight for name, kind in weighed_evidence(Workspace(dataset)).items()}


def test_closeness_and_sharing_by_hand():
    links = close_partners(Workspace(from_pairs("AB AC BC CD")))
    # AB: one common partner and degrees 2 and 2. CD: none, and degrees 3 and 1. No expression.
    assert (links[0, 1], links[2, 3]) == pytest.approx((2 / 2 / 2, 1 / 3**0.5 / 2))
    # One link of ½ gives the partner a share of ½·0.5 / 0.8, in each of two rounds.
    share = 0.3125
    pair = close_partners(Workspace(from_pairs("AB")))
    assert shared_with(pair, np.array([1.0, 0.0])) == pytest.approx(
        [1 - share + share**2, share * (1 - share)]
    )


def test_a_profile_is_foretold_from_the_other_proteins_alone():
    rng = np.random.default_rng(0)
    features, target = rng.random((12, 3)), rng.random(12)
    rows, wanted = features - features.mean(axis=0), target - target.mean()
    penalty = (rows**2).sum(axis=0).mean() * np.eye(3)
    for at, found in enumerate(foretold(features, target)):
        others, values = np.delete(rows, at, axis=0), np.delete(wanted, at)
        slopes = np.linalg.solve(others.T @ others + penalty, others.T @ values)
        assert found == pytest.approx(rows[at] @ slopes)


@given(datasets)
def test_every_protein_gets_a_score_that_is_the_sum_of_its_parts(dataset):
    ranking = esscli.rank(dataset)
    assert ranking.method == "consensus"
    assert ((ranking.score > 0) & (ranking.score < 1)).all()
    np.testing.assert_allclose(sum(ranking.parts.values()), ranking.score)


@given(datasets)
def test_units_and_the_number_of_species_change_nothing(dataset):
    expression = replace(dataset.expression, values=dataset.expression.values * 1000)
    scaled = replace(dataset, expression=expression, orthologs=dataset.orthologs * 5)
    np.testing.assert_allclose(esscli.rank(scaled).score, esscli.rank(dataset).score, atol=1e-6)


def test_an_unknown_count_lies_between_none_and_many():
    dataset = from_pairs("HA HB HC HD", orthologs=np.array([0, np.nan, 9, 1, 3]))
    none, unknown, many = esscli.rank(dataset).score[:3]
    assert none < unknown < many


def test_evidence_that_follows_nothing_loses_its_weight(planted):
    rng, usual = np.random.default_rng(0), weights(planted)
    order = rng.permutation(len(planted.proteins))
    random_network = replace(planted, edges=simple_edges(*order[planted.edges].T))
    assert weights(random_network)["network"] < usual["network"] / 2
    values = rng.gamma(2.0, 1.0, planted.expression.values.shape)
    noise = replace(planted, expression=Expression(values, planted.expression.samples))
    assert weights(noise)["expression_level"] < weights(noise)["conservation"] / 4


def test_a_complex_lifts_its_weak_member_unless_phenotypes_put_it_there(planted):
    order = esscli.rank(planted).order
    weak, members = order[-1], [planted.proteins[at] for at in (*order[:5], order[-1])]

    def score(evidence):
        known = annotation({"machine": members}, evidence={members[-1]: evidence})
        return esscli.rank(replace(planted, annotations=(known,)), "consensus-curated").score[weak]

    assert score("IDA") > 2 * score("IMP")


def test_stability_brackets_each_rank_and_repeats(planted):
    first, again = (esscli.rank(planted, stability=20) for _ in range(2))
    low, median, high = (first.parts[f"rank_{part}"] for part in ("low", "median", "high"))
    assert ((low >= 1) & (low <= median) & (median <= high)).all()
    assert np.mean((low <= first.rank) & (first.rank <= high)) > 0.8
    assert np.median((high - low)[first.rank <= 50]) < np.median(high - low)
    np.testing.assert_equal(dict(first.parts), dict(again.parts))
    with pytest.raises(esscli.EsscliError, match="at least 2"):
        esscli.rank(planted, stability=1)


@pytest.mark.parametrize("name", NETWORKS)
def test_it_leads_every_other_method_on_real_data(real, name):
    methods = esscli.methods().query("not reads_labels")["method"]
    # fdp-released is slow, and benchmarks/accuracy.py has it.
    rivals = set(methods) - {"fdp-released", "consensus-curated"}
    summary = esscli.evaluate(real(name), sorted(rivals)).summary.set_index("method")
    precision = summary["average_precision"]
    assert precision["consensus"] > precision.drop("consensus").max() + 0.04


def test_curated_biology_helps_on_yeast(real):
    dip = real("yeast-dip")
    plain, curated = (
        Ordering(esscli.rank(dip, method).score, dip.essential).hits([100, 200, 300, 400])
        for method in ("consensus", "consensus-curated")
    )
    assert plain == pytest.approx([93, 169, 241, 311], abs=2)
    assert curated == pytest.approx([96, 187, 268, 327], abs=2)
