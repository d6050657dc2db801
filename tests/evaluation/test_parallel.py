"""Spreading work over local processes, and over a real Dask cluster on loopback."""

import json
import os
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager

import pandas as pd
import pytest
from threadpoolctl import threadpool_info

import esscli
from esscli.analysis import parallel, registry
from esscli.analysis.parallel import spread
from esscli.core.errors import EsscliError, InputError
from tests.builders import random_dataset


@pytest.fixture
def eager(monkeypatch):
    """Two cores, the second of which joins at once."""
    monkeypatch.setattr(parallel, "ALONE", 0)
    monkeypatch.setattr(parallel, "cpu_count", lambda: 2)


def after_another_process(folder, elsewhere):
    """A task that calls `elsewhere` in other processes, and waits here until one has begun."""
    home = os.getpid()

    def task(shared, number):
        if os.getpid() != home:
            (folder / "begun").touch()
            return elsewhere(shared, number)
        deadline = time.monotonic() + 60
        while not (folder / "begun").exists():
            assert time.monotonic() < deadline
            time.sleep(0.02)
        return shared + number

    return task


def test_a_short_job_starts_no_process():
    assert spread(lambda shared, task: os.getpid(), None, range(5)) == [os.getpid()] * 5
    assert spread(pow, 2, []) == []


def test_another_process_joins_with_one_thread_and_results_keep_their_order(eager, tmp_path):
    def elsewhere(shared, number):
        threads = {pool["num_threads"] for pool in threadpool_info()} | {parallel.cores()}
        (tmp_path / "threads").write_text(str(threads))
        return shared + number

    assert spread(after_another_process(tmp_path, elsewhere), 10, range(6)) == [*range(10, 16)]
    assert (tmp_path / "threads").read_text() == "{1}"


def test_the_task_of_a_process_that_dies_is_done_again(eager, tmp_path):
    dying = after_another_process(tmp_path, lambda shared, number: os._exit(1))
    assert spread(dying, 10, range(4)) == [10, 11, 12, 13]


def test_an_error_is_raised_as_in_a_plain_loop(eager):
    with pytest.raises(ZeroDivisionError):
        spread(divmod, 1, [1, 0, 2])


def test_a_job_that_cannot_be_sent_is_done_here(eager):
    assert spread(lambda lock, task: task, threading.Lock(), range(3)) == [0, 1, 2]


@contextmanager
def dask(*arguments):
    command = [sys.executable, "-m", "dask", *map(str, arguments), "--no-dashboard"]
    process = subprocess.Popen([*command, "--host", "127.0.0.1"], stderr=subprocess.DEVNULL)
    try:
        yield process
    finally:
        process.kill()
        process.wait()


@pytest.fixture
def running(tmp_path):
    """A scheduler with no workers yet: its process and its address."""
    file = tmp_path / "scheduler.json"
    ports = "--port", 0, "--dashboard-address", "127.0.0.1:0"
    with dask("scheduler", *ports, "--scheduler-file", file) as process:
        while not (file.exists() and file.read_text().rstrip().endswith("}")):
            assert process.poll() is None
            time.sleep(0.05)
        yield process, json.loads(file.read_text())["address"]


@pytest.fixture
def scheduler(running):
    return running[1]


def test_a_scheduler_that_dies_gets_one_message(running, monkeypatch):
    process, address = running
    monkeypatch.setattr(parallel, "PATIENCE", 3)
    threading.Timer(1.5, process.kill).start()
    with pytest.raises(EsscliError, match=f"{address}( failed|. Start one)"):
        spread(pow, 2, [3], scheduler=address)


def test_a_cluster_without_workers_says_so(scheduler, monkeypatch):
    monkeypatch.setattr(parallel, "PATIENCE", 2)
    with pytest.raises(EsscliError, match="has no workers"):
        spread(pow, 2, [3], scheduler=scheduler)


def test_a_cluster_gives_the_local_results_though_a_worker_is_killed(
    scheduler, tmp_path, monkeypatch, cli
):
    from distributed import Client

    monkeypatch.setattr(registry, "_registered", {})
    dataset, home = random_dataset(1, 200, 0.05), os.getpid()

    def mine(data):
        if os.getpid() != home:
            (tmp_path / f"{os.getpid()}.ran").touch()
            calls = tmp_path / "calls"
            with calls.open("a") as log:
                log.write(".")
            if len(calls.read_text()) >= 6 and not (tmp_path / "killed").exists():
                (tmp_path / "killed").mkdir()
                os.kill(os.getpid(), 9)
        return pd.Series(data.edges.ravel()).value_counts().reindex(range(200)).to_numpy()

    esscli.register("mine", mine)
    options = {"remove": [0.1, 0.3], "rewire": True, "repeats": 6, "each": True, "seed": 5}
    worker = "worker", scheduler, "--nthreads", 1, "--no-nanny", "--local-directory", tmp_path
    with dask(*worker) as first, dask(*worker) as second:
        with Client(scheduler, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        remote = esscli.sweep(dataset, ["mine", "poem"], scheduler=scheduler, **options)
        assert sorted([first.poll(), second.poll()], key=bool) == [None, -9]
        assert len(list(tmp_path.glob("*.ran"))) == 2
        pd.testing.assert_frame_equal(remote, esscli.sweep(dataset, ["mine", "poem"], **options))

        command = "evaluate", "--example", "synthetic", "-m", "nc,dc", "-t", "comparisons"
        local = cli(*command).table
        pd.testing.assert_frame_equal(cli(*command, "--scheduler", scheduler).table, local)

        def refuse(shared, task):
            raise InputError("not this one")

        with pytest.raises(InputError, match="not this one"):
            spread(refuse, None, [1], scheduler=scheduler)


def test_an_unreachable_scheduler_gets_one_message(monkeypatch):
    monkeypatch.setattr(parallel, "PATIENCE", 0.3)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(EsscliError, match=f"Cannot reach a Dask scheduler at {address}"):
            spread(pow, 2, [3], scheduler=address)


@pytest.mark.parametrize("address", ["", "tpc://127.0.0.1:1", "tcp://127.0.0.1:port"])
def test_a_malformed_address_gets_the_same_message(address):
    with pytest.raises(EsscliError, match="Cannot reach a Dask scheduler"):
        spread(pow, 2, [3], scheduler=address)


def test_without_dask_the_message_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(EsscliError, match=r"esscli\[cluster\]"):
        spread(pow, 2, [3], scheduler="unused")
