"""Installation, against small mirrors that the tests serve on loopback."""

import hashlib
import io
import json
import tarfile
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from esscli.core.errors import ServerError
from esscli.server import downloads, settings
from esscli.server.downloads import Jar, install_jars

ONE, TWO = "/org/toy/one/1/one-1.jar", "/org/toy/two/2/two-2-linux.jar"
CONTENT = {ONE: b"one" * 1000, TWO: b"two" * 1000}
JARS = [
    Jar(coordinate, 3000, hashlib.sha256(CONTENT[path]).hexdigest())
    for coordinate, path in [("org.toy:one:1", ONE), ("org.toy:two:2:linux", TWO)]
]


class Mirror(BaseHTTPRequestHandler):
    def do_GET(self):
        if (body := self.server.files.get(self.path)) is None:
            return self.send_error(404)
        self.server.served.append(self.path)
        self.send_response(200)
        self.send_header("Content-Length", len(body))
        self.end_headers()
        return self.wfile.write(body[:100] if self.path == self.server.cut else body)

    def do_HEAD(self):
        self.send_error(404)

    def log_message(self, *_):
        pass


@pytest.fixture
def mirror(monkeypatch, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as served:
        served.files, served.served, served.cut = dict(CONTENT), [], None
        threading.Thread(target=served.serve_forever, args=(0.01,)).start()
        address = f"http://127.0.0.1:{served.server_port}"
        monkeypatch.setenv("ESSCLI_MAVEN_MIRROR", f"{address}/")
        monkeypatch.setenv("ESSCLI_CONDA_MIRROR", f"{address}/channel")
        monkeypatch.setenv("ESSCLI_CACHE", str(tmp_path / "cache"))
        monkeypatch.delenv("ESSCLI_JAVA", raising=False)
        yield served
        served.shutdown()


def installed(folder):
    return sorted(path.read_bytes() for path in folder.rglob("*.jar"))


def test_jars_are_fetched_once_however_many_ask(mirror, tmp_path):
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(install_jars, [JARS] * 3, [tmp_path / "jars"] * 3))
    assert installed(tmp_path) == sorted(CONTENT.values())
    assert sorted(mirror.served) == [ONE, TWO]


def test_a_jar_with_another_checksum_is_thrown_away(mirror, tmp_path):
    mirror.files[TWO] = b"owt" * 1000
    with pytest.raises(
        ServerError, match=r"org\.toy:two:2:linux does not have its pinned checksum"
    ):
        install_jars(JARS, tmp_path / "jars")
    assert installed(tmp_path) == [CONTENT[ONE]]


def test_an_interrupted_download_resumes(mirror, tmp_path):
    mirror.cut = TWO
    with pytest.raises(ServerError, match=r"Cannot download org\.toy:two.*ESSCLI_MAVEN_MIRROR"):
        install_jars(JARS, tmp_path / "jars")
    # What a killed command leaves behind.
    left = tmp_path / f"jars.staging{TWO}"
    left.parent.mkdir(parents=True)
    left.write_bytes(b"tw")
    mirror.cut, mirror.served = None, []
    install_jars(JARS, tmp_path / "jars")
    assert installed(tmp_path) == sorted(CONTENT.values())
    assert mirror.served == [TWO]


def offer_java(mirror, sha256=None):
    """Put a channel on the mirror whose only package holds a stand-in for the program."""
    from rattler import Subdir

    subdir = str(Subdir.current())
    record = {"name": "openjdk", "version": "21.0.1", "build": "0", "build_number": 0}
    record |= {"depends": [], "subdir": subdir}
    files = {
        "info/index.json": json.dumps(record),
        "info/files": "lib/jvm/bin/java\n",
        "lib/jvm/bin/java": "whole",
    }
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:bz2") as archive:
        for name, text in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(text)
            archive.addfile(entry, io.BytesIO(text.encode()))
    record["sha256"] = sha256 or hashlib.sha256(packed.getvalue()).hexdigest()
    name = "openjdk-21.0.1-0.tar.bz2"
    mirror.files = {
        f"/channel/{subdir}/{name}": packed.getvalue(),
        f"/channel/{subdir}/repodata.json": json.dumps({"packages": {name: record}}).encode(),
        "/channel/noarch/repodata.json": b'{"packages": {}}',
    }


def test_a_half_installed_java_is_installed_anew(mirror):
    program = settings.cache() / "java-21/lib/jvm/bin/java"
    program.parent.mkdir(parents=True)
    program.write_text("half")
    offer_java(mirror)
    assert downloads.java().read_text() == "whole"
    mirror.files = {}
    assert downloads.java() == program


def test_java_with_another_checksum_is_refused(mirror):
    offer_java(mirror, sha256="0" * 64)
    with pytest.raises(ServerError, match=r"(?s)Cannot install Java.*ESSCLI_JAVA"):
        downloads.java()
    assert not list(settings.cache().rglob("bin/java"))


@pytest.mark.parametrize("release", settings.RELEASES)
def test_each_release_pins_itself_and_one_browser(release, tmp_path):
    jars = downloads.pinned(release)
    assert f"org.neo4j:neo4j:{release}" in [jar.coordinate for jar in jars]
    assert {len(bytes.fromhex(jar.sha256)) for jar in jars} == {32}
    assert [jar.path(tmp_path).parent.name for jar in jars].count("web") == 1


def test_a_cache_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(ServerError, match=r"Cannot install into .*file.*ESSCLI_CACHE"):
        install_jars(JARS, tmp_path / "file/jars")
