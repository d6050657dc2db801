import gzip
import io
import shutil
import tarfile
from compression import zstd

import pytest

import esscli
from esscli.api.server import backup
from tests.builders import from_pairs


def ask(cypher, **options):
    with esscli.connect() as graph:
        return graph.query(cypher, **options).to_numpy().tolist()


@pytest.fixture(scope="module")
def saved(server, tmp_path_factory):
    """A backup of a ranked data set and a node of the user's."""
    with esscli.connect() as graph:
        graph.query("MATCH (n) DETACH DELETE n", write=True)
        graph.load(from_pairs("AB BC"))
        graph.rank("dc")
    ask("MATCH (p:Protein {id: 'B'}) CREATE (:Drug {name: 'mine'})-[:HITS]->(p)", write=True)
    file = tmp_path_factory.mktemp("backups") / "my gráph"
    backup(file)
    assert server.status().running
    return file


@pytest.fixture
def later(saved):
    """Changes the graph after the backup, and gives a check that the change is still there."""
    ask("MATCH (n) DETACH DELETE n", write=True)
    ask("CREATE (:Later)", write=True)
    return lambda: ask("MATCH (n) RETURN labels(n)") == [[["Later"]]]


def test_a_restore_brings_back_everything(saved, later, cli, server):
    password = server.start().password
    assert cli("db", "restore", saved, "--yes").code == 0
    found = ask("MATCH (d:Drug)-[:HITS]->(p) RETURN d.name, p.id, p.dc_score")
    assert found == [["mine", "B", 2]]
    assert ask("MATCH (n:Later) RETURN count(n)") == [[0]]
    assert server.start().password == password
    assert "<b>toy</b>" in (server.folder.web / "browser/esscli.html").read_text()


def test_a_backup_is_private(saved):
    assert saved.stat().st_mode & 0o777 == 0o600


def test_a_restore_asks_first(saved, later, cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("n\n"))
    refused = cli("db", "restore", saved)
    assert refused.code == 1
    assert "replaces the whole local graph" in refused.err
    assert later()


def flipped(dump, at):
    return dump[:at] + bytes([dump[at] ^ 1]) + dump[at + 1 :]


def without_nodes(dump):
    """A dump that unpacks, but whose graph cannot open."""
    whole = zstd.decompress(dump[4:])
    packed = io.BytesIO()
    with (
        tarfile.open(fileobj=io.BytesIO(whole[whole.index(b"ustar") - 257 :])) as source,
        tarfile.open(fileobj=packed, mode="w") as copy,
    ):
        for entry in source:
            if not entry.name.endswith("nodestore.db"):
                copy.addfile(entry, source.extractfile(entry))
    return b"DGV1" + gzip.compress(packed.getvalue(), 1)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda dump: b"", "is not a backup"),
        (lambda dump: dump[:-3], "damaged or cut short"),
        (lambda dump: flipped(dump, len(dump) // 2), "damaged or cut short"),
        (lambda dump: flipped(dump, len(dump) - 1), "damaged or cut short"),
        (lambda dump: b"DGV1" + gzip.compress(b"no archive")[:-3], "damaged or cut short"),
        (lambda dump: b"DZV1" + zstd.compress(b"no archive" * 100), "cannot unpack"),
        (without_nodes, "does not open"),
    ],
    ids=[
        "empty",
        "cut short",
        "one bit flipped",
        "a wrong checksum",
        "gzip cut short",
        "no archive",
        "a store file missing",
    ],
)
def test_a_bad_backup_loses_nothing(saved, later, cli, tmp_path, spoil, message):
    (tmp_path / "bad").write_bytes(spoil(saved.read_bytes()))
    failed = cli("db", "restore", tmp_path / "bad", "--yes")
    assert failed.code == 1
    assert message in failed.err
    assert later()


def test_a_restore_that_was_killed_is_undone(later, server):
    server.stop()
    server.folder.data.rename(server.folder.previous)
    shutil.copytree(server.folder.previous / "dbms", server.folder.data / "dbms")
    assert later()
    assert not server.folder.previous.exists()


def test_a_backup_that_cannot_be_written_does_not_stop_the_server(server, cli, tmp_path):
    server.start()
    pid = server.status().pid
    assert "Cannot write" in cli("db", "backup", tmp_path / "missing/file").err
    assert "is a folder" in cli("db", "backup", tmp_path).err
    assert server.status().pid == pid
