from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import esscli
from esscli.analysis.evaluation.metrics import Ordering
from esscli.analysis.supervised.folds import FOLDS, deal
from esscli.loaders.synthetic import generate


@pytest.fixture(scope="module")
def planted():
    return generate(proteins=600, interactions=3000, hub_degree=60)


@pytest.fixture(scope="module")
def usual(planted):
    return esscli.rank(planted, "learned")


@given(st.lists(st.integers(0, 30), min_size=1), st.integers(0, 100))
def test_families_are_dealt_whole_and_evenly(family, seed):
    family = np.array(family)
    fold = deal(family, np.random.default_rng(seed))
    assert len(set(zip(family, fold, strict=True))) == len(set(family))
    assert np.ptp(np.bincount(fold, minlength=FOLDS)) <= np.bincount(family).max()


def test_strict_folds_keep_each_complex_together(planted, usual):
    members = next(each for each in planted.annotations if each.kind == "Complex").members
    fold = members["protein"].map(dict(zip(planted.proteins, usual.parts["fold"], strict=True)))
    assert (fold[fold > 0].groupby(members["group"]).nunique() == 1).all()
    assert set(fold) >= {1, 2, 3, 4, 5}


def test_no_label_of_a_fold_reaches_its_scores(planted, usual):
    held = usual.parts["fold"] == 2
    flipped = replace(planted, essential=np.where(held, 1 - planted.essential, planted.essential))
    score = esscli.rank(flipped, "learned").score
    np.testing.assert_array_equal(score[held], usual.score[held])
    assert not np.allclose(score[~held], usual.score[~held])


@pytest.mark.parametrize("options", [{}, {"folds": "random", "terms": "all"}])
def test_shuffled_labels_give_chance(planted, usual, options):
    labels = np.random.default_rng(0).permutation(planted.essential)
    score = esscli.rank(replace(planted, essential=labels), "learned", **options).score
    assert Ordering(score, labels).auroc == pytest.approx(0.5, abs=0.08)
    assert Ordering(usual.score, planted.essential).auroc > 0.7


def test_unlabelled_proteins_are_scored_from_all_the_labels(planted):
    hidden = np.arange(len(planted.proteins)) % 2 == 0
    some = replace(planted, essential=np.where(hidden, np.nan, planted.essential))
    ranking = esscli.rank(some, "learned")
    assert (ranking.parts["fold"][hidden] == 0).all()
    assert Ordering(ranking.score[hidden], planted.essential[hidden]).auroc > 0.7


def test_a_transferred_model_reads_none_of_the_labels_of_what_it_ranks(planted):
    other = generate(seed=5, proteins=500, interactions=2500, hub_degree=50)
    other = replace(other, proteins=tuple(f"X{name}" for name in other.proteins), names=None)
    with_labels, without = (
        esscli.rank(each, "learned", train_on=planted).score
        for each in (other, replace(other, essential=None))
    )
    np.testing.assert_array_equal(with_labels, without)
    assert Ordering(without, other.essential).auroc > 0.7


def test_a_protein_that_the_teacher_shares_is_scored_out_of_fold(planted):
    first = esscli.rank(planted, "learned", train_on=planted)
    held = first.parts["fold"] == 1
    teacher = replace(planted, essential=np.where(held, 1 - planted.essential, planted.essential))
    score = esscli.rank(planted, "learned", train_on=teacher).score
    np.testing.assert_array_equal(score[held], first.score[held])


def test_too_few_labels_are_refused(planted):
    few = replace(planted, essential=(np.arange(len(planted.proteins)) < 9).astype(float))
    with pytest.raises(esscli.EsscliError, match="at least 10 essential"):
        esscli.rank(few, "learned")
    with pytest.raises(esscli.EsscliError, match="Without --train-on, learned needs essential"):
        esscli.rank(replace(planted, essential=None), "learned")


def test_on_yeast_it_is_calibrated_and_ahead_of_consensus(real):
    dip = real("yeast-dip")
    ranking = esscli.rank(dip, "learned")
    tests = esscli.evaluate(dip, [ranking], against="consensus").comparisons.set_index("measure")
    assert tests.loc["average_precision", "low"] > 0
    for tenth in np.array_split(ranking.order, 10):
        assert ranking.score[tenth].mean() == pytest.approx(dip.essential[tenth].mean(), abs=0.05)
