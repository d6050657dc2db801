from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse, stats

import esscli
from esscli.analysis import enrichment
from esscli.api.enrichment import top_in_complexes
from esscli.core.errors import InputError
from esscli.core.ranking import Modules, Ranking
from tests.builders import from_pairs
from tests.curated.builders import annotation

TOY = from_pairs(
    "AB BC CD DE EF FG GH HI IJ",
    essential=np.array([1, 1, 0, np.nan, 1, 0, 0, 0, 0, 0]),
    annotations=(
        annotation({"x": "ABC", "y": "CH", "z": "IJ", "lone": "A"}),
        annotation({"c": "AB", "p": "AJ"}, "go", "Term", ["cr"], {"c": "C", "r": "C", "p": "P"}),
    ),
)
RANKED = Ranking(
    name="mine",
    method="poem",
    dataset="toy",
    proteins=TOY.proteins,
    score=np.array([9, 8, 7, 6, 5, 4, 3, 2, np.nan, np.nan]),
    parts={"hub_class": np.array(["date"] * 2 + ["party"] * 6 + [None] * 2)},
    modules=Modules(np.array([0, 0, 0, 8, 8]), np.array([0, 1, 2, 8, 9]), np.ones(5)),
)


@given(st.integers(0, 2**32), st.sampled_from([1, 7, 300, 20_000]))
def test_the_tail_is_scipys(seed, total):
    rng = np.random.default_rng(seed)
    marked, drawn = (rng.random((2, 50)) ** 3 * (total + 1)).astype(np.int64)
    near = rng.hypergeometric(marked, total - marked, drawn)
    anywhere = rng.integers(np.maximum(marked + drawn - total, 0), np.minimum(marked, drawn) + 1)
    for hits in (near, anywhere):
        expected = stats.hypergeom.sf(hits - 1, total, marked, drawn)
        found = enrichment.upper_tail(hits, marked, drawn, total)
        assert found == pytest.approx(expected, rel=1e-8, abs=1e-290)


@given(st.integers(0, 2**32), st.sampled_from([0.047, 0.43, 1.0]), st.sampled_from([5, 10**6]))
def test_results_are_scipys_corrected_over_every_pair(seed, fdr, at_once):
    rng = np.random.default_rng(seed)
    groups = rng.random((40, 7)) < 0.2
    sets = groups[:, :4] ^ (rng.random((40, 4)) < 0.15)
    overlap = sets.T.astype(int) @ groups
    p = stats.hypergeom.sf(overlap - 1, 40, groups.sum(axis=0), sets.sum(axis=0)[:, None])
    q = stats.false_discovery_control(p, axis=None).reshape(p.shape)
    matrices = sparse.csr_array(sets * 1.0), sparse.csr_array(groups * 1.0)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(enrichment, "_PAIRS_AT_ONCE", at_once)
        table = enrichment.over_represented(*matrices, fdr)
        names = enrichment.shared_names(*matrices, table, [str(at) for at in range(40)])
    pairs = list(zip(table["set"], table["group"], strict=True))
    assert set(pairs) == set(zip(*np.nonzero((q <= fdr) & (overlap > 0)), strict=True))
    assert table["q_value"].tolist() == pytest.approx([q[pair] for pair in pairs])
    assert names == [
        " ".join(map(str, np.flatnonzero(sets[:, one] & groups[:, other]))) for one, other in pairs
    ]


def test_a_top_list_worked_by_hand():
    # Of the 120 ways to draw 3 of 10, one gives all of x, and 64 hold one of y's two or both.
    table = esscli.enrich(TOY, RANKED, top=3, sources="known", fdr=1)
    assert table.iloc[0].to_dict() == pytest.approx(
        {"method": "mine", "set": "top 3", "source": "known", "id": "x", "name": "x name"}
        | {"aspect": "", "overlap": 3, "set_size": 3, "group_size": 3, "expected": 0.9}
        | {"fold": 10 / 3, "p_value": 1 / 120, "q_value": 3 / 120, "proteins": "A B C"}
    )
    assert table["q_value"].tolist() == pytest.approx([3 / 120, 64 / 120 * 3 / 2])
    assert esscli.enrich(TOY, RANKED, top="30%", sources="known")["id"].tolist() == ["x"]


def test_unscored_proteins_never_fill_a_top_list():
    table = esscli.enrich(TOY, RANKED, fdr=1)
    assert set(table["set"]) == {"top 8"}
    assert "z" not in set(table["id"])


def test_hub_classes_modules_aspects_and_sizes():
    def found(**options):
        table = esscli.enrich(TOY, RANKED, **options)
        return list(zip(table["set"], table["id"], strict=True))

    assert found(hubs="date", aspects="C") == [("date hubs", "c"), ("date hubs", "r")]
    assert found(hubs="party", fdr=1, min_size=3) == [("party hubs", "x")]
    assert found(modules=True, sources=["known"], fdr=0.1) == [("module A", "x"), ("module I", "z")]
    assert found(top=1, max_size=1, min_size=1, fdr=1) == [("top 1", "lone")]


def test_nothing_significant_is_an_empty_table_with_its_columns():
    table = esscli.enrich(TOY, RANKED, top=1)
    assert table.empty
    assert list(table) == list(esscli.enrich(TOY, RANKED, fdr=1))


def test_a_top_list_over_complexes_worked_by_hand():
    (row,) = top_in_complexes(TOY, RANKED, top=4).to_dict("records")
    assert row == (
        {"method": "mine", "source": "known", "top": 4, "essential": 2, "in_complexes": 3}
        | {"complexes": 3, "per_complex": 1.0, "with_1": 2, "with_2": 0, "with_3": 1, "with_4": 0}
        | {"with_5": 0, "with_over_5": 0, "fullest": "x name", "in_fullest": 3}
    )


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"top": 3, "modules": True}, "Choose one"),
        ({"top": "many"}, "count such as 100"),
        ({"top": "nan%"}, "count such as 100"),
        ({"top": 0}, "count such as 100"),
        ({"fdr": 5}, "at most 1"),
        ({"hubs": "big"}, "date or party"),
        ({"hubs": "date"}, "dc has no hub classes"),
        ({"modules": True}, "dc has no modules"),
        ({"sources": "kegg"}, "It has: known, go"),
        ({"aspects": "Q"}, "C, F or P"),
        ({"min_size": 9}, "No group is left"),
    ],
)
def test_bad_requests_are_named(options, message):
    with pytest.raises(InputError, match=message):
        esscli.enrich(TOY, "dc", **options)


def test_missing_annotations_and_foreign_rankings_are_refused():
    with pytest.raises(InputError, match="esscli annotate"):
        esscli.enrich(replace(TOY, annotations=()), RANKED)
    with pytest.raises(InputError, match="No complexes"):
        top_in_complexes(TOY, RANKED, sources="go")
    with pytest.raises(InputError, match="not of the proteins of toy"):
        esscli.enrich(TOY, esscli.rank(from_pairs("AB"), "dc"))
