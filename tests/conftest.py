"""Fixtures for every test: real data, a real Neo4j, and the command line."""

import io
import os
import re
import shutil
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import settings

import esscli
from esscli.cli import app

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="Count a skipped test as failed.")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
    return report


@pytest.fixture(scope="session", autouse=True)
def private_home(tmp_path_factory):
    """Keep every test away from the user's own server and settings."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("NEO4J_URI", "NEO4J_USERNAME", "NEO4J_PASSWORD", "NEO4J_DATABASE"):
            patch.delenv(name, raising=False)
        home = tmp_path_factory.mktemp("home")
        patch.setenv("ESSCLI_HOME", str(home))
        # A test's server ends before Java's optimising compiler repays its work.
        patch.setenv("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1")
        if folder := os.environ.get("ESSCLI_TEST_DATA"):
            patch.setenv("ESSCLI_DATA", str(Path(folder).resolve() / "yeast"))
        yield home


@pytest.fixture(scope="session")
def data():
    """The folder of real data."""
    if not (folder := os.environ.get("ESSCLI_TEST_DATA")):
        pytest.skip("needs real data: set ESSCLI_TEST_DATA to the folder that holds it")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def real(data):
    """Reads a real data set by name, once: a yeast example, `menche` or `huri`."""
    networks = {"menche": "ppi_menche2015.tsv", "huri": "ppi_huri.tsv"}

    @cache
    def read(name):
        if name not in networks:
            return esscli.read(example=name)
        return esscli.read(
            name=name,
            ppi=data / "human" / networks[name],
            expression=data / "human/expression_tcell_activation.tsv",
            orthologs=data / "human/orthologs.tsv",
            essential=data / "human/essential_depmap.tsv",
        )

    return read


@pytest.fixture(scope="session")
def server(private_home):
    """The running local server."""
    from esscli.server.local import LocalServer

    local = LocalServer(private_home)
    try:
        local.start()
        yield local
    finally:
        local.stop()


@pytest.fixture
def graph(server):
    """A connection to an empty graph."""
    with esscli.connect() as connected:
        connected.query("MATCH (n) DETACH DELETE n", write=True)
        yield connected


@dataclass
class Result:
    code: int
    out: str
    err: str

    @property
    def table(self):
        assert self.code == 0, self.err
        return pd.read_csv(io.StringIO(self.out), sep="\t")


@pytest.fixture
def cli(capsys):
    """Runs a command in this process."""

    def run(*arguments):
        capsys.readouterr()
        with pytest.raises(SystemExit) as ended:
            app.run([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        code = ended.value.code
        return Result(1, out, err + code) if isinstance(code, str) else Result(code or 0, out, err)

    return run


@pytest.fixture
def page():
    """A page in headless Chromium. Requests that leave loopback are stopped, and fail the test."""
    from playwright.sync_api import sync_playwright

    program = next(filter(None, map(shutil.which, ("chromium", "google-chrome"))), None)
    if program is None:
        pytest.skip("needs chromium or google-chrome on PATH")
    outside = []

    def stop(route):
        outside.append(route.request.url)
        route.abort()

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-quic"])
        opened = browser.new_page(viewport={"width": 1400, "height": 900})
        opened.route(re.compile(r"^https?://(?!127\.0\.0\.1[:/])"), stop)
        yield opened
        browser.close()
    assert outside == []
