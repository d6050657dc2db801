"""Our figures beside the papers', and the claims that the notes and the manual make of them."""

from pathlib import Path

import pytest

import esscli
from esscli.api.reproduction import PARTS, condensed
from esscli.cli import reproduce as command

MANUAL = Path(__file__).parents[2] / "docs" / "reproduction.md"


@pytest.fixture(scope="module")
def figures(data):
    return esscli.reproduce()


def rows(figures, part, network="DIP"):
    return figures[(figures["part"] == part) & (figures["network"] == network)]


def ours(figures, part):
    return rows(figures, part).pivot(index="subject", columns="measure", values="ours")


def test_table_1_is_met_exactly_on_the_authors_active_networks(figures):
    assert rows(figures, "fdp-table1")["ours"].tolist() == [5093, 24743, 1167, 2759, 827]
    sc_net = rows(figures, "fdp-table1", "SC_net")
    assert sc_net["ours"].tolist() == sc_net["paper"].tolist() == [4746, 15166, 1130, 2559, 785]


@pytest.mark.parametrize(
    ("part", "network", "paper"),
    [("fdp-table2", "DIP", [89, 164, 223, 280]), ("fdp-table3", "SC_net", [90, 162, 226, 280])],
)
def test_the_released_fdp_is_within_ten_of_the_paper(figures, part, network, paper):
    table = rows(figures, part, network)
    default = table[table["subject"].str.endswith("=0.8")]
    assert (len(table), default["paper"].tolist()) == (44, paper)
    assert default["difference"].abs().max() <= 10


def test_counts_derived_from_the_printed_gains(figures):
    table = rows(figures, "fdp-comparison").groupby("subject")
    assert table.get_group("nc")["paper"].tolist() == [55, 126, 182, 230]
    assert table.get_group("nc")["difference"].tolist() == [0, 0, 0, 0]
    assert table.get_group("pec")["paper"].tolist() == [74, 139, 200, 252]
    assert set(table.get_group("bc")["basis"]) == {"not printed"}


def test_every_difference_and_every_gap_has_its_line(figures):
    assert ((figures["difference"] != 0) == (figures["note"] != "")).all()
    assert (figures["paper"].isna() == (figures["basis"] == "not printed")).all()


def test_what_the_notes_say_of_poem(figures):
    act = ours(figures, "poem-act")
    assert (act["hubs"] < 1200).tolist() == [False] * 5 + [True] * 5
    assert set(act.drop(columns="hubs").sum(axis=1).nlargest(2).index.str[9:]) == {"0", "0.1"}
    naive = ours(figures, "poem-naive").drop(columns="top_100")
    assert set(naive.idxmax()) == {"naive-poem"}
    assert ours(figures, "poem-modules").loc["modules: 6 to 22", "percent_essential"] > 50
    areas = figures[figures["measure"] == "jackknife_1000"]
    assert areas["ours"].tolist() == pytest.approx(areas["paper"].tolist(), rel=0.02)


def test_the_manual_holds_the_current_figures(figures):
    manual = MANUAL.read_text("utf-8")
    for row in condensed(figures).itertuples():
        # Near-ties make the released FDP's counts depend on the machine's arithmetic.
        mine = "" if "released" in row.subject else f" {row.ours} |"
        assert f"| {row.paper.replace('*', '†')} |{mine}" in manual
        assert row.note in manual


def test_the_command_prints_the_chosen_parts(cli, data):
    table = cli("reproduce", "poem-hubs").table
    assert table["ours"].tolist()[:3] == [2729, 1066, 1663]
    assert table["paper"].tolist()[:3] == [2733, 1169, 1564]
    shown = cli("reproduce", "poem-modules", "--format", "table").out
    assert all(text in shown for text in ("Fig. 1", "13.1", "not printed", "[3] The paper says"))


def test_the_help_and_the_refusal_list_every_part(cli):
    refusal = cli("reproduce", "table9")
    assert refusal.code == 1
    assert all(part in refusal.err and part in command._PARTS for part in PARTS)
