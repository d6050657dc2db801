"""Starting and stopping a real server, in a home of its own with an awkward name."""

import os
import resource
import signal
import socket
import subprocess
import sys
import time
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest

import esscli
from esscli.core.errors import GraphError, ServerError
from esscli.server import processes
from esscli.server.local import LocalServer


@pytest.fixture(scope="module")
def local(tmp_path_factory):
    server = LocalServer(tmp_path_factory.mktemp("own") / "Zoë's données #1 %20")
    yield server
    server.stop()


def command(local, *arguments):
    """Launch esscli as a shell would, in a process group of its own, under the plainest locale."""
    return subprocess.Popen(
        [sys.executable, "-m", "esscli", *arguments],
        env=os.environ | {"ESSCLI_HOME": str(local.home), "LC_ALL": "C"},
        stdout=subprocess.PIPE,
        encoding="utf-8",
        start_new_session=True,
        umask=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def ask(local, cypher, **options):
    reach = local.start()
    with esscli.connect(reach.uri, password=reach.password) as graph:
        return graph.query(cypher, **options).squeeze()


def wait_until(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_two_first_starts_at_once_share_one_server(local):
    commands = [command(local, "db", "start") for _ in range(2)]
    first, second = (each.communicate()[0] for each in commands)
    assert [each.returncode for each in commands] == [0, 0]
    assert first == second
    assert f"pid:      {local.status().pid}\n" in first
    assert ask(local, "RETURN 6 * 7") == 42


def test_the_browser_is_served_from_a_folder_with_accents(local):
    with build_opener(ProxyHandler({})).open(local.start().browser) as page:
        assert b"<title>Neo4j Browser</title>" in page.read()


def test_it_listens_on_loopback_and_talks_to_nothing_else(local):
    local.start()
    sockets = psutil.Process(local.status().pid).net_connections("inet")
    ends = [end for each in sockets for end in (each.laddr, each.raddr) if end]
    assert {end.ip.removeprefix("::ffff:") for end in ends} == {"127.0.0.1"}
    listening = {each.laddr.port for each in sockets if each.status == psutil.CONN_LISTEN}
    assert listening == set(local.folder.last_ports().values())


def test_the_password_and_the_data_are_private(local):
    password, folder = local.start().password, local.folder
    kept = [folder.root, folder.password, folder.data, *folder.data.rglob("*")]
    assert [path for path in kept if path.stat().st_mode & 0o077] == []
    server = psutil.Process(local.status().pid)
    assert password not in str([server.cmdline(), server.environ(), local.start()])
    with pytest.raises(GraphError, match="refused the password"):
        esscli.connect(local.start().uri, password="neo4j").query("RETURN 1")


def test_load_csv_reads_only_the_import_folder(local, tmp_path):
    local.start()
    (local.folder.root / "import/rows.csv").write_text("inside\n")
    (tmp_path / "rows.csv").write_text("outside\n")
    read = "LOAD CSV FROM $file AS row RETURN row[0]"
    assert ask(local, read, file="file:///rows.csv") == "inside"
    with pytest.raises(GraphError):
        ask(local, read, file=(tmp_path / "rows.csv").as_uri())


def test_a_running_server_is_found_without_heavy_imports(local):
    local.start()
    script = (
        "import sys; from esscli.server.local import LocalServer; LocalServer(sys.argv[1]).start();"
        "print({'filelock', 'jgo', 'neo4j', 'numpy', 'rattler'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script, local.home]) == b"set()\n"


@pytest.mark.parametrize(
    "noted",
    ["", "not a number", "-1", "9" * 30, pytest.param(str(os.getpid()), id="a live process")],
)
def test_a_spoilt_pid_file_does_not_hide_the_server(local, noted):
    local.start()
    pid = local.status().pid
    local.folder.pid.write_text(noted)
    assert local.status().pid == pid
    local.start()
    assert local.folder.pid.read_text() == str(pid)


def test_after_a_crash_it_moves_from_taken_ports_and_keeps_the_data(local):
    ask(local, "CREATE (:Kept {value: 7})", write=True)
    server, ports = psutil.Process(local.status().pid), local.folder.last_ports()
    server.kill()
    wait_until(lambda: processes.has_ended(server))
    assert not local.status().running
    with (
        socket.create_server(("127.0.0.1", ports["bolt"])),
        socket.create_server(("127.0.0.1", ports["http"])),
    ):
        assert ask(local, "MATCH (n:Kept) RETURN n.value") == 7
    assert set(ports.values()).isdisjoint(local.folder.last_ports().values())


def test_a_process_that_has_the_old_pid_is_left_alone(local):
    local.start()
    assert local.stop()
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as other:
        local.folder.pid.write_text(str(other.pid))
        assert not local.status().running
        assert not local.stop()
        other.communicate(b"\n")
    assert other.returncode == 0


@pytest.mark.parametrize(("heap", "cause"), [("12m", "too small"), ("9000g", "does not fit")])
def test_a_heap_that_cannot_work_is_named(local, monkeypatch, heap, cause):
    local.stop()
    monkeypatch.setenv("ESSCLI_HEAP", heap)
    with pytest.raises(ServerError, match=f"did not start: its heap .*{cause}.*ESSCLI_HEAP"):
        local.start()
    assert not local.status().running


def test_a_start_with_no_room_to_write_says_so(local):
    local.stop()
    failed = subprocess.run(
        [sys.executable, "-m", "esscli", "db", "start"],
        env=os.environ | {"ESSCLI_HOME": str(local.home)},
        capture_output=True,
        encoding="utf-8",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)),
    )
    assert failed.returncode == 1
    assert failed.stderr.endswith(f"Error: Cannot write {local.folder.conf}: File too large.\n")
    assert not local.status().running


def test_it_outlives_ctrl_c_on_the_command_that_starts_it(local):
    local.stop()
    with command(local, "db", "start") as starter:
        wait_until(lambda: local.status().running)
        pid = local.status().pid
        os.killpg(starter.pid, signal.SIGINT)
    assert starter.returncode == 130
    assert ask(local, "RETURN 1") == 1
    assert local.status().pid == pid


def test_a_lost_password_is_replaced_and_the_data_kept(local):
    ask(local, "CREATE (:Locked {value: 8})", write=True)
    before = local.start()
    local.folder.password.unlink()
    assert ask(local, "MATCH (n:Locked) RETURN n.value") == 8
    assert local.start().password != before.password
    assert local.start().uri == before.uri


def test_a_home_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(ServerError, match=r"Cannot work in .*file.*ESSCLI_HOME"):
        LocalServer(tmp_path / "file").start()
