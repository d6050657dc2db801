"""What can be checked of the Docker files without an engine."""

from pathlib import Path

import yaml

from esscli.server import settings
from esscli.server.configuration import neo4j_conf

ROOT = Path(__file__).parents[2]
SERVICES = yaml.safe_load((ROOT / "docker/compose.yaml").read_text())["services"]
RELEASE = next(iter(settings.RELEASES))
# The official image's way of naming a setting in a variable.
CONFIGURED = {
    name.removeprefix("NEO4J_").replace("_", ".").replace("..", "_"): value
    for name, value in SERVICES["neo4j"]["environment"].items()
    if name != "NEO4J_AUTH"
}


def test_the_image_is_the_local_release_on_loopback_with_no_default_password():
    assert SERVICES["neo4j"]["image"] == f"neo4j:{RELEASE}-community"
    assert SERVICES["neo4j"]["ports"] == ["127.0.0.1:7474:7474", "127.0.0.1:7687:7687"]
    password = SERVICES["esscli"]["environment"]["NEO4J_PASSWORD"]
    assert password.startswith("${NEO4J_PASSWORD:?")
    assert SERVICES["neo4j"]["environment"]["NEO4J_AUTH"] == f"neo4j/{password}"


def test_neo4j_knows_every_setting(graph):
    known = graph.query("SHOW SETTINGS YIELD name").name
    assert set(CONFIGURED) - set(known) == set()


def test_it_is_as_private_as_the_local_server():
    lines = neo4j_conf(RELEASE, bolt=7687, http=7474).splitlines()[1:]
    local = dict(line.split("=", 1) for line in lines)
    for name in (
        "dbms.usage_report.enabled",
        "client.allow_telemetry",
        "dbms.security.http_static_content_security_policy_header",
    ):
        assert CONFIGURED[name] == local[name]
