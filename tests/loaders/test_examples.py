import hashlib
import json
import threading
from dataclasses import fields
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from inspect import signature

import numpy as np
import pytest

from esscli import EsscliError, read
from esscli.cli.inputs import Inputs
from esscli.loaders import downloads
from esscli.loaders.options import Options
from tests.loaders.conftest import refusal


@pytest.mark.parametrize(
    ("name", "sizes"),
    [
        ("yeast-dip", (5093, 24743, 1167, 13183)),
        ("yeast-sc", (4746, 15166, 1130, 10120)),
        ("yeast-krogan", (3672, 14317, 929, 8087)),
        ("menche", (13294, 137941, 1418)),
    ],
)
def test_sizes(real, name, sizes):
    dataset = real(name)
    active = sum(map(len, dataset.activity.subnetworks))
    found = (len(dataset.proteins), len(dataset.edges), dataset.essential.sum(), active)
    assert found[: len(sizes)] == sizes
    assert "/" not in json.dumps(dataset.settings)


def test_yeast_has_names_and_annotations(real):
    dataset = real("yeast-dip")
    assert (
        dataset.proteins[dataset.find("act1")]
        == dataset.proteins[dataset.find("END7")]
        == "YFL039C"
    )
    assert [each.source for each in dataset.annotations] == ["cyc2008", "go-slim"]
    assert read(example="yeast-dip", annotated=False).annotations == ()


def test_the_authors_networks_load_in_both_forms(data):
    zipped, table = (
        read(example="yeast-sc", annotated=False, activity=data / file).activity
        for file in ("yeast/subnet_SC_net.zip", "expected/active_sc.tsv")
    )
    assert sum(map(len, table.subnetworks)) == 10227
    assert all(map(np.array_equal, zipped.subnetworks, table.subnetworks, strict=True))


def test_synthetic_gets_its_activity():
    assert len(read(example="synthetic").activity.labels) == 12
    assert len(read(example="synthetic", period=6).activity.labels) == 6
    assert "takes no --taxon" in refusal(example="synthetic", taxon=1)
    assert "yeast-dip, yeast-sc" in refusal(example="mouse")
    assert "needs a network" in refusal()


def test_the_command_line_has_every_option_of_read():
    own = signature(read).parameters.keys() - {"name", "annotated", "options"}
    assert {each.name for each in fields(Inputs)} == own | {each.name for each in fields(Options)}


@pytest.fixture
def published(tmp_path, monkeypatch):
    """The path of a pinned file on a loopback server, which stands in for the public host."""
    path = tmp_path / "site/lab/data/abc/net.txt"
    path.parent.mkdir(parents=True)
    path.write_text("A B")
    pin = downloads.Pin("lab/data", "abc", "", hashlib.sha256(b"A B").hexdigest())
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setattr(downloads, "HOST", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setitem(downloads.PINS, "net.txt", pin)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("ESSCLI_DATA", raising=False)
        yield path
        server.shutdown()


def test_a_file_is_downloaded_once_and_again_if_damaged(published, tmp_path):
    downloads.fetch("net.txt", tmp_path).write_text("damaged")
    assert downloads.fetch("net.txt", tmp_path).read_text() == "A B"
    published.unlink()
    assert downloads.fetch("net.txt", tmp_path).read_text() == "A B"
    with pytest.raises(EsscliError, match=r"Cannot download .*ESSCLI_DATA"):
        downloads.fetch("net.txt", tmp_path / "elsewhere")


def test_a_changed_download_is_not_kept(published, tmp_path):
    published.write_text("A C")
    with pytest.raises(EsscliError, match="checksum"):
        downloads.fetch("net.txt", tmp_path)
    assert not list((tmp_path / "examples").iterdir())


def test_a_local_folder_is_verified_too(published, write, monkeypatch, tmp_path):
    monkeypatch.setenv("ESSCLI_DATA", str(tmp_path))
    with pytest.raises(EsscliError, match=r"has no net\.txt"):
        downloads.fetch("net.txt", tmp_path)
    assert write("A B", "yeast/net.txt") == downloads.fetch("net.txt", tmp_path)
    write("A C", "net.txt")
    with pytest.raises(EsscliError, match="checksum differs"):
        downloads.fetch("net.txt", tmp_path)
