"""What a large file goes through, with blocks and batches made small enough to show it."""

import io

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from esscli import read
from esscli.loaders import blocks
from esscli.loaders.networks import numbering, pairs
from esscli.loaders.networks.numbering import Numbering, Rows
from esscli.loaders.numbers import parse_numbers
from esscli.loaders.source import Source
from tests.loaders import test_networks as networks
from tests.loaders.conftest import pairs as pairs_of
from tests.loaders.conftest import refusal, report


def source(text):
    return Source("generated", lambda: io.BytesIO(text.encode()))


def shrink(patch, size):
    patch.setattr(blocks, "BLOCK", size)
    patch.setattr(numbering, "BATCH", size)
    patch.setattr(pairs, "_IN_CACHE", size // 20 + 1)


def chunked(rows):
    return st.lists(st.lists(rows, min_size=1, max_size=12), min_size=1, max_size=8)


@given(
    chunked(st.tuples(st.integers(0, 5), st.integers(0, 5), st.sampled_from([np.nan, -1, 0, 0.5]))),
    st.lists(st.sampled_from([0, 1, 2, 255, 65_534, 65_535, 70_000]), min_size=6, max_size=6),
    st.booleans(),
    st.sampled_from([0, pairs.WIDEST_KEY]),
    st.integers(1, 200),
)
def test_merging_keeps_each_pair_once_with_its_highest_score(chunks, ranks, scored, widest, size):
    best, loops = {}, 0
    for a, b, score in (row for chunk in chunks for row in chunk):
        pair = tuple(sorted((ranks[a], ranks[b])))
        loops += pair[0] == pair[1]
        if pair[0] != pair[1]:
            best[pair] = np.fmax(best.get(pair, np.nan), score)
    columns = (np.array(chunk, dtype=float).T for chunk in chunks)
    rows = [Rows(a.astype(np.int32), b.astype(np.int32), scores) for a, b, scores in columns]
    with pytest.MonkeyPatch.context() as patch:
        shrink(patch, size)
        patch.setattr(pairs, "WIDEST_KEY", widest)
        merged = pairs.merge(rows, np.array(ranks), scored)
    assert list(map(tuple, merged.edges.tolist())) == sorted(best)
    assert set(np.flatnonzero(merged.partnered)) == {rank for pair in best for rank in pair}
    assert merged.loops == loops
    if scored:
        np.testing.assert_array_equal(merged.scores, [best[pair] for pair in sorted(best)])
    else:
        assert merged.scores is None


@given(chunked(st.tuples(*[st.text("abé", max_size=3)] * 2)), st.integers(1, 300))
def test_a_name_has_one_number_in_every_batch(chunks, size):
    with pytest.MonkeyPatch.context() as patch:
        shrink(patch, size)
        numbers = Numbering()
        for chunk in chunks:
            numbers.add(pa.table(list(zip(*chunk, strict=True)), names=["first", "second"]))
        names, found = numbers.finish()
    assert names.is_unique
    assert [list(zip(names[r.first], names[r.second], strict=True)) for r in found] == chunks


nodes = st.from_regex(r"[A-C][1-3]é?", fullmatch=True)
sif_lines = st.tuples(nodes, st.sampled_from(["pp", "pp", "pd"]), st.lists(nodes, max_size=2))


@given(st.lists(sif_lines, max_size=20), st.sampled_from([" ", "\t", "  "]), st.integers(1, 100))
def test_sif_lines_of_any_length_mix(lines, separator, size):
    lines.append(("X1", "pp", ["X2"]))
    text = "".join(
        separator.join([node, kind, *targets] if targets else [node]) + "\n"
        for node, kind, targets in lines
    )
    with pytest.MonkeyPatch.context() as patch:
        shrink(patch, size)
        dataset = read(source(text), ppi_format="sif", ppi_header=False)
    physical = ((a, b) for a, kind, targets in lines if kind == "pp" for b in targets if a != b)
    assert pairs_of(dataset) == {" ".join(sorted(pair)) for pair in physical}
    assert report(dataset, "ppi").read == sum(len(targets) or 1 for *_, targets in lines)


@pytest.mark.parametrize("size", [1, 150])
@pytest.mark.parametrize(
    "text",
    [
        networks.MITAB,
        networks.STRING,
        networks.biogrid(1, 2) + networks.biogrid(3, 4, kind="genetic") + networks.biogrid(2, 5),
    ],
    ids=["mitab", "string", "biogrid"],
)
def test_a_download_reads_the_same_in_many_blocks(monkeypatch, text, size):
    whole = read(source(text))
    shrink(monkeypatch, size)
    split = read(source(text))
    assert (pairs_of(split), split.reports) == (pairs_of(whole), whole.reports)
    assert split.names == whole.names
    np.testing.assert_array_equal(split.confidence, whole.confidence)


def test_the_first_fault_is_named_though_later_blocks_are_parsed_beside_it(monkeypatch):
    shrink(monkeypatch, 30)
    rows = [f"A{at},B{at}" + ",extra" * (at >= 400) for at in range(500)]
    assert "line 402: the row has 3 cells" in refusal(source("\n".join(["gene1,gene2", *rows])))


def test_a_line_of_megabytes_is_read_whole():
    text = f"gene1\tgene2\tnote\nA\tB\t{'x' * 3_000_000}\nB\tC\ty\n"
    assert pairs_of(read(source(text))) == {"A B", "B C"}


@given(
    st.lists(st.none() | st.integers(-99_999, 99_999).map(lambda n: n / 100), min_size=1),
    st.sampled_from(".,"),
    st.sampled_from(["", "NA", "#N/A"]),
    st.sampled_from([0, 150]),
)
def test_numbers_with_either_mark_and_gaps_anywhere(values, mark, gap, whole_first):
    cells = [gap if value is None else str(value).replace(".", mark) for value in values]
    frame = pd.DataFrame({0: ["7"] * whole_first + cells}, dtype="str")
    expected = np.array([7] * whole_first + values, dtype=float)
    np.testing.assert_array_equal(parse_numbers(frame, source(""))[:, 0], expected)
