"""The tables of an evaluation, from Python and from the command line."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from sklearn import metrics

import esscli
from esscli.analysis import registry
from esscli.analysis.evaluation.ablation import without
from esscli.analysis.evaluation.bootstrap import draw, holm
from esscli.analysis.evaluation.cutoffs import cutoffs
from esscli.analysis.evaluation.matched import DegreeMatched
from esscli.analysis.evaluation.metrics import Ordering
from esscli.core.errors import InputError, MissingInputError
from esscli.core.load_report import InputReport
from tests.builders import datasets, from_pairs, random_dataset
from tests.evaluation.rankings import scored

RING = from_pairs("AB BC CD DE EF FA", essential=np.array([1.0, 1, 0, 1, 0, 0]))
GOOD = scored(RING, "good", [6, 5, 4, 3, 2, 1])
PATCHY = scored(RING, "patchy", [1, np.nan, 2, np.nan, np.nan, 1])


@pytest.fixture(scope="module")
def synthetic():
    return esscli.read(example="synthetic", annotated=False)


def test_the_summary_of_a_case_worked_by_hand():
    good, patchy = esscli.evaluate(RING, [GOOD, PATCHY], top=[2, "60%"]).summary.to_dict("records")
    assert good == pytest.approx(
        {"method": "good", "scored": 6, "coverage": 1, "top_2": 2, "top_60%": 3}
        | {"average_precision": (1 + 1 + 3 / 4) / 3, "auroc": 8 / 9}
    )
    assert [patchy[name] for name in ("scored", "coverage", "top_2", "top_60%", "auroc")] == (
        pytest.approx([3, 0.5, 0.5, 1 + 2 / 3, 2.5 / 9])
    )


def test_a_percentage_is_rounded_up_without_rounding_noise():
    assert list(cutoffs("1%,5%,10%,25%", 5093).values()) == [51, 255, 510, 1274]
    assert cutoffs(["7%", "0.1%"], 100) == {"7%": 7, "0.1%": 1}
    assert cutoffs(None, 250) == {"100": 100, "200": 200}
    assert cutoffs(None, 35) == {"4": 4}


@pytest.mark.parametrize("top", ["0", "7", "-1", "1.5", "101%", "nan%", "inf%", "many", "", []])
def test_a_cutoff_out_of_range_is_refused(top):
    with pytest.raises(InputError, match="cut-off"):
        esscli.evaluate(RING, GOOD, top=top)


def test_the_measures_at_a_cutoff_and_the_curves_are_scikit_learns():
    dataset = random_dataset(0, 300)
    truth, score = dataset.essential, np.random.default_rng(0).random(300) + dataset.essential / 3
    result = esscli.evaluate(dataset, scored(dataset, "x", score))
    assert result.cutoffs["cutoff"].tolist()[2:5] == ["300", "1%", "5%"]
    row, called = result.cutoffs.iloc[1], score >= np.sort(score)[-200]
    assert row["sensitivity":].tolist() == pytest.approx(
        [
            metrics.recall_score(truth, called),
            metrics.recall_score(truth, called, pos_label=0),
            metrics.precision_score(truth, called),
            metrics.precision_score(truth, called, pos_label=0),
            metrics.f1_score(truth, called),
            metrics.accuracy_score(truth, called),
        ]
    )
    curve = result.curves[result.curves["method"] == "x"]
    false, true, _ = metrics.roc_curve(truth, score, drop_intermediate=False)
    assert curve["false_positive_rate"].tolist() == pytest.approx(false[1:])
    assert curve["recall"].tolist() == pytest.approx(true[1:])
    precision = metrics.precision_recall_curve(truth, score)[0]
    assert curve["precision"].tolist() == pytest.approx(precision[-2::-1])


def test_jackknife_areas_stand_beside_those_of_ten_random_orders():
    areas = esscli.evaluate(RING, GOOD, top=2).areas
    assert areas.loc[0, ["jackknife", "jackknife_2"]].tolist() == [1 + 2 + 2 + 3 + 3 + 3 / 2, 2]
    assert areas["method"].tolist()[1:] == [f"(random {number})" for number in range(1, 11)]
    assert areas["jackknife"][1:].mean() == pytest.approx(9, abs=1.5)


def test_overlap_counts_ties_at_their_expected_value():
    row = esscli.evaluate(RING, [GOOD, PATCHY], top=2).overlap.iloc[0]
    # Good has A and B; patchy has C, and A or F.
    assert row.tolist() == pytest.approx(["good", "patchy", 2, 0.5, 1.5, 1.5, 1, 0, 0])


@given(datasets)
def test_the_matched_auroc_is_that_of_every_pair_of_equal_degree(dataset):
    degree, score = esscli.rank(dataset, "dc").score.astype(int), dataset.orthologs % 4
    essential = dataset.essential == 1
    match = DegreeMatched(Ordering(score, dataset.essential), degree)
    weights = draw(essential, 2, np.random.default_rng(0))
    weights[:, 0] = 1
    for column, found in zip(weights.T, match.auroc(weights), strict=True):
        drawn = np.arange(len(score)).repeat(column)
        cases, controls = drawn[essential[drawn]], drawn[~essential[drawn]]
        rivals = [(score[at], score[controls[degree[controls] == degree[at]]]) for at in cases]
        shares = [(np.sign(own - rest).mean() + 1) / 2 for own, rest in rivals if len(rest)]
        assert found == pytest.approx(np.mean(shares or 0.5))


def test_degree_earns_nothing_once_degree_is_matched(synthetic):
    rankings = ["dc", scored(synthetic, "oracle", synthetic.essential)]
    table = esscli.evaluate(synthetic, rankings, resamples=50).matched.set_index("method")
    assert table.loc["dc", "auroc"] > 0.55
    assert table.loc["dc", ["matched_auroc", "low", "high"]].tolist() == [0.5, 0.5, 0.5]
    assert table.loc["dc", "top_200"] == pytest.approx(table.loc["dc", "by_degree_200"])
    assert table.loc["oracle", ["matched_auroc", "top_200"]].tolist() == pytest.approx([1, 200])


def test_comparisons_are_paired_and_corrected_within_each_measure(synthetic):
    rng = np.random.default_rng(0)
    base = synthetic.essential + rng.normal(size=2000)
    scores = {"better": base + 0.1 * synthetic.essential, "copy": base, "base": base}
    rankings = [scored(synthetic, name, score) for name, score in scores.items()]
    result = esscli.evaluate(synthetic, rankings, top=100, resamples=200)
    alone = result.intervals.set_index(["measure", "method"]).loc["auroc"]
    tests = result.comparisons.query("measure == 'auroc'").set_index(["method", "reference"])
    gain = tests.loc["better", "base"]

    assert alone.loc["better", "low"] < alone.loc["base", "high"]
    assert 0 < gain["low"] < gain["difference"] < gain["high"]
    assert gain["difference"] == alone.loc["better", "value"] - alone.loc["base", "value"]
    assert tests["p_holm"].tolist() == holm(tests["p"].to_numpy()).tolist()
    assert tests.loc["copy", "base"].tolist() == ["auroc", 0, 0, 0, 1, 1]


@pytest.mark.parametrize(
    ("against", "pairs"),
    [
        (None, {"dc poem", "nc poem"}),
        ("all", {"poem dc", "poem nc", "dc nc"}),
        ("dc,ION", {"poem dc", "nc dc", "poem ion", "nc ion", "dc ion"}),
    ],
)
def test_the_references_of_the_comparisons(against, pairs):
    tests = esscli.evaluate(random_dataset(0), "poem,dc,nc", against=against).comparisons
    assert set(tests["method"] + " " + tests["reference"]) == pairs


def test_an_ablation_is_the_method_on_a_data_set_without_that_input(synthetic):
    result = esscli.evaluate(synthetic, ["consensus", "poem"], resamples=50)
    table = result.ablation.query("measure == 'average_precision'").set_index("without")
    assert set(table["method"]) == {"consensus"}
    for gone, blank in ("orthologs", ["orthologs"]), ("expression", ["expression", "activity"]):
        lacking = replace(synthetic, **dict.fromkeys(blank))
        value = esscli.evaluate(lacking, "consensus").summary["average_precision"][0]
        assert table.loc[gone, "value"] == value
        assert table.loc[gone, "difference"] == value - result.summary["average_precision"][0]
    assert esscli.evaluate(synthetic, "poem").ablation.empty


def test_activity_that_was_loaded_outlives_expression():
    dataset = replace(random_dataset(0), reports=(InputReport("activity", "a", "flags", "", 1, 1),))
    assert without(dataset, "expression").inputs == dataset.inputs - {"expression"}


def test_a_registered_function_is_judged_like_any_method(monkeypatch):
    monkeypatch.setattr(registry, "_registered", {})
    esscli.register("mine", lambda dataset: {"A": 2, "B": 1})
    row = esscli.evaluate(RING, ["mine", "dc"], top=2).summary.iloc[0]
    assert row[["method", "scored", "top_2"]].tolist() == ["mine", 2, 2]


def test_rankings_of_one_method_are_told_apart_by_their_parameters():
    dataset = random_dataset(0)
    both = [esscli.rank(dataset, "poem", act=act) for act in (0, 0.5)]
    names = esscli.evaluate(dataset, both).summary["method"].tolist()
    assert names == ["poem (act=0.0)", "poem (act=0.5)"]
    assert esscli.evaluate(dataset, {"x": both[0]}).summary["method"].tolist() == ["x"]


@pytest.mark.parametrize(
    ("rankings", "options", "message"),
    [
        ([GOOD, GOOD], {}, "2 rankings are named 'good'"),
        ([], {}, "Give rankings"),
        ([np.ones(6)], {}, "Give rankings"),
        (replace(GOOD, proteins=tuple("UVWXYZ")), {}, "other proteins"),
        (GOOD, {"resamples": 1}, "--resamples"),
        (GOOD, {"confidence": 95}, "--confidence"),
        (GOOD, {"seed": -1}, "--seed"),
        (GOOD, {"against": "nothing"}, "no method 'nothing'"),
    ],
)
def test_what_cannot_be_evaluated_is_named(rankings, options, message):
    with pytest.raises(InputError, match=message):
        esscli.evaluate(RING, rankings, **options)


def test_labels_and_a_second_ranking_are_asked_for():
    with pytest.raises(MissingInputError, match="--essential"):
        esscli.evaluate(replace(RING, essential=None), GOOD)
    with pytest.raises(InputError, match="two rankings"):
        _ = esscli.evaluate(RING, GOOD).comparisons


TABLES = "summary cutoffs curves areas intervals comparisons matched overlap ablation"


@pytest.mark.parametrize("table", TABLES.split())
def test_the_command_prints_each_table(cli, synthetic, table):
    options = "-m", "consensus,poem", "--resamples", 40, "--seed", 2, "--table", table
    printed = cli("evaluate", "--example", "synthetic", *options).table
    expected = getattr(esscli.evaluate(synthetic, "consensus,poem", resamples=40, seed=2), table)
    pd.testing.assert_frame_equal(printed, expected, check_dtype=False)


def test_the_default_table_fits_a_terminal(cli, monkeypatch):
    monkeypatch.setattr("esscli.cli.output._UNLIMITED", 80)
    shown = cli("evaluate", "--example", "synthetic", "-m", "naive-poem,dc", "--format", "table")
    assert shown.out.startswith("synthetic: ")
    assert "precision  auroc" in shown.out


def test_stored_scores_are_judged_as_those_from_files(cli, graph, synthetic):
    graph.load(synthetic)
    graph.rank("poem")
    graph.rank("consensus")
    stored = cli("evaluate").table.sort_values("method", ignore_index=True)
    expected = esscli.evaluate(synthetic, "consensus,poem").summary
    pd.testing.assert_frame_equal(stored, expected)


def test_the_reference_figures_on_dip(real):
    result = esscli.evaluate(real("yeast-dip"), "poem,ion,rank-sum,orthologs")
    counts = result.summary.set_index("method").loc["poem", "scored":"top_600"]
    assert counts.tolist() == pytest.approx([2729, 2729 / 5093, 80, 144, 209, 258, 312, 351])
    stepped = result.areas["average_precision_sklearn"][1:4]
    assert stepped.tolist() == pytest.approx([0.522, 0.545, 0.473], abs=6e-4)
