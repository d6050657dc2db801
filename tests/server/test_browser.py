"""The real Neo4j Browser, in headless Chromium. The `page` fixture fails on any outside request."""

import time
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from esscli.api import browser
from esscli.core.connection import Connection
from esscli.cypher import library
from esscli.server.style import RULES
from tests.server.conftest import AWKWARD

expect.set_options(timeout=60_000)


def sign_in(page, address, password):
    page.set_default_timeout(60_000)
    page.goto(address)
    page.get_by_test_id("password").fill(password)
    page.get_by_test_id("connect").click()
    page.locator("pre.runnable").first.wait_for()


def run(page):
    """Run what the editor holds, once it shows, and give the nodes of the newest picture."""
    expect(page.locator(".view-lines").first).to_contain_text("wanted")
    page.get_by_test_id("editor-Run").click()
    return page.get_by_test_id("frame").first.locator("g.node")


def filled(nodes, label):
    return nodes.locator(f'circle[fill="{RULES[f"node.{label}"]["color"]}"]')


def test_from_signing_in_to_a_styled_picture_and_on_by_a_link(explored, page):
    graph, dataset, poem, _ = explored
    reach, members = graph.connection, graph.named_query("complex-module")
    sign_in(page, browser.link(reach), reach.password)
    expect(page.locator("b", has_text="<script>")).to_have_text(AWKWARD)

    page.locator("pre.runnable").first.click()
    nodes = run(page)
    expect(nodes).to_have_count(len(members) + 2)
    expect(filled(nodes, "Module")).to_have_count(1)
    expect(filled(nodes, "Complex")).to_have_count(1)
    expect(filled(nodes, "DateHub").or_(filled(nodes, "PartyHub"))).to_have_count(len(members))
    expect(nodes.filter(has_text=members.module[0])).not_to_have_count(0)

    # The Browser saves the sign-in after a moment, and needs none the next time.
    page.wait_for_function(
        "word => String(localStorage['neo4j.connections']).includes(word)", arg=reach.password
    )
    protein = poem.order[0]
    page.goto(browser.neighbourhood_link(reach, AWKWARD, dataset.proteins[protein]))
    page.locator("pre.runnable").first.wait_for()
    expect(run(page)).to_have_count(1 + int((dataset.edges == protein).sum()))


def test_the_guide_holds_every_query_for_the_data_set_in_use(explored, server, page):
    graph = explored[0]
    for name in ("random", AWKWARD):
        graph.use(name)
        time.sleep(1.1)  # the server looks for a changed file once a second
        page.goto(f"{server.start().browser}esscli.html")
        shown = page.locator("pre").all_text_contents()
        assert sorted(shown) == sorted(library.get(each).filled(name) for each in library.names())


def test_exported_queries_run_as_they_are(explored, cli, tmp_path):
    graph, _, poem, _ = explored
    assert cli("db", "browser", "--export", tmp_path / "new").code == 0
    assert sorted(path.stem for path in tmp_path.glob("new/*.cypher")) == library.names()
    hubs = graph.query((tmp_path / "new/top-hubs.cypher").read_text(encoding="utf-8"))
    assert hubs.protein.tolist() == poem.top(25).protein.tolist()
    assert "node.DateHub {\n  color: #F5B041;" in (tmp_path / "new/esscli.grass").read_text()


@pytest.mark.parametrize("cypher", ["RETURN 'a&b=c#d+e %41'", "RETURN 'é'\n// note"])
def test_a_link_carries_the_query_and_never_the_password(cypher):
    reach = Connection("bolt://127.0.0.1:1", "neo4j", "secret", "neo4j", "http://127.0.0.1:2/")
    assert parse_qs(urlsplit(browser.link(reach, cypher)).query) == {
        "dbms": ["bolt://neo4j@127.0.0.1:1"],
        "db": ["neo4j"],
        "cmd": ["edit"],
        "arg": [cypher],
    }


def test_an_own_server_has_no_link():
    assert browser.link(Connection("neo4j://127.0.0.1:1")) is None
