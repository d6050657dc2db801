import gzip

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from esscli.analysis.ontology import memberships
from esscli.core.annotations import Annotation
from esscli.core.errors import EsscliError, InputError
from esscli.loaders import blocks
from esscli.loaders.curated import read_annotations
from tests.curated.builders import members_of
from tests.curated.files import LAYOUTS, NAMES, OBO, PROTEINS, gaf, gaf_row, lines

HALVES = [list(PROTEINS[:2]), list(PROTEINS[2:])]
SAVED_AS = {
    "published": lambda text: text.encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
    "windows": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "blank rows": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
}


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("curated")

    def read(content, obo=None, proteins=PROTEINS, names=NAMES, **options):
        file = folder / "download.txt"
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        if obo is not None:
            options["obo"] = folder / "terms.obo"
            options["obo"].write_text(obo)
        return read_annotations(file, proteins, names, **options)

    return read


@pytest.mark.parametrize("saved", SAVED_AS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_is_recognised_from_its_content(read, layout, saved):
    found, report = read(SAVED_AS[saved](LAYOUTS[layout]))
    assert (found.source, report.format, report.covered) == ("download.txt", layout.split()[0], 4)
    assert list(members_of(found).values()) == HALVES


@pytest.mark.parametrize("layout", ["corum", "cyc2008", "pairs"])
@pytest.mark.parametrize("above", ["Spring report\n\n", "\tValues\n"])
def test_rows_above_a_header_of_a_table_of_text_are_passed_over(read, layout, above):
    found, report = read(above + LAYOUTS[layout])
    assert (report.format, list(members_of(found).values())) == (layout, HALVES)


@pytest.mark.parametrize(
    ("layout", "kind", "first"),
    [
        ("go-slim", "Term", ["GO:0000003", "leaf, small", "C"]),
        ("cyc2008", "Complex", ["1,2-ring", "1,2-ring", ""]),
        ("cyc2008 numbered", "Complex", ["1", "1,2-ring", ""]),
        ("complex-portal", "Complex", ["CPX-1", "Ring", ""]),
        ("corum new", "Complex", ["1", "Ring", ""]),
        ("gmt", "GeneSet", ["A set", "A set", ""]),
    ],
)
def test_groups_are_described(read, layout, kind, first):
    found, _ = read(LAYOUTS[layout])
    assert (found.kind, found.groups.iloc[0].tolist()) == (kind, first)


def test_negated_and_empty_statements_are_dropped_and_evidence_is_pooled(read):
    found, report = read(
        gaf(
            gaf_row("ONE1", 3, evidence="IMP"),
            gaf_row("ONE1", 3, "enables"),
            gaf_row("ONE1", 3, "enables"),
            gaf_row("TWO2", 3, "NOT|enables"),
            gaf_row("TWO2", 4, "contributes_to|NOT")[:15],
            gaf_row("TWO2", 5575, evidence="ND"),
        )
    )
    assert found.members.to_numpy().tolist() == [["YAL901C", "GO:0000003", "IDA|IMP"]]
    assert report.dropped == {"negated by NOT": 2, "says that nothing is known": 1}


def test_an_ontology_renames_terms_and_adds_only_their_ancestors(read):
    rows = gaf_row("ONE1", 33), gaf_row("TWO2", 6), gaf_row("TWO2", 5), gaf_row("OLD3", 99)
    found, report = read(gaf(*rows), OBO)
    assert found.groups["name"].tolist() == ["top", "middle", "leaf", "GO:0000099"]
    assert found.hierarchy.to_numpy().tolist() == [
        ["GO:0000002", "GO:0000001", "IS_A"],
        ["GO:0000003", "GO:0000002", "PART_OF"],
    ]
    assert memberships(found, PROTEINS).groups["size"].tolist() == [2, 2, 1, 1]
    assert report.dropped == {"obsolete term": 1}
    assert "1 of its 3 terms are not in the ontology" in report.notes[0]


def test_a_synonym_never_takes_another_genes_protein(read):
    found, report = read(
        gaf(
            gaf_row("A", 1),
            gaf_row("OTHER", 2, synonyms="A"),
            gaf_row("RENAMED", 3, synonyms="x|B"),
            gaf_row("BOTH", 4, synonyms="C|D"),
            gaf_row("RIVAL1", 5, synonyms="E"),
            gaf_row("RIVAL2", 5, synonyms="E"),
        ),
        proteins="A B C D E".split(),  # noqa: SIM905
        names=None,
    )
    assert members_of(found) == {"GO:0000001": ["A"], "GO:0000003": ["B"]}
    assert report.dropped == {"ambiguous name": 3, "not in the network": 1}


def test_an_alias_means_another_gene_in_a_file_that_has_the_proteins_symbol(read):
    found, _ = read(lines(("first", "na", "ADE5,7"), ("second", "na", "OLD3", "ONE1")))
    assert members_of(found) == {"first": ["YAL903C"], "second": ["YAL901C"]}


def test_symbols_of_two_organisms_need_a_choice(read):
    text = gaf(gaf_row("ONE1", 1, taxon="9606|taxon:562"), gaf_row("Two2", 2, taxon=10090))
    with pytest.raises(InputError, match=r"--taxon.*9606.*10090"):
        read(text)
    with pytest.raises(InputError, match="nothing for taxon 7227"):
        read(text, taxon=7227)
    assert members_of(read(text, taxon=9606)[0]) == {"GO:0000001": ["YAL901C"]}
    mouse = LAYOUTS["corum"].replace("Cap\tHuman", "Cap\tMouse")
    assert members_of(read(mouse, taxon=10090)[0]) == {"2": HALVES[1]}


def test_a_file_in_many_chunks_reads_as_in_one(read, monkeypatch):
    text = gaf(*[gaf_row(f"FAR{at}", 9) for at in range(9)]) + LAYOUTS["gaf"] * 2
    monkeypatch.setattr(blocks, "BLOCK", 300)
    found, report = read(text)
    assert list(members_of(found).values()) == HALVES
    assert (report.read, report.dropped) == (17, {"not in the network": 9})


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "empty"),
        (OBO, {}, "Give it with --obo"),
        (LAYOUTS["gaf"], {"obo": LAYOUTS["gaf"]}, "terms.obo: it is not an ontology"),
        (LAYOUTS["gaf"], {"obo": "[Term]\nname: x\n"}, "lacks its id"),
        (LAYOUTS["gaf"] + "DB\tid\tONE1\n", {}, "line 7: a GAF has a GO id in column 5"),
        (gaf(gaf_row("ONE1", 3, "NOT")), {}, "no annotation is left.*negated"),
        (gaf(gaf_row("ONE1", 5)), {"obo": OBO}, "obsolete"),
        (gaf(gaf_row("FAR9", 3)), {}, "none of its names matches.*--ids"),
        (LAYOUTS["pairs"], {"format": "gmt"}, "a GMT row has"),
        (LAYOUTS["pairs"], {"format": "corum"}, "has a column"),
        (LAYOUTS["pairs"], {"format": "xml"}, "--annotations-format is one of"),
    ],
)
def test_refusals_name_the_cause(read, text, options, message):
    with pytest.raises(InputError, match=message):
        read(text, **options)


@given(
    st.dictionaries(
        st.from_regex(r"[A-Z][a-z]{1,6}( set)?", fullmatch=True),
        st.lists(st.sampled_from(PROTEINS), min_size=1, max_size=6),
        min_size=1,
    ),
    st.randoms(),
)
def test_sets_come_back_from_gmt_and_from_shuffled_pairs(read, sets, random):
    expected = {group: sorted(set(held)) for group, held in sets.items()}
    pairs = [(protein, group) for group, held in sets.items() for protein in held]
    random.shuffle(pairs)
    assert members_of(read(lines(("protein", "complex"), *pairs))[0]) == expected
    assert members_of(read(lines(*((g, "na", *held) for g, held in sets.items())))[0]) == expected


DAMAGE = st.sampled_from(["", "\t", "\n", '"', "|", ";", ",", "#", "[Term]", "1", "\0", "é", ": "])
PROPERTIES = "gene\tmass\tplace\nONE1\t1.5\tin\nTWO2\t2\tout\nOLD3\t\tin\n"


@settings(max_examples=150)
@given(
    st.sampled_from([*LAYOUTS.values(), OBO, PROPERTIES]),
    st.lists(st.tuples(st.integers(0, 999), st.integers(0, 40), DAMAGE), min_size=1, max_size=4),
)
def test_a_damaged_file_is_read_soundly_or_refused_with_a_message(read, original, edits):
    text = original
    for start, length, damage in edits:
        start %= len(text) + 1
        text = text[:start] + damage + text[start + length :]
    try:
        found, report = read(LAYOUTS["gaf"], text) if original == OBO else read(text)
    except EsscliError as error:
        assert "download.txt" in str(error) or "terms.obo" in str(error)
        return
    assert 0 < report.covered <= report.kept <= report.read
    if isinstance(found, Annotation):
        assert found.groups["id"].is_unique
        assert found.groups.notna().all(axis=None)
        assert found.members["protein"].isin(PROTEINS).all()
        assert found.members["group"].isin(found.groups["id"]).all()
