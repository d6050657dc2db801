"""The commands as a user meets them: what goes to which stream, and what each failure says."""

import io
import json
import socket
import subprocess
import sys

import pandas as pd
import pytest

import esscli
from tests.graph.states import everything, value

NETWORK = "A\tB\nA\tC\nA\tD\nB\tC\nB\tD\nC\tD\nD\tE\nF\tG\n"
EXPRESSION = "".join(f"{name}\t1\t{2 + at / 10}\t9\t2\n" for at, name in enumerate("ABCDEF"))


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ppi.tsv").write_text(NETWORK)
    (tmp_path / "expression.tsv").write_text(EXPRESSION)
    return "--ppi", "ppi.tsv", "--expression", "expression.tsv"


@pytest.fixture
def loaded(graph, files, cli):
    assert "Loaded toy: 7 proteins, 8 interactions." in cli("load", "toy", *files).err
    return graph


def test_a_ranking_is_the_same_from_files_and_through_the_graph(loaded, files, cli):
    stored = cli("rank", "--method", "poem")
    assert "Data set: toy" in stored.err
    assert stored.out == cli("rank", "--method", "poem", *files).out
    lines = stored.out.splitlines()
    assert lines[0] == "rank\tprotein\tscore\thub_class\tmodules"
    assert lines[-2:] == ["\tF\t\t\t0", "\tG\t\t\t0"]
    wanted = esscli.rank(esscli.read(ppi="ppi.tsv", expression="expression.tsv"), "poem")
    assert stored.table["score"].dropna().tolist() == wanted.to_frame()["score"].dropna().tolist()


def test_ranking_from_files_starts_no_server_and_loads_no_driver(files, tmp_path, monkeypatch):
    monkeypatch.setenv("ESSCLI_HOME", str(tmp_path / "home"))
    command = [sys.executable, "-X", "importtime", "-m", "esscli", "rank", *files]
    ended = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("| ")[2].strip() for line in ended.stderr.splitlines()}
    assert imported & {"neo4j", "numba", "sklearn", "matplotlib", "scipy.stats", "pandas"} == {
        "pandas"
    }
    assert len(ended.stdout.splitlines()) == 1 + 7
    assert not (tmp_path / "home").exists()


def test_help_imports_no_numerical_library():
    command = [sys.executable, "-X", "importtime", "-m", "esscli", "--help"]
    ended = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "neighbourhood" in ended.stdout
    assert "numpy" not in ended.stderr


def test_every_form_holds_the_same_rows(files, cli, tmp_path):
    command = "rank", "--method", "dc", "--top", "2", *files
    rows = [{"rank": 1, "protein": "D", "score": 4.0}, {"rank": 2, "protein": "A", "score": 3.0}]
    assert json.loads(cli(*command, "--format", "json").out) == rows
    assert pd.read_csv(io.StringIO(cli(*command, "--format", "csv").out)).to_dict("records") == rows
    assert cli(*command, "--format", "table").out.splitlines()[2].split() == ["1", "D", "4"]
    assert cli(*command, "--output", "top.xlsx").out == ""
    assert pd.read_excel(tmp_path / "top.xlsx", engine="openpyxl").to_dict("records") == rows


def test_several_methods_stand_side_by_side_and_all_skips_what_cannot_run(loaded, cli):
    ended = cli("rank", "--method", "dc,poem", "--method", "nc", "--param", "act=0.2")
    assert ended.table.columns[1::2].tolist() == ["dc_rank", "poem_rank", "nc_rank"]
    assert cli("runs").table.set_index("name")["parameters"]["poem"] == "act=0.2"
    assert "Left out fdp: fdp needs ortholog counts" in cli("rank", "--method", "all").err
    assert {"bc", "consensus", "pec"} <= set(loaded.stored_rankings())


def test_query_is_read_only_unless_told(loaded, cli):
    write = "MATCH (p:Protein {dataset: $dataset, id: $id}) SET p.note = $note"
    options = "--param", "id=A", "--param", "note=[1, 2]"
    assert "--write" in cli("query", write, *options).err
    assert cli("query", "--write", write, *options).code == 0
    assert cli("query", "MATCH (p {id: 'A'}) RETURN p.note AS note").out == "note\n[1, 2]\n"


def test_named_queries_run_with_their_parameters(loaded, cli):
    cli("rank", "--method", "poem")
    assert "top-hubs" in set(cli("query", "--list").table["name"])
    best = cli("rank", "--method", "poem", "--top", "2").table["protein"].tolist()
    assert cli("query", "--name", "top-hubs", "--param", "top=2").table["protein"].tolist() == best


def test_exploring_commands_print_their_tables(loaded, cli, tmp_path):
    cli("rank", "--method", "poem,dc")
    assert cli("explain", "d").table.query("section == 'rank' and item == 'dc'")["rank"].item() == 1
    assert "Neo4j Browser:\nhttp://127.0.0.1" in cli("explain", "D", "--format", "table").out
    assert cli("hubs", "--min-degree", "4").table["protein"].tolist() == ["D"]
    assert cli("modules").table["members"].tolist() == ["A B C D E"]
    assert cli("neighbourhood", "F").table["protein"].tolist() == ["G"]
    assert len(cli("active", "--time", "3").table) == 7
    assert cli("compare", "-m", "dc", "-m", "poem").table["first_rank"].max() == 7
    assert cli("export", "edges.tsv", "--table", "interactions").code == 0
    assert len(pd.read_csv(tmp_path / "edges.tsv", sep="\t")) == 8
    assert cli("datasets").table["rankings"].tolist() == ["dc, poem"]


@pytest.mark.parametrize(("answer", "left"), [("", 1), ("n\n", 1), ("y\n", 0)])
def test_drop_asks(loaded, cli, monkeypatch, answer, left):
    monkeypatch.setattr(sys, "stdin", io.StringIO(answer))
    assert cli("drop", "toy").code == left
    assert len(loaded.datasets()) == left


def test_a_reload_asks_before_removing_what_the_user_added_to(loaded, cli, monkeypatch, tmp_path):
    loaded.query("MATCH (p:Protein {id: 'G'}) SET p.note = 'mine'", write=True)
    (tmp_path / "less.tsv").write_text(NETWORK.replace("F\tG\n", ""))
    monkeypatch.setattr(sys, "stdin", io.StringIO(""))
    assert "Give --yes" in cli("load", "toy", "--ppi", "less.tsv").err
    assert value(loaded, "MATCH (p:Protein) RETURN count(p)") == 7
    assert "proteins +0 -2" in cli("load", "toy", "--ppi", "less.tsv", "--yes").err


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("load toy --ppi missing.tsv", "missing.tsv"),
        ("load toy --ppi empty.tsv", "empty.tsv"),
        ("load toy --ppi ppi.tsv --expression malformed.tsv", "line 2"),
        ("load --ppi ppi.tsv", "Name the data set"),
        ("load --example mouse", "yeast-dip"),
        ("rank --method poet", "no method 'poet'"),
        ("rank --method poem --param atc=0", "It takes: act"),
        ("rank --method poem --param act=much", "not 'much'"),
        ("rank --method poem --param act", "NAME=VALUE"),
        ("rank --method fdp", "fdp needs ortholog counts"),
        ("rank --dataset other", "It has: toy"),
        ("rank --dataset toy --ppi ppi.tsv", "not both"),
        ("rank --ppi ppi.tsv --output nowhere/out.tsv", "Cannot write nowhere/out.tsv"),
        ("hubs", "no stored ranking 'poem'"),
        ("query RETRUN", "Invalid input"),
        ("export out.pdf", ".graphml"),
    ],
)
def test_bad_input_gets_one_message_and_changes_nothing(loaded, cli, tmp_path, command, message):
    (tmp_path / "empty.tsv").touch()
    (tmp_path / "malformed.tsv").write_text(EXPRESSION.replace("2.1", "high"))
    before = everything(loaded)
    ended = cli(*command.split())
    assert (ended.code, ended.out, ended.err.count("Error: ")) == (1, "", 1)
    assert message in ended.err.partition("Error: ")[2]
    assert everything(loaded) == before


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
def test_an_unreachable_server_is_named(cli, monkeypatch, scheme):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        uri = f"{scheme}://127.0.0.1:{closed.getsockname()[1]}"
        monkeypatch.setenv("NEO4J_URI", uri)
        assert cli("datasets").err.startswith(f"Error: Cannot reach Neo4j at {uri}.")


@pytest.mark.parametrize(
    ("variable", "wrong", "message"),
    [
        ("NEO4J_PASSWORD", "not-this-one", "refused the password"),
        ("NEO4J_DATABASE", "absent", "absent"),
        ("NEO4J_URI", "127.0.0.1", "neo4j://host:7687"),
    ],
)
def test_wrong_settings_for_a_server_are_named(graph, cli, monkeypatch, variable, wrong, message):
    monkeypatch.setenv("NEO4J_URI", graph.connection.uri)
    monkeypatch.setenv("NEO4J_PASSWORD", graph.connection.password)
    monkeypatch.setenv(variable, wrong)
    ended = cli("datasets")
    assert ended.code == 1
    assert message in ended.err
    assert "not-this-one" not in ended.err


@pytest.mark.skipif(sys.platform == "win32", reason="limits the size of files")
@pytest.mark.parametrize("name", ["out.tsv", "out.xlsx"])
def test_an_output_file_is_never_left_half_written(tmp_path, name):
    import resource

    (tmp_path / name).write_text("earlier result")
    ended = subprocess.run(
        [sys.executable, "-m", "esscli", "rank", "-m", "dc", "--example", "synthetic", "-o", name],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        check=False,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (9000, 9000)),
    )
    assert ended.stderr.endswith(f"Error: Cannot write {name}: File too large.\n")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {name: "earlier result"}


def test_the_demo_says_that_its_data_is_synthetic(graph, cli):
    ended = cli("demo")
    assert (
        set(ended.table.iloc[:, 0]) == set(graph.stored_rankings()) == {"consensus", "fdp", "poem"}
    )
    assert "Neo4j Browser: http://127.0.0.1" in ended.err
    cli("load", "trial", "--example", "synthetic")
    assert "Data set: trial (synthetic)" in cli("runs").err
