import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from esscli.core.errors import InputError
from esscli.loaders.curated import read_annotations
from tests.curated.builders import members_of
from tests.curated.files import NAMES, PROTEINS

ONE, TWO, THREE, _ = PROTEINS


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        (tmp_path / "mine.csv").write_text(text)
        return read_annotations(tmp_path / "mine.csv", PROTEINS, NAMES, **options)

    return read


def values(found):
    return {name: column.dropna().to_dict() for name, column in found.values.items()}


def test_each_column_gets_the_type_that_keeps_all_its_cells(read):
    found, report = read(
        "gene,mass,target,chromosome,code,ec,effect\n"
        "ONE1,1.5,yes,1,007,1.1.1.1,none\n"
        "TWO2,NA,No,2,12,2.7.1.1,NA\n"
        "OLD3,-2e3,,X,13,NULL,loss\n"
        "FAR9,4,yes,4,14,,loss\n"
    )
    assert values(found) == {
        "mass": {ONE: 1.5, THREE: -2000},
        "target": {ONE: True, TWO: False},
        "chromosome": {ONE: "1", TWO: "2", THREE: "X"},
        "code": {ONE: "007", TWO: "12", THREE: "13"},
        "ec": {ONE: "1.1.1.1", TWO: "2.7.1.1"},
        "effect": {ONE: "none", THREE: "loss"},
    }
    assert (report.read, report.kept) == (4, 3)
    assert "column 4 (chromosome) is kept as text: line 4 has 'X'" in report.notes


@pytest.mark.parametrize(
    "text",
    [
        "gene\tmass\nONE1\t1.5\nTWO2\t2\n",
        "Masses, by gel\n\ngene;mass\nONE1;1,5\n\n TWO2 ;2\n",
        "gene,mass,,\nONE1,1.5,,\nTWO2,2,,\n",
        "mass,gene\n1.5,ONE1\n2,TWO2\n1.5,ONE1\n",
        ",orf,symbol,mass\n0,YAL901C,ONE1,1.5\n1,YAL902W,TWO2,2\n",
    ],
)
def test_one_table_however_it_is_saved(read, text):
    assert values(read(text)[0]) == {"mass": {ONE: 1.5, TWO: 2}}


def test_text_under_an_unfamiliar_header_is_a_property(read):
    found, _ = read("strain,place\nONE1,nucleus\nTWO2,cytosol\nOLD3,nucleus\n")
    assert values(found) == {"place": {ONE: "nucleus", TWO: "cytosol", THREE: "nucleus"}}


def test_a_first_row_outside_the_network_is_still_data(read):
    found, report = read("FAR9,protein\nONE1,protein\nTWO2,enzyme\n")
    assert (report.read, members_of(found)) == (3, {"enzyme": [TWO], "protein": [ONE]})


def test_columns_can_be_chosen_prefixed_or_named_after_the_source(read):
    chosen, _ = read("gene,a,b\nONE1,1,2\nTWO2,3,4\n", columns="gene,b", prefix="lab_")
    assert values(chosen) == {"lab_b": {ONE: 2, TWO: 4}}
    assert values(read("ONE1,1\nTWO2,3\n")[0]) == {"mine": {ONE: 1, TWO: 3}}


@pytest.mark.parametrize(
    ("text", "options", "kind", "expected"),
    [
        ("ONE1\nTWO2\nFAR9\n", {}, "GeneSet", {"mine": [ONE, TWO]}),
        (
            "gene,place\nONE1,in\nONE1,out\nTWO2,in\n",
            {},
            "GeneSet",
            {"in": [ONE, TWO], "out": [ONE]},
        ),
        ("gene,complex,name\nONE1,7,Ring\nTWO2,7,Ring\n", {}, "Complex", {"7": [ONE, TWO]}),
        ("ONE1,GO:0000003\nTWO2,GO:0000003\n", {}, "Term", {"GO:0000003": [ONE, TWO]}),
        ("gene,bin\nONE1,1\nTWO2,1\n", {"format": "pairs"}, "GeneSet", {"1": [ONE, TWO]}),
    ],
)
def test_lists_and_memberships_become_groups(read, text, options, kind, expected):
    found, _ = read(text, **options)
    assert (found.kind, members_of(found)) == (kind, expected)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (
            "gene,mass\nONE1,1\nTWO2,2\nYAL901C,3\n",
            {},
            "line 4: YAL901C has other values on line 2",
        ),
        ("gene,mass,mass\nONE1,1,2\nTWO2,2,3\n", {}, "a name of its own"),
        ("ONE1,1,2\nTWO2,2,3\n", {}, "a name of its own"),
        ("gene\tmass\nONE1\t1,234\nTWO2\t2\n", {}, "line 2.*--decimal"),
        ("gene,a,b,c\nONE1,1,2,3\nTWO2,1,2,3\n", {"format": "pairs"}, "--columns PROTEIN,GROUP"),
        ("gene,mass\nFAR8,1\nFAR9,2\n", {}, "none of its names matches"),
    ],
)
def test_ambiguous_tables_are_refused(read, text, options, message):
    with pytest.raises(InputError, match=message):
        read(text, **options)


@given(st.dictionaries(st.sampled_from(PROTEINS), st.floats(-1e12, 1e12), min_size=1))
def test_numbers_in_a_frame_come_back_exactly(masses):
    frame = pd.DataFrame({"protein": list(masses), "mass": list(masses.values())})
    assert values(read_annotations(frame, PROTEINS, source="lab")[0]) == {"mass": masses}


def test_a_frame_has_no_name_to_be_stored_under():
    with pytest.raises(InputError, match="source="):
        read_annotations(pd.DataFrame({"protein": [ONE], "mass": [1.0]}), PROTEINS)
