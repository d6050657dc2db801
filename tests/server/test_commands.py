import socket

import pytest


def facts(result):
    assert result.code == 0, result.err
    pairs = (line.split(":", 1) for line in result.out.splitlines())
    return {name: value.strip() for name, value in pairs}


@pytest.fixture
def elsewhere(monkeypatch, tmp_path):
    """An unused home."""
    monkeypatch.setenv("ESSCLI_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def own(server, elsewhere, monkeypatch):
    """The tests' server, selected as the user's own."""
    reach = server.start()
    monkeypatch.setenv("NEO4J_URI", reach.uri)
    monkeypatch.setenv("NEO4J_PASSWORD", reach.password)
    return reach


def test_start_and_status_say_where_the_server_is(server, cli):
    started, reach = facts(cli("db", "start")), server.start()
    assert started == facts(cli("db", "status"))
    assert (started["state"], started["pid"]) == ("running", str(server.status().pid))
    assert (started["uri"], started["browser"]) == (reach.uri, reach.browser)
    assert reach.password not in str(started)


def test_an_unused_home_stays_unused(elsewhere, cli, tmp_path):
    assert facts(cli("db", "status"))["state"] == "stopped"
    assert "No local server was running" in cli("db", "stop").err
    assert "no graph" in cli("db", "backup", tmp_path / "file").err
    assert list(tmp_path.iterdir()) == []


def test_browser_shows_the_password_beside_an_address_without_it(server, cli):
    shown, reach = facts(cli("db", "browser", "--no-open")), server.start()
    port = reach.uri.rpartition(":")[2]
    assert shown == {
        "browser": f"{reach.browser}?dbms=bolt://neo4j@127.0.0.1:{port}&db=neo4j",
        "username": "neo4j",
        "password": reach.password,
    }


def test_an_own_server_is_reported_and_never_stopped(own, elsewhere, server, cli):
    assert facts(cli("db", "start"))["uri"] == facts(cli("db", "status"))["uri"] == own.uri
    assert "is left as it is" in cli("db", "stop").err
    assert server.status().running
    assert not elsewhere.exists()


def test_local_tasks_are_refused_for_an_own_server(own, cli, tmp_path):
    (file := tmp_path / "file").write_text("kept")
    for arguments in (["backup", file], ["restore", file, "--yes"], ["browser"]):
        refused = cli("db", *arguments)
        assert refused.code == 1
        assert "NEO4J_URI selects your own server" in refused.err
    assert file.read_text() == "kept"


def test_status_fails_when_an_own_server_does_not_answer(elsewhere, cli, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("NEO4J_URI", f"bolt://127.0.0.1:{closed.getsockname()[1]}")
        failed = cli("db", "status")
    assert failed.code == 1
    assert "Cannot reach Neo4j" in failed.err
