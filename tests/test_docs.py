"""Every bash and Python snippet in the README and the manual runs, each page in order."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import esscli

ROOT = Path(__file__).parents[1]
FENCE = re.compile(r"^```(bash|python)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLES = ("synthetic", "yeast-dip")
METHODS = ["consensus", "fdp", "poem"]


@pytest.fixture(scope="module")
def emptied(server):
    with esscli.connect() as graph:
        graph.query("MATCH (n) DETACH DELETE n", write=True)


@pytest.fixture
def examples(emptied, real):
    """The graph that a reader has after both demos, whatever an earlier page did to it."""
    with esscli.connect() as graph:
        graph.query("MATCH (n) WHERE n.esscli IS NULL DETACH DELETE n", write=True)
        for name in EXAMPLES:
            graph.load(real(name), force=True)
            if missing := set(METHODS) - set(graph.stored_rankings()):
                graph.rank_many(sorted(missing))


@pytest.mark.parametrize(
    "page", [page for page in PAGES if FENCE.search(page.read_text())], ids=lambda page: page.name
)
def test_snippets_run(page, examples, data, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DATA", str(data))
    monkeypatch.setenv("BROWSER", "true")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    names = {}
    for language, code in FENCE.findall(page.read_text()):
        if language == "python":
            exec(compile(code, page.name, "exec"), names)
        else:
            command = ["bash", "-euc", code]
            ended = subprocess.run(
                command, stdin=subprocess.DEVNULL, capture_output=True, text=True
            )
            assert ended.returncode == 0, f"{code}\n{ended.stderr}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text().lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).replace(" ", "-") for text in headings]
