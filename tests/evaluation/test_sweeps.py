"""Sweeps of parameters, and networks changed at random."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from scipy.stats import chisquare, spearmanr

import esscli
from esscli.analysis import perturbation
from esscli.analysis.sweeping import Change
from esscli.analysis.workspace import Workspace
from esscli.core.dataset import Activity, simple_edges
from esscli.core.errors import InputError, LimitError
from tests.builders import datasets, from_pairs, random_dataset

DATASET = random_dataset(3, 120, 0.1)


def pairs(edges):
    return set(map(tuple, edges.tolist()))


@given(datasets)
def test_changes_keep_the_network_simple_and_do_what_they_say(dataset):
    edges, size, rng = dataset.edges, len(dataset.proteins), np.random.default_rng(0)
    free = size * (size - 1) // 2 - len(edges)
    fewer = perturbation.remove_edges(edges, 0.3, rng)
    more = perturbation.add_edges(edges, size, (free // 2) / len(edges), rng)
    rewired = perturbation.rewire(edges, rng)
    for changed in (fewer, more, rewired):
        assert np.array_equal(changed, simple_edges(*changed.T))
    assert pairs(fewer) <= pairs(edges) <= pairs(more)
    assert len(fewer) == len(edges) - round(0.3 * len(edges))
    assert (len(more), more.max() < size) == (len(edges) + free // 2, True)
    assert sorted(rewired.ravel()) == sorted(edges.ravel())


def test_rewiring_draws_every_network_with_those_degrees_equally_often():
    edges, rng = from_pairs("AB BC CD DE").edges, np.random.default_rng(0)
    seen = Counter(perturbation.rewire(edges, rng).tobytes() for _ in range(420))
    # Six paths from A to E, and A-E beside a triangle.
    assert len(seen) == 7
    assert chisquare(list(seen.values())).pvalue > 0.01


def test_rewiring_forgets_the_real_network():
    edges = random_dataset(0, 400, 0.02).edges
    kept = pairs(edges) & pairs(perturbation.rewire(edges, np.random.default_rng(0)))
    assert len(kept) / len(edges) < 0.04


@pytest.mark.parametrize("kind", ["remove", "add", "rewire"])
def test_activity_follows_the_network(kind):
    changed = Change(kind, 0.3, 1, 0).apply(DATASET)
    expected = Activity.induced(DATASET.activity.labels, DATASET.activity.flags, changed.edges)
    assert pairs(changed.edges) != pairs(DATASET.edges)
    assert [*map(pairs, changed.activity.subnetworks)] == [*map(pairs, expected.subnetworks)]


def test_an_interaction_that_stays_keeps_its_own_times_and_confidence():
    path = from_pairs("AB BC CD", confidence=np.array([0.1, 0.2, 0.3]))
    path = replace(path, activity=Activity(("t",), np.ones((4, 1), bool), (path.edges[:2],)))
    edges = np.array([[0, 3], [1, 2], [2, 3]])
    changed = perturbation.with_edges(path, edges, np.random.default_rng(0))
    assert changed.activity.subnetworks[0].tolist() == [[0, 3], [1, 2]]
    assert changed.confidence[1:].tolist() == [0.2, 0.3]


def test_each_row_of_a_grid_is_that_run_evaluated():
    table = esscli.sweep(DATASET, "fdp,poem,dc", lambda_="0:1:0.5", neighbours=[3, 5], act=0.2)
    assert table["method"].tolist() == ["fdp"] * 6 + ["poem", "dc"]
    assert table.loc[3, ["lambda", "neighbours"]].tolist() == [0.5, 5]
    runs = {3: esscli.rank(DATASET, "fdp", lambda_=0.5, neighbours=5)}
    runs[6] = esscli.rank(DATASET, "poem", act=0.2)
    for row, ranking in runs.items():
        expected = esscli.evaluate(DATASET, ranking).summary.drop(columns="coverage").iloc[0]
        assert table.loc[row, expected.index].tolist() == expected.tolist()


def test_more_values_of_lambda_fuse_nothing_again(monkeypatch):
    once, computed = Workspace.once, []

    def counting(work, function, **settings):
        def counted(*arguments, **keywords):
            computed.append(function)
            return function(*arguments, **keywords)

        return once(work, wrappers.setdefault(function, counted), **settings)

    wrappers = {}
    monkeypatch.setattr(Workspace, "once", counting)
    monkeypatch.setattr("esscli.analysis.parallel.cpu_count", lambda: 1)
    esscli.sweep(DATASET, "fdp", lambda_="0:1:0.1")
    counts = {function.__name__: count for function, count in Counter(computed).items()}
    assert counts.pop("fdp") == 11
    assert set(counts.values()) == {1}


def test_robustness_is_measured_on_the_changed_network():
    each = esscli.sweep(DATASET, "nc", remove=0.2, repeats=3, seed=7, top=20, each=True)
    before, after = esscli.rank(DATASET, "nc"), Change("remove", 0.2, 2, 7).apply(DATASET)
    after, row = esscli.rank(after, "nc"), each.iloc[2]
    assert row["spearman"] == pytest.approx(spearmanr(before.score, after.score).statistic)
    assert row["kept_20"] == len({*before.order[:20]} & {*after.order[:20]}) / 20
    assert row["auroc"] == esscli.evaluate(DATASET, after).summary["auroc"][0]

    means = esscli.sweep(DATASET, "nc", add=0.1, remove=0.2, repeats=3, seed=7, top=20)
    assert means["change"].tolist() == ["none", "remove", "add"]
    precision = each["average_precision"][1:]
    assert means.loc[1, ["average_precision", "average_precision_sd"]].tolist() == pytest.approx(
        [precision.mean(), precision.std()]
    )


def test_rewiring_ruins_modules_and_leaves_degree_alone(cli, tmp_path):
    options = "-m", "poem,dc", "--rewire", "--repeats", 4, "--figure", tmp_path / "null.svg"
    table = cli("sweep", "--example", "synthetic", *options).table
    null = table[table["change"] == "rewire"].set_index("method")
    assert null["p"].to_dict() == {"poem": 1 / 5, "dc": 1}
    assert null.loc["dc", ["spearman", "kept_100"]].tolist() == pytest.approx([1, 1])
    assert ">rewire<" in (tmp_path / "null.svg").read_text()


def test_robustness_needs_no_labels():
    table = esscli.sweep(replace(DATASET, essential=None), "nc", add=[0, 1], rewire=True, repeats=2)
    assert table["spearman"][:2].tolist() == pytest.approx([1, 1])
    assert table["spearman"][2:].max() < 0.9


def test_the_command_gives_the_same_table_and_a_figure(cli, tmp_path):
    options = "-m", "poem", "-p", "act=0:0.2:0.1", "-p", "act=0.5", "--figure", tmp_path / "a.svg"
    printed = cli("sweep", "--example", "synthetic", *options).table
    expected = esscli.sweep(esscli.read(example="synthetic"), "poem", act=[0, 0.1, 0.2, 0.5])
    pd.testing.assert_frame_equal(printed, expected)
    assert ">act<" in (tmp_path / "a.svg").read_text()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "Say what to vary"),
        ({"mu": 1}, "no parameter 'mu'"),
        ({"act": "0,x"}, "act must be a number"),
        ({"act": []}, "at least one value"),
        ({"act": "1:0:0.1"}, "START:STOP:STEP"),
        ({"act": "0:1:0"}, "START:STOP:STEP"),
        ({"act": "0:nan:1"}, "START:STOP:STEP"),
        ({"act": "0:1:1e-9"}, "1,000,000,001 runs"),
        ({"remove": 10}, "--remove must be a number from 0 to 0.99"),
        ({"add": 10}, "pairs have none"),
        ({"rewire": True, "repeats": 0}, "--repeats"),
    ],
)
def test_a_sweep_that_cannot_be_done_says_why(options, message):
    with pytest.raises((InputError, LimitError), match=message):
        esscli.sweep(DATASET, "poem", **options)
