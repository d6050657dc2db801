"""Other people's scores, read from tables."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from esscli.api.evaluation import read_scores
from esscli.core.errors import InputError
from esscli.core.names import Names
from tests.builders import from_pairs

NETWORK = replace(
    from_pairs([("YA1", "YB2"), ("YB2", "YC3"), ("YC3", "YD4")]),
    names=Names(["ACT1", "", "", ""], [""] * 4, [()] * 4),
)


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        (tmp_path / "theirs.txt").write_text(text)
        return read_scores(NETWORK, tmp_path / "theirs.txt", **options)

    return read


@pytest.mark.parametrize(
    "text",
    [
        "YC3\t0.9\nYA1\t0.5\nYB2\t-1\n",
        "gene,Score\nYA1,0.5\nYB2,-1\nYC3,0.9\nYD4,NA\nYZ9,7\n",
        "My method\n\ngene;value\nact1;0,5\n\nYB2;0,1\nYC3;0,9\n",
        "rank\tprotein\tscore\tmodules\n1\tYC3\t9\t1\n2\tYA1\t5\t7\n3\tYB2\t1\t4\n\tYD4\t\t0\n",
        "protein\trank\nYA1\t2\nYB2\t3\nYC3\t1\n",
        "protein\trank\tours\nYA1\t2\t.2\nYB2\t3\t.1\nYC3\t1\t.3\n",
        "protein\tpage_rank\nYA1\t0.2\nYB2\t0.1\nYC3\t0.7\n",
        "protein\tP-value\nYA1\t0.01\nYB2\t0.5\nYC3\t1e-9\n",
        ",protein,x\n0,YA1,2\n1,YB2,1\n2,YC3,3\n",
        "1\tYC3\n2\tYA1\n3\tYB2\n",
        "YC3\nYA1\nYB2\n",
        "YC3\t9\nYA1\t5\nYB2\t1\nYC3\t0\n",
    ],
)
def test_tables_as_people_save_them_give_one_order(read, text):
    ranking = read(text)
    assert ranking.rank.tolist() == pytest.approx([2, 3, 1, np.nan], nan_ok=True)
    assert ranking.name == "theirs"


def test_the_column_and_the_direction_can_be_given(read):
    text = "gene\tfit\teffect\nYA1\t1\t-2\nYB2\t2\t0.5\n"
    with pytest.raises(InputError, match=r"theirs.txt: .*2 \(fit\), 3 \(effect\).*--scores-col"):
        read(text)
    assert read(text, columns="effect", lower_is_better=True).score[:2].tolist() == [2, -0.5]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("gene\tscore\nQ1\t1\nQ2\t2\n", "none of its names matches"),
        ("gene\tscore\nYA1\t1\nYB2\t2\nYC3\thigh\n", "line 4: 'high' is not a number"),
        ("gene\tscore\nYA1\t1\nYB2\tinf\nYC3\t2\n", "line 3: 'inf' is not a finite"),
        ("gene\tscore\nYA1\tNA\nYB2\tNA\n", "no score"),
        ("gene\tscore\nYA1\thigh\nYB2\tlow\n", "line 2: 'high' is not a number"),
        ("gene\tcall\nYA1\tno\nYB2\tyes\n", "no column of numbers"),
    ],
)
def test_a_bad_table_gets_one_message(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


@given(st.lists(st.floats(-1e9, 1e9), min_size=4, max_size=4), st.permutations(range(4)))
def test_a_series_arrives_exactly_in_any_order(values, order):
    series = pd.Series(values, NETWORK.proteins, name="score").iloc[order]
    assert read_scores(NETWORK, series).score.tolist() == values


def test_an_exported_ranking_is_judged_as_the_method_itself(cli, tmp_path):
    source = "--example", "synthetic", "--method", "poem"
    assert cli("rank", *source, "--output", tmp_path / "poem.csv").code == 0
    table = cli("evaluate", *source, "--scores", f"again={tmp_path / 'poem.csv'}").table
    assert table["method"].tolist() == ["poem", "again"]
    assert table.iloc[0, 1:].tolist() == table.iloc[1, 1:].tolist()
