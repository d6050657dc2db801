"""Whatever fails, the graph holds the old state or the new one, and the next command works."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

import psutil
import pytest

import esscli
from esscli.core.errors import GraphError, LimitError
from esscli.cypher import manifest
from esscli.cypher.runner import Database
from esscli.loaders.synthetic import generate
from tests.builders import random_dataset
from tests.graph.interrupted import NEW, OLD, WRITES, after_each_statement, at_statement, prepare
from tests.graph.states import assert_same, everything, value

ROOT = Path(__file__).parents[2]


def rehearse(graph, write):
    """The states before and after a write, and the numbers of its first and last statements."""
    prepare(graph)
    old, counts, span = everything(graph), [0], []
    run = Database.run

    def timed(self, work, dataset="", write=False):
        first = counts[-1] + 1
        result = run(self, work, dataset, write)
        span[:] = (first, counts[-1]) if write else span
        return result

    with after_each_statement(counts.append), patch.object(Database, "run", timed):
        WRITES[write](graph)
    new = everything(graph)
    assert new != old
    prepare(graph)
    return old, new, *span


def settled(graph):
    """The graph's state, once any commit that is under way has ended."""
    for name in ("random", "another"):
        with suppress(esscli.EsscliError):
            graph._database.run(lambda tx: manifest.fetch(tx, lock=True), name, write=True)
    return everything(graph)


@pytest.mark.parametrize("write", WRITES)
def test_a_killed_client(graph, write):
    old, new, first, last = rehearse(graph, write)
    for moment, delay in [(first, 0), ((first + last) // 2, 0), (last, 0), (last, 0.002)]:
        command = [sys.executable, "-m", "tests.graph.interrupted", write, str(moment), str(delay)]
        assert subprocess.run(command, cwd=ROOT, check=False).returncode == 9
        state = settled(graph)
        assert state == old or (delay and state == new)
    if state == old:
        WRITES[write](graph)
    assert everything(graph) == new


@pytest.mark.parametrize("write", WRITES)
def test_a_killed_server(graph, server, write):
    old, new, first, last = rehearse(graph, write)
    # Before the commit the server treats all writes alike, and each kill costs a restart.
    midway = [((first + last) // 2, 0)] if write == "reload" else []
    for moment, delay in [*midway, (last, 0.002)]:
        process = psutil.Process(server.status().pid)
        with esscli.connect() as doomed, at_statement(moment, process.kill, delay):
            try:
                WRITES[write](doomed)
            except GraphError as error:
                assert "either all of this command's change or none" in str(error)
        process.wait(30)
        with esscli.connect() as restarted:
            state = everything(restarted)
        assert state == old or (delay and state == new)
    with esscli.connect() as restarted:
        if state == old:
            WRITES[write](restarted)
        assert everything(restarted) == new


def test_ctrl_c_ends_with_one_line_and_no_change(graph, cli, request):
    # A test run that was started in the background inherits a Ctrl-C that is ignored.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, inherited))
    prepare(graph)
    old = everything(graph)
    with at_statement(6, lambda: os.kill(os.getpid(), signal.SIGINT)):
        ended = cli("load", "random", "--example", "synthetic")
    assert ended.code == 130
    assert ended.err.splitlines()[-1].startswith("Interrupted.")
    assert settled(graph) == old


def at_once(*jobs):
    def run(job):
        with esscli.connect() as own:
            return job(own)

    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(run, jobs))


def test_rankings_at_once_all_land(graph):
    graph.load(OLD)
    names = ["dc", "naive-poem", "nc", "poem"]
    made = at_once(*(lambda own, name=name: own.rank(name) for name in names))
    assert graph.stored_rankings() == names
    for stored, ranking in zip(graph.rankings(), made, strict=True):
        assert stored.to_frame().equals(ranking.to_frame())


@pytest.mark.parametrize("attempt", range(3))
def test_loads_of_one_name_at_once_leave_one_of_them_whole(graph, attempt):
    rivals = [random_dataset(10 * attempt + each, size=100 + each) for each in range(3)]
    done = at_once(*(lambda own, rival=rival: own.load(rival) for rival in rivals))
    last = max(range(3), key=lambda each: done[each].revision)
    assert_same(graph.dataset(), rivals[last])
    assert value(graph, "MATCH (d:Dataset) RETURN collect(d.revision)") == [3]


def test_a_small_heap_refuses_at_once_and_else_fails_whole(graph, server, monkeypatch):
    prepare(graph)
    old, large = everything(graph), generate(proteins=3000, interactions=400_000, hub_degree=900)
    server.stop()
    monkeypatch.setenv("ESSCLI_HEAP", "256m")
    try:
        with esscli.connect() as small:
            with pytest.raises(LimitError, match=r"needs about 0\.\d+ GB.*allows 0\.19 GB.*HEAP"):
                small.load(large)
            # As on a hosted server that does not show its limits.
            small._database._transaction_limit = float("inf")
            with pytest.raises(LimitError, match="ran out of memory"):
                small.load(large)
            assert everything(small) == old
            assert small.rank("dc").scored == 80
    finally:
        server.stop()


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's file sizes")
def test_a_full_disk_loses_nothing(graph, server):
    prepare(graph)
    old = everything(graph)
    log = max(server.folder.data.glob("transactions/neo4j/neostore.transaction.db.*"))
    # The kernel now refuses the server's writes part of the way through the next commit.
    room = log.stat().st_size + 4096
    psutil.Process(server.status().pid).rlimit(psutil.RLIMIT_FSIZE, (room, room))
    try:
        with pytest.raises(GraphError, match="disk is full"):
            graph.load(NEW)
    finally:
        server.stop()
    with esscli.connect() as restarted:
        assert everything(restarted) == old
        restarted.load(NEW)
        assert_same(restarted.dataset(), NEW)


def test_a_reader_that_meets_a_reload_reads_again(graph):
    graph.load(OLD)
    with esscli.connect() as other, at_statement(2, lambda: other.load(NEW)):
        assert_same(graph.dataset("random"), NEW)


def test_routing_works_as_on_a_cluster(graph, monkeypatch):
    monkeypatch.setenv("NEO4J_URI", graph.connection.uri.replace("bolt://", "neo4j://"))
    monkeypatch.setenv("NEO4J_PASSWORD", graph.connection.password)
    with esscli.connect() as routed:
        assert routed.connection.uri.startswith("neo4j://")
        prepare(routed)
        assert_same(routed.dataset(), OLD)
        assert routed.rankings()[0].to_frame().equals(esscli.rank(OLD, "poem").to_frame())


@pytest.mark.parametrize("write", WRITES)
def test_a_transaction_that_the_driver_retries_lands_once(graph, write):
    from neo4j.exceptions import SessionExpired

    def lose_the_leader():
        raise SessionExpired("no longer the leader")

    _, new, _, last = rehearse(graph, write)
    with at_statement(last, lose_the_leader):
        WRITES[write](graph)
    assert everything(graph) == new
