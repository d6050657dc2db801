"""The measures against their definitions, every order of the ties, and scikit-learn."""

from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import average_precision_score, roc_auc_score

from esscli.analysis.evaluation.bootstrap import bootstrap, draw, holm, interval, p_value
from esscli.analysis.evaluation.metrics import Ordering
from esscli.core.errors import InputError


@st.composite
def tied_cases(draw, most=6):
    size = draw(st.integers(2, most))
    score = draw(st.lists(st.sampled_from([0.0, 1.0, 2.0, np.nan]), min_size=size, max_size=size))
    rest = draw(st.lists(st.sampled_from([0.0, 1.0]), min_size=size - 2, max_size=size - 2))
    return np.array(score), np.array([1.0, 0.0, *rest])


def noisy_case(seed, size=400):
    rng = np.random.default_rng(seed)
    essential = (rng.random(size) < 0.3).astype(float)
    return essential + rng.normal(size=size), essential


@given(tied_cases())
def test_each_measure_is_its_mean_over_every_order_of_the_ties(case):
    score, essential = case
    ranks = np.arange(1, len(score) + 1)
    filled = np.nan_to_num(score, nan=-1)
    orders = [list(o) for o in permutations(range(len(score))) if all(np.diff(filled[[*o]]) <= 0)]
    labels = np.array([essential[order] for order in orders])
    hits = labels.cumsum(axis=1)
    ordering = Ordering(score, essential)

    assert ordering.hits(ranks) == pytest.approx(hits.mean(axis=0))
    assert ordering.measure(ranks)[2:, 0] == pytest.approx(hits.mean(axis=0))
    precision = (labels * hits / ranks).sum(axis=1) / essential.sum()
    assert ordering.average_precision == pytest.approx(precision.mean())
    assert ordering.inclusion(2) == pytest.approx((np.argsort(orders) < 2).mean(axis=0))


@given(tied_cases(40))
def test_auroc_and_stepped_precision_are_scikit_learns(case):
    score, essential = case
    ordering, filled = Ordering(score, essential), np.nan_to_num(score, nan=-1)
    assert ordering.auroc == pytest.approx(roc_auc_score(essential, filled))
    assert ordering.stepped_precision == pytest.approx(average_precision_score(essential, filled))


def test_without_ties_average_precision_is_scikit_learns():
    score, essential = noisy_case(0)
    expected = average_precision_score(essential, score)
    assert Ordering(score, essential).average_precision == pytest.approx(expected, abs=1e-12)


def test_unlabelled_proteins_take_no_place():
    ordering = Ordering(np.array([9.0, 3.0, 2.0, np.nan]), np.array([np.nan, 1, 0, 1]))
    assert ordering.hits([1, 2, 3]).tolist() == [1, 1, 2]
    assert (len(ordering), ordering.scored) == (3, 2)


@pytest.mark.parametrize(("label", "missing"), [(0.0, "essential"), (1.0, "non-essential")])
def test_one_kind_of_label_is_refused(label, missing):
    with pytest.raises(InputError, match=f"No protein is labelled {missing},"):
        Ordering(np.arange(3.0), np.array([label, label, np.nan]))


@given(tied_cases(40), st.integers(0, 99))
def test_weights_give_what_the_resample_itself_would(case, seed):
    score, essential = case
    ordering = Ordering(score, essential)
    weights = draw(ordering.essential, 3, np.random.default_rng(seed))
    top = [1, len(score) // 2, len(score)]
    for column, measured in zip(weights.T, ordering.measure(top, weights).T, strict=True):
        literal = Ordering(score.repeat(column), essential.repeat(column))
        assert literal.essential.sum() == essential.sum()
        expected = [literal.average_precision, literal.auroc, *literal.hits(top)]
        assert measured == pytest.approx(expected)


def test_the_spread_of_auroc_is_delongs():
    score, essential = noisy_case(1)
    wins = score[essential == 1, None] > score[essential == 0]
    error = np.sqrt(sum(wins.mean(axis).var(ddof=1) / wins.shape[1 - axis] for axis in (0, 1)))
    draws = bootstrap([Ordering(score, essential)], resamples=2000)[0, 1]
    assert draws.std() == pytest.approx(error, rel=0.06)
    assert interval(draws) == pytest.approx(wins.mean() + np.array([-1.96, 1.96]) * error, abs=0.01)


def test_equally_good_rankings_differ_at_the_stated_rate():
    found = []
    for seed in range(200):
        first, essential = noisy_case(seed, 300)
        second = essential + np.random.default_rng([seed, 1]).normal(size=300)
        pair = [Ordering(first, essential), Ordering(second, essential)]
        draws = bootstrap(pair, resamples=25, seed=seed)[:, 0]
        difference = pair[0].average_precision - pair[1].average_precision
        found.append(p_value(difference, draws[0] - draws[1]) < 0.05)
    assert 0.01 < np.mean(found) < 0.1


def test_the_seed_fixes_the_resamples_and_rankings_share_them():
    pair = [Ordering(*noisy_case(2))] * 2
    draws = bootstrap(pair, [50], resamples=60, seed=3)
    assert np.array_equal(draws[0], draws[1])
    assert np.array_equal(draws, bootstrap(pair, [50], resamples=60, seed=3))
    assert not np.array_equal(draws, bootstrap(pair, [50], resamples=60, seed=4))
    assert len(np.unique(draws[0, 0])) == 60


def test_holm_is_monotone_capped_and_leaves_an_undefined_test_undefined():
    adjusted = holm(np.array([0.6, np.nan, 0.01, 0.011]))
    assert adjusted == pytest.approx([1, np.nan, 0.04, 0.04], nan_ok=True)
