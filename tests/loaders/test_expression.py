import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from esscli import read
from tests.loaders.conftest import chain, profiles, refusal, report

NETWORK = chain("A B C")
SIX = "gene,a1,a2,b1,b2,c1,c2\nA,1,3,5,NA,10,20\n"
GEO = (
    '!Series_title\t"x"\n!Series_summary\t"one\rtwo"\n!Sample_title\t"0 h"\t"1 h"\t"2 h"\n'
    '!Sample_platform_id\t"GPL1"\t"GPL1"\t"GPL1"\n!series_matrix_table_begin\n'
    '"ID_REF"\t"GSM1"\t"GSM2"\t"GSM3"\n{}!series_matrix_table_end\n'
)
PROBES = "".join(f'"{probe}_at"\t{probe}\t{probe}\t9\n' for probe in range(1, 7))
PLATFORM = (
    "^PLATFORM = GPL1\n#ID = probe\n!platform_table_begin\nID\tTitle\tGene Symbol\n"
    "1_at\tx y\tA\n2_at\tx y\tA\n3_at\tx y\tB /// Z\n4_at\tx y\t\n5_at\tx y\tC\n"
    "!platform_table_end\n"
    "^SAMPLE = GSM1\n!sample_table_begin\nID_REF\tVALUE\tOTHER\n1_at\t5\tB\n"
)


@pytest.mark.parametrize(
    ("text", "samples"),
    [
        ("A 1 2 4", ("1", "2", "3")),
        ("gene,0,10,20\nA,1,2,4", ("0", "10", "20")),
        (",0,10,20\nA,1,2,4", ("0", "10", "20")),
        ("Gen,0,10,20\nA,1,2,4\nB2,3,2,1\nB3,1,1,1", ("0", "10", "20")),
        ("x\ty\tz\nA\t1\t2\t4", ("x", "y", "z")),
        ("gene,x,y,z,Mean,std,row_max,notes\nA,1,2,4,2.3,1.2,4,", ("x", "y", "z")),
        ("gene,mean_1,sd_1,mean_2,sd_2,mean_3,sd_3\nA,1,9,2,9,4,9", ("mean_1", "mean_2", "mean_3")),
        ("Geneid,EntrezID,Chr,Length,x,y,z\nA,55,1,900,1,2,4", ("x", "y", "z")),
        ("gene,x,y,z\n,(TPM),(TPM),(TPM)\nA,1,2,4", ("x", "y", "z")),
        ("YORF\tNAME\tGWEIGHT\tx\ty\tz\nEWEIGHT\t\t\t1\t1\t1\nA\ta\t1\t1\t2\t4", ("x", "y", "z")),
    ],
)
def test_only_samples_are_time_points(write, text, samples):
    dataset = read(NETWORK, expression=write(text))
    assert (profiles(dataset), dataset.expression.samples) == ({"A": [1, 2, 4]}, samples)


def test_a_mean_with_no_heading_is_found(write):
    values = np.random.default_rng(0).gamma(2, 1, (12, 5))
    frame = pd.DataFrame(
        np.column_stack([values, values.mean(1), values.std(1)]), [*"ABCDEFGHIJKL"]
    )
    dataset = read(NETWORK, expression=write(frame.round(3).to_csv(header=False)))
    assert dataset.expression.values.tolist() == values[:3].round(3).tolist()


@pytest.mark.parametrize(
    ("options", "values"),
    [
        ({}, [1, 3, 5, 7.5, 10, 20]),
        ({"replicates": 2}, [2, 5, 15]),
        ({"samples": "c1+c2, A1+a2,b1"}, [15, 2, 5]),
        ({"samples": "3-1,6"}, [5, 3, 1, 20]),
        ({"samples": ["a1", 5]}, [1, 10]),
    ],
)
def test_choice_of_samples(write, options, values):
    assert profiles(read(NETWORK, expression=write(SIX), **options)) == {"A": values}


@pytest.mark.parametrize(
    ("rule", "values"), [("mean", [3, 4]), ("highest", [6, 7]), ("first", [1, 2]), ("last", [2, 3])]
)
def test_repeated_genes(write, rule, values):
    dataset = read(NETWORK, expression=write("A 1 2\nA 6 7\nA 2 3"), repeated=rule)
    assert profiles(dataset) == {"A": values}
    assert dataset.activity is None
    assert "no activity" in report(dataset, "expression").notes[-1]


@given(
    st.lists(st.tuples(st.sampled_from("ABZ"), *[st.floats(0, 1e6)] * 3), max_size=12), st.randoms()
)
def test_row_order_changes_not_even_rounding(rows, random):
    rows.append(("A", 0.1, 0.2, 0.3))
    first, second = (
        read(NETWORK, expression=pd.DataFrame(order, columns=["gene", *"xyz"])).expression
        for order in (rows, random.sample(rows, len(rows)))
    )
    np.testing.assert_array_equal(first.values, second.values)
    assert first.typical == second.typical
    assert first.values[0] == pytest.approx(np.mean([row[1:] for row in rows if row[0] == "A"], 0))


def test_sparse_rows_are_dropped(write):
    dataset = read(NETWORK, expression=write("gene,x,y,z\nA,,2,4\nB,1,,\nC,,,\nZ,1,1,1"))
    assert profiles(dataset) == {"A": [2, 2, 4]}
    assert (report(dataset, "expression").read, report(dataset, "expression").kept) == (4, 1)


@pytest.mark.parametrize(
    ("first", "scale", "taken", "typical"),
    [(0, "auto", "linear", 3), (-1, "auto", "log2", 6), (0, "log10", "log10", 550)],
)
def test_scale_and_typical_value_come_from_the_whole_table(write, first, scale, taken, typical):
    dataset = read(NETWORK, expression=write(f"A 1 2 3\nZ {first} 4 5"), scale=scale)
    assert (dataset.expression.scale, dataset.expression.typical) == (taken, typical)
    assert report(dataset, "expression").notes[0].startswith(f"scale: {taken}")


def test_geo_with_its_platform(write):
    series = write(GEO.format(PROBES))
    dataset = read(NETWORK, expression=series, platform=write(PLATFORM, "gpl"))
    assert profiles(dataset) == {"A": [1.5, 1.5, 9], "C": [5, 5, 9]}
    assert dataset.expression.samples == ("0 h", "1 h", "2 h")
    assert report(dataset, "expression").dropped == {
        "probe names several genes": 1,
        "probe names no gene": 1,
        "probe not in the platform table": 1,
    }
    assert "GPL1's table with --platform" in refusal(NETWORK, expression=series)
    plain = write("probe,gene\n1_at,A\n2_at,B\n2_at,Z", "map")
    assert profiles(read(NETWORK, expression=series, platform=plain, samples="GSM3,0 h")) == {
        "A": [9, 1]
    }
    assert "no rows" in refusal(NETWORK, expression=series, platform=write("ID\tORF\n", "empty"))


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (GEO.format(""), {}, "empty table"),
        (SIX, {"samples": "a1,d4"}, "no sample 'd4'"),
        (SIX, {"replicates": 4}, "do not divide"),
        (SIX, {"period": 4}, "period"),
        (SIX + "B,1,2,3,4,5,6,7\n" + "C,1,2,3,4,5,6\n" * 3, {}, "line 3: the row has 8 cells"),
        ("A -1 5000 2", {}, "--scale"),
        ("A 1\nB 2", {}, "two or more numbers"),
    ],
)
def test_refusals(write, text, options, message):
    assert message in refusal(NETWORK, expression=write(text), **options)


def test_activity_may_name_its_proteins_last(write):
    first, last = (
        read(NETWORK, activity=write(text)).activity
        for text in ("gene,x,y,z\nA,1,0,1\nB,1,1,0", "x,y,z,gene\n1,0,1,A\n1,1,0,B")
    )
    assert (last.labels, last.flags.tolist()) == (("x", "y", "z"), first.flags.tolist())


def test_activity_as_flags(write):
    activity = read(NETWORK, activity=write("gene,early,late\nA,1,0\nB,TRUE,1\nC,,1.0")).activity
    assert activity.labels == ("early", "late")
    assert [each.tolist() for each in activity.subnetworks] == [[[0, 1]], [[1, 2]]]
    assert "line 3: '2' is not" in refusal(NETWORK, activity=write("A,1,0\nB,1,1\nC,2,0\nD,0,0"))


def test_activity_as_interactions(write):
    rows = write("t10 B A\nt2 C B\nt2 B C\nt2 A C\nt2 A Z\n")
    write("C\tB\n", "times/net2.txt")
    for path in (write("A\tB\n", "times/net10.txt").parent, rows):
        dataset = read(NETWORK, activity=path)
        assert [each.tolist() for each in dataset.activity.subnetworks] == [[[1, 2]], [[0, 1]]]
        assert dataset.activity.flags.tolist() == [[False, True], [True, True], [True, False]]
    assert (report(dataset, "activity").read, report(dataset, "activity").kept) == (5, 2)
