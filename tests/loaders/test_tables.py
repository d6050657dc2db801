"""One table, as people save it, gives one result."""

import bz2
import gzip
import io
import lzma
import os
import threading
import zipfile
from itertools import pairwise

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from esscli import read
from esscli.loaders import blocks
from esscli.loaders.source import Source
from esscli.loaders.table import Table
from tests.loaders.conftest import chain, pairs, profiles, refusal, report

GENES = [f"YAL{number:03d}W" for number in range(1, 13)]
ROWS = [(a, b, f"0.{at + 11}") for at, (a, b) in enumerate(pairwise(GENES))]
PAIRS = {f"{a} {b}" for a, b, _ in ROWS}
BODY = "".join(",".join(row) + "\n" for row in ROWS)
CLEAN = "protein_a,protein_b,score\n" + BODY
PLAIN = "".join(f"{a}\t{b}\n" for a, b, _ in ROWS)


def zipped(**members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return stream.getvalue()


def workbook(**sheets):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(stream)
    return stream.getvalue()


SAVED = {
    "clean": CLEAN,
    "no header": BODY,
    "byte-order mark": "\ufeff" + BODY,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "tabs": CLEAN.replace(",", "\t"),
    "aligned": CLEAN.replace(",", "   "),
    "semicolons and decimal commas": BODY.replace(",", ";").replace(".", ","),
    "spaces and decimal commas": BODY.replace(",", " ").replace(".", ","),
    "title": "Screen of March, second run\n\n" + CLEAN,
    "padded title and no header": "My screen,,\n,,\n" + BODY,
    "metadata": "Author,Kim,lab\nDate,2020-01-01,final\n" + CLEAN,
    "commented header": "# made by hand\n#" + CLEAN,
    "blank rows": CLEAN.replace("\n", "\n\n,,\n"),
    "padded": CLEAN.replace(",", " ,\u00a0 "),
    "quoted": '"' + CLEAN.replace(",", '", "').replace("\n", '"\n"')[:-1],
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "indented": "".join(f",,{line}\n" for line in CLEAN.splitlines()),
    "totals": CLEAN + "Total,,1.76\n",
    "joined files": CLEAN + CLEAN,
    "R's row names": "x,y,weight\n"
    + "".join(f"{at},{line}\n" for at, line in enumerate(BODY.splitlines(), 1)),
    "not UTF-8": b"Prot\xe9ines de levure\n" + CLEAN.encode(),
    "gzip": gzip.compress(CLEAN.encode()),
    "bzip2": bz2.compress(CLEAN.encode()),
    "xz": lzma.compress(CLEAN.encode()),
    "zip": zipped(**{"a/net.csv": CLEAN, "README.txt": "hello", "__MACOSX/._net.csv": "x"}),
    "xlsx": workbook(Notes=[["hello"]], Data=[[a, b, float(score)] for a, b, score in ROWS]),
}


@pytest.mark.parametrize("form", SAVED)
def test_every_way_of_saving_gives_the_same_network(write, form):
    dataset = read(write(SAVED[form]))
    assert pairs(dataset) == PAIRS
    assert dataset.confidence.tolist() == [float(score) for *_, score in ROWS]


@pytest.mark.parametrize(
    "header",
    [
        "",
        "gene1\tgene2\n",
        "Source\tTarget\n",
        "from\tto\n",
        "Bait\tPrey\n",
        "# yeast network\n",
        "Interactor A\tInteractor B\n",
        "Protéine 1\tProtéine 2\n",
        "Yeast interactions\n",
    ],
)
def test_a_header_never_becomes_a_protein(write, header):
    assert pairs(read(write(header + PLAIN))) == PAIRS


@pytest.mark.parametrize(
    "text",
    [
        "A B\nB C",
        "a b\nc d",
        "gene1 gene2\ngene3 gene4",
        "to dl\nDl nan",
        "1 2\n3 4",
        "NA null\nx y",
        "ID1 ID2\nID2 TCF3",
        "ORF8 ACE2\nNSP1 RPS3",
        "protein1 protein2\nprotein1 protein3",
    ],
)
def test_a_file_with_no_header_keeps_its_first_row(write, text):
    assert set(read(write(text)).proteins) == set(text.split())


def test_a_first_row_that_could_be_either_is_asked_about(write):
    path = write("left\tright\n" + PLAIN)
    assert "--ppi-header" in refusal(path)
    assert pairs(read(path, ppi_header=True)) == PAIRS
    assert pairs(read(path, ppi_header=False)) == PAIRS | {"left right"}


def test_a_part_is_named_where_there_are_several(write):
    book = write(workbook(One=[["A", "B"]], Two=[[7157, 4193]]), "book.xlsx")
    assert "One, Two" in refusal(book)
    assert pairs(read(f"{book}::Two")) == {"4193 7157"}
    archive = write(zipped(**{"x.txt": "A B", "y.txt": "C D"}), "all.zip")
    assert pairs(read(f"{archive}::y.txt")) == {"C D"}
    assert "no part 'z'" in refusal(f"{archive}::z")


def test_a_pipe_can_be_read(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_text, args=[CLEAN], daemon=True).start()
    assert pairs(read(pipe)) == PAIRS


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "input.txt: it is empty"),
        ("protein_a,protein_b\n", "no rows of data"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
        (gzip.compress(CLEAN.encode())[:-12], "damaged or cut short"),
        (zipped(a=CLEAN)[:60], "damaged or cut short"),
        ("\n" + CLEAN + "\nA,B,high\n", "line 15: 'high' is not a number"),
        (CLEAN + "ADE5,7,YAL001W,0.5\n", "line 13: the row has 4 cells"),
        (CLEAN + '"A,B,1\nC,D,1\n', "line 13: a quote is opened"),
        (PLAIN + "YAL001W YAL005W\n", "line 12: 'YAL001W YAL005W' is not separated"),
    ],
)
def test_a_bad_file_is_refused_with_its_line_and_cause(write, content, message):
    assert message in refusal(write(content))


def test_a_missing_file_is_named(tmp_path):
    assert "absent.txt: No such file" in refusal(tmp_path / "absent.txt")


@pytest.mark.parametrize(
    ("cells", "options", "values"),
    [
        ("1,5\t2,25", {}, [1.5, 2.25]),
        ("1,234.5\t12", {}, [1234.5, 12]),
        ("1.234,5\t1 000", {}, [1234.5, 1000]),
        ("−1e-2\t+3", {"scale": "linear"}, [-0.01, 3]),
        ("1,234\t5,678", {"decimal": "comma"}, [1.234, 5.678]),
        ("1,234\t5,678", {"decimal": "point"}, [1234, 5678]),
    ],
)
def test_numbers(write, cells, options, values):
    assert profiles(read(chain("A B"), expression=write("A\t" + cells), **options)) == {"A": values}


@pytest.mark.parametrize(
    ("cells", "message"),
    [("1,234\t5,678", "--decimal"), ("1,5\t2.5", "'2.5' is not"), ("1\t1e999", "not a finite")],
)
def test_numbers_that_are_not_clear(write, cells, message):
    assert message in refusal(chain("A B"), expression=write("A\t" + cells))


def test_limits(write, monkeypatch):
    monkeypatch.setattr(blocks, "LONGEST_LINE", 20)
    assert "a line of over 20 characters" in refusal(write(CLEAN))
    monkeypatch.undo()
    assert "over 20,000 columns" in refusal(write("a\t" * 20_001 + "a"))
    monkeypatch.setattr("esscli.loaders.networks.collector.MOST_INTERACTIONS", 5)
    assert "over 5 rows" in refusal(write(CLEAN))


names = st.from_regex(r"[A-Z]{2}[0-9]{1,2}([-,'(][A-Z])?", fullmatch=True)


@given(
    st.lists(st.tuples(names, names, st.integers(0, 999)), min_size=1, max_size=30),
    st.sampled_from(["\t", ",", ";", " "]),
    st.integers(1, 200),
    st.randoms(),
)
def test_order_separator_and_chunk_size_change_nothing(rows, separator, block, random):
    rows.append(("AA1", "BB2", 5))
    best = {}
    for a, b, score in sorted(rows, key=lambda row: row[2]):
        best |= {" ".join(sorted((a, b))): score} if a != b else {}
    random.shuffle(rows)
    lines = [[*(f'"{name}"' for name in random.sample(ends, 2)), str(s)] for *ends, s in rows]
    text = "\n".join(map(separator.join, [["node1", "node2", "weight"], *lines]))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(blocks, "BLOCK", block)
        dataset = read(Source("generated", lambda: io.BytesIO(text.encode())))
    found = [f"{dataset.proteins[u]} {dataset.proteins[v]}" for u, v in dataset.edges]
    assert dict(zip(found, dataset.confidence, strict=True)) == best
    assert (report(dataset, "ppi").read, report(dataset, "ppi").kept) == (len(rows), len(best))


@pytest.mark.parametrize("block", [1, 9, 1000])
def test_line_numbers_allow_for_cells_of_several_lines(write, monkeypatch, block):
    monkeypatch.setattr(blocks, "BLOCK", block)
    rows = Table(write('gene,description\nA,"one\ntwo"\n\n# aside\nB\nC,x\n')).read([0, 1])
    assert np.column_stack([rows.index, rows]).tolist() == [
        [2, "A", "one\ntwo"],
        [6, "B", ""],
        [7, "C", "x"],
    ]
