"""Activity per time point."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from esscli.analysis.activity import activity_from_expression, time_dependent
from esscli.core.dataset import Expression
from esscli.core.errors import InputError

pytestmark = pytest.mark.filterwarnings("error")

NO_EDGES = np.empty((0, 2), dtype=np.int64)


def activity(rows, scale="as-is", typical=1.0, period=None, noise_filter="mean", edges=NO_EDGES):
    values = np.array(rows, dtype=float)
    samples = tuple(f"s{at}" for at in range(values.shape[1]))
    expression = Expression(values, samples, scale, typical)
    return activity_from_expression(expression, np.array(edges), period, noise_filter)


def pattern(rows, **settings):
    return [
        "".join("x" if flag else "." for flag in row) for row in activity(rows, **settings).flags
    ]


def literal_test(x):
    """One least-squares fit and one F test for each order."""
    count = len(x)
    for order in range(1, (count - 1) // 2 + 1):
        y, freedom = x[order:], count - 2 * order - 1
        if freedom == 0 or y.min() == y.max():
            continue
        lags = [x[order - lag : count - lag] for lag in range(1, order + 1)]
        design = np.column_stack([np.ones(len(y)), *lags])
        full = np.sum((y - design @ np.linalg.lstsq(design, y)[0]) ** 2)
        bare = np.sum((y - y.mean()) ** 2)
        if full == 0 or stats.f.sf(freedom / order * (bare / full - 1), order, freedom) < 0.01:
            return True
    return False


@st.composite
def profiles(draw, longest=24):
    """Noise, drifts, and sparse counts, whose regressions lack full rank."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    shape = 5, draw(st.integers(3, longest))
    drifts = np.abs(rng.normal(size=shape).cumsum(axis=1))
    return np.vstack([rng.gamma(0.5, 1, shape), drifts, rng.poisson(0.3, shape)])


def test_the_threshold_rises_with_the_spread():
    # Means 1.25 and 3; deviations 0.433 and 3.464; thresholds 1.421 and 10.994.
    assert pattern([[1, 1, 1, 2], [1, 1, 1, 9]]) == ["...x", "...."]


def test_a_gene_is_judged_against_its_own_mean_unless_taken_as_is():
    rows = [[1000, 1000, 1000, 2000]]
    assert pattern(rows) == ["...."]
    assert pattern(rows, scale="linear") == ["...x"]


def test_noise_is_under_half_the_typical_value():
    rows = [[49, 49, 49], [50, 50, 50], [0, 0, 0], [np.nan] * 3]
    assert pattern(rows, scale="linear", typical=100) == ["...", "xxx", "...", "..."]
    assert pattern(rows, typical=100) == ["xxx", "xxx", "...", "..."]


@pytest.mark.parametrize("scale", ["as-is", "linear"])
def test_a_constant_gene_is_always_active_whatever_its_mean_rounds_to(scale):
    rows = np.repeat(np.arange(5, 200)[:, None] / 10, 7, axis=1)
    assert set(pattern(rows, scale=scale)) == {"xxxxxxx"}


def test_only_the_autoregressive_filter_keeps_a_faint_trend():
    rows = [[0.1, 0.2, 0.3, 0.4, 0.5, 0.6], [0.1, 0.5, 0.4, 0.1, 0.1, 0.3], [0.1] * 6]
    assert pattern(rows, noise_filter="ar") == ["...xxx", "......", "......"]
    assert pattern(rows, noise_filter="mean") == ["......"] * 3


def test_cycles_are_averaged():
    found = activity([[1, 3, 1, 1, 1, 2]], period=3)
    assert found.labels == ("s0", "s1", "s2")
    assert found.flags.tolist() == [[False, True, False]]


def test_an_interaction_is_active_when_both_ends_are():
    found = activity([[2, 1, 1], [1, 1, 1], [1, 1, 2]], edges=[[0, 1], [0, 2], [1, 2]])
    assert [pairs.tolist() for pairs in found.subnetworks] == [[[0, 1]], [], [[1, 2]]]


@pytest.mark.parametrize("noise_filter", ["ar", "mean"])
def test_nothing_need_be_active(noise_filter):
    assert pattern([[0, 0, 0, 0]], scale="linear", noise_filter=noise_filter) == ["...."]


@pytest.mark.parametrize(
    ("rows", "settings", "message"),
    [
        ([[1, 2]], {}, "at least 3 time points, and the expression has 2"),
        ([[1, 2, 3, 4]], {"period": 2}, "at least 3 time points, and --period is 2"),
        ([[1, 2, 3, 4]], {"period": 0}, "--period is 0"),
        ([[1, 2, 3, 4]], {"period": 3}, "period of 3 does not divide the expression's 4 samples"),
        ([[-1, 2, 5000]], {"scale": "log2"}, "up to 5000 cannot be on the scale log2"),
    ],
)
def test_what_cannot_be_a_time_course_is_refused(rows, settings, message):
    with pytest.raises(InputError, match=message):
        activity(rows, **settings)


@given(profiles())
def test_time_dependence_is_the_nested_f_test(values):
    assert time_dependent(values).tolist() == [literal_test(row) for row in values]


def test_a_long_series_is_tested_as_a_short_one_is():
    values = np.random.default_rng(0).normal(size=(12, 120))
    values[0] = np.sin(np.arange(120))
    expected = [literal_test(row) for row in values]
    assert expected[0] and not all(expected)
    assert time_dependent(values).tolist() == expected


@given(profiles(), st.sampled_from([1e-9, 0.3, 7, 1000, 1e12]))
def test_units_change_nothing(values, factor):
    usual = {"scale": "linear", "noise_filter": "ar"}
    assert pattern(values * factor, typical=factor, **usual) == pattern(values, **usual)


@given(profiles(), st.sampled_from([("log2", np.log2), ("log10", np.log10), ("ln", np.log)]))
def test_logarithms_change_nothing(values, logarithm):
    scale, function = logarithm
    linear = values + 0.01
    found = pattern(function(linear), scale=scale, noise_filter="ar")
    assert found == pattern(linear, scale="linear", noise_filter="ar")


def triples(dataset):
    return {
        (time, dataset.proteins[u], dataset.proteins[v])
        for time, pairs in enumerate(dataset.activity.subnetworks, 1)
        for u, v in pairs
    }


def authors_triples(path):
    return {(time, *sorted(ends)) for time, *ends in pd.read_csv(path, sep="\t").to_numpy()}


def test_dip_gives_the_authors_twelve_networks(real, data):
    ours = triples(real("yeast-dip"))
    assert len(ours) == 13_183
    assert ours == authors_triples(data / "expected/active_dip.tsv")


def test_sc_net_gives_nearly_theirs_from_another_copy_of_the_expression(real, data):
    ours = triples(real("yeast-sc"))
    assert len(ours) == 10_120
    assert len(ours & authors_triples(data / "expected/active_sc.tsv")) == 10_043
