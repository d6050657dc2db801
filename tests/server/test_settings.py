import socket

import pytest

from esscli.core.errors import InputError, ServerError
from esscli.server import downloads, settings
from esscli.server.configuration import free_ports
from esscli.server.failures import explain
from esscli.server.local import LocalServer


@pytest.mark.parametrize(
    ("given", "megabytes"), [("256m", 256), ("8G", 8192), (" 1.5 GB", 1536), ("", None)]
)
def test_heap_sizes(monkeypatch, given, megabytes):
    monkeypatch.setenv("ESSCLI_HEAP", given)
    assert settings.heap_megabytes() == megabytes


@pytest.mark.parametrize(
    ("name", "given", "read"),
    [
        ("ESSCLI_HEAP", "8", settings.heap_megabytes),
        ("ESSCLI_HEAP", "lots", settings.heap_megabytes),
        ("ESSCLI_NEO4J", "4.4", settings.release),
        ("ESSCLI_BOLT_PORT", "70000", lambda: settings.port("bolt")),
        ("ESSCLI_JAVA", "no-such-java", downloads.java),
    ],
)
def test_a_bad_setting_is_named(monkeypatch, name, given, read):
    monkeypatch.setenv(name, given)
    with pytest.raises(InputError, match=f"{name} is '{given}'"):
        read()


def test_each_line_of_neo4j_has_its_own_store(tmp_path):
    folders = [LocalServer(tmp_path, release).folder.root for release in settings.RELEASES]
    assert [folder.name for folder in folders] == ["neo4j-5", "neo4j-2026"]


def test_ports_are_kept_while_they_are_free():
    last = free_ports({})
    assert free_ports(last) == last
    with socket.create_server(("127.0.0.1", last["bolt"])):
        moved = free_ports(last)
    assert moved["http"] == last["http"]
    assert moved["bolt"] not in last.values()


def test_a_port_that_was_asked_for_is_used_or_refused(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        monkeypatch.setenv("ESSCLI_HTTP_PORT", str(port))
        with pytest.raises(ServerError, match=f"port {port}.*ESSCLI_HTTP_PORT"):
            free_ports({})
    assert free_ports({})["http"] == port


@pytest.mark.parametrize(
    ("log", "opening"),
    [
        ("Caused by: java.io.IOException: No space left on device", "the disk is full"),
        ("java.lang.UnsupportedClassVersionError: org/neo4j", "this Java cannot run it"),
        ("-XX:+ExitOnOutOfMemoryError\nCaused by: a.B: one\nCaused by: c.D: two\n\tat e", "two."),
        ("", "it gave no reason."),
    ],
)
def test_a_log_is_reduced_to_its_cause(tmp_path, log, opening):
    assert explain(log, tmp_path).startswith(opening)
