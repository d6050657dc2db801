import pandas as pd
import pytest

from esscli import read
from tests.loaders.conftest import chain, known, refusal

NETWORK = chain("A B C D")
ORTHOGROUPS = "Orthogroup\tfly\tours\tworm\nOG0000001\tf1, f2\tA, B\tw1\nOG0000002\t\tC\tw2\n"
OGEE = (
    "dataset\ttaxaID\tlocus\tgene\tscore\tessentiality\n1\t580240\tA\tNULL\t1\tE\n"
    "1\t580240\tS2\tB\t0\tNE\n1\t580240\tC\t1-Oct\t0\tNE,E-infection\n2\t83333\tB\tb\t1\tE\n"
    "3\t83333\tC\tc\t1\tE\n"
)
DEG = "".join(
    f"DEG2001000{at}\t{gene}\tGI:-\t-\t-\tdoes x\t{organism}\tNC_1\n"
    for at, (gene, organism) in enumerate(
        [
            ("A", "Homo sapiens"),
            ("B", "Homo sapiens I"),
            ("-", "Mus musculus"),
            ("C", "Mus musculus"),
        ]
    )
)
PHENOTYPES = "".join(
    f"{gene}\tORF\t\tS00000000{ord(gene) - 64}\tPMID: 1\tsurvey\t"
    f"{mutant}\t\t{strain}\t{result}\t\t\t\t\n"
    for gene, mutant, strain, result in map(
        str.split,
        ["A null S288C inviable", "B null S288C viable", "B overexpression S288C inviable",
         "C null S288C viable", "C null W303 inviable", "D null S288C small"],
    )
)  # fmt: skip


def sqltable(other):
    return (
        f"1\t90\tours\t1.000\tA\t100%\n1\t90\tours\t0.400\tB\n1\t90\t{other}\t1.000\tx1\t100%\n"
        f"1\t90\t{other}\t1.000\tx2\t100%\n"
    )


@pytest.mark.parametrize(
    ("text", "options", "counts"),
    [
        ("A 3\nB 1\nA 2", {}, {"A": 3, "B": 1, "C": 0, "D": 0}),
        ("A 3\nZ 0", {}, {"A": 3}),
        ("gene,length,n_orthologs\nA,500,3\nB,20,NA\nC,9,0", {}, {"A": 3, "C": 0}),
        ("1 A 1 6\n2 B 0 0", {"orthologs_columns": "4"}, {"A": 6, "B": 0}),
        (ORTHOGROUPS, {}, {"A": 2, "B": 2, "C": 1, "D": 0}),
        (ORTHOGROUPS.replace("w", "").replace("\t1", "\tA").replace("\t2", "\tC"),
         {"species": "orm"}, {"A": 2, "B": 0, "C": 1, "D": 0}),
        (sqltable("fly") + sqltable("worm"), {}, {"A": 2, "B": 0, "C": 0, "D": 0}),
    ],
)  # fmt: skip
def test_orthologs(write, text, options, counts):
    dataset = read(NETWORK, orthologs=write(text), **options)
    assert known(dataset, dataset.orthologs) == counts


def test_inparanoid_counts_each_species_once(write):
    table = "OrtoID\tScore\tOrtoA\tOrtoB\n1\t90\tm1 1.000 \tA 1.000 C 1.000 D 0.3 \n"
    files = [write(sqltable(other), f"all/{at}") for at, other in enumerate(["fly", "fly", "worm"])]
    files.append(write(table, "all/table.Mm-Ours"))
    for given in (files, files[0].parent):
        assert read(NETWORK, orthologs=given).orthologs.tolist() == [3, 0, 1, 0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 A 1 6\n2 B 0 0", "3 (1), 4 (6) could each be"),
        ("A 1\nB -2", "line 2: an ortholog count cannot be negative"),
        ("Orthogroup\tx\ty\tTotal\nOG0000001\t1\t2\t3", "names no genes"),
        ("Orthogroup\tx\ty\nOG0000001\tA\tB", "--species"),
    ],
)
def test_ortholog_refusals(write, text, message):
    assert message in refusal(NETWORK, orthologs=write(text))


@pytest.mark.parametrize(
    ("text", "options", "labels"),
    [
        ("A\nZ", {}, {"A": 1, "B": 0, "C": 0, "D": 0}),
        ("Essential genes, 2020\n\ngene\nA", {"unlisted": "unknown"}, {"A": 1}),
        ("A,1\nB,0\nC,1\nC,0", {}, {"A": 1, "B": 0}),
        ("A,E\nB,NE\nC,C", {"unlisted": "non-essential"}, {"A": 1, "B": 0, "D": 0}),
        ("gene\tstatus\nA\tEssential\nB\tNon-essential\nC\tconditional", {}, {"A": 1, "B": 0}),
        ("gene,viable\nA,no\nB,yes", {}, {"A": 1, "B": 0}),
        ("1 A 1 6\n2 B 0 9", {}, {"A": 1, "B": 0}),
        ("gene,x,y\nA,0,1\nB,1,0", {"essential_columns": "y"}, {"A": 1, "B": 0}),
        ("Essentials\nA (1)\nZ (2)", {"unlisted": "unknown"}, {"A": 1}),
        (OGEE, {"screen": 1}, {"A": 1, "B": 0}),
        (OGEE, {"taxon": 4932}, {"A": 1, "B": 0}),
        (DEG, {"screen": "homo sapiens", "unlisted": "unknown"}, {"A": 1}),
        (DEG, {"taxon": 10090, "unlisted": "unknown"}, {"C": 1}),
        (PHENOTYPES, {}, {"A": 1, "B": 0}),
        (PHENOTYPES, {"screen": "S288C"}, {"A": 1, "B": 0, "C": 0}),
    ],
)
def test_labels(write, text, options, labels):
    dataset = read(NETWORK, essential=write(text), **options)
    assert known(dataset, dataset.essential) == labels


def test_depmap_joins_on_entrez_since_symbols_change(write):
    ids = write("symbol,entrez\nA,1\nB,2", "ids")
    assert read(NETWORK, ids=ids, essential=write("gene\nB (1)")).essential.tolist() == [1, 0, 0, 0]


def test_series_are_inputs():
    dataset = read(
        NETWORK, essential=pd.Series({"A": True, "B": False}), orthologs=pd.Series({"C": 2})
    )
    assert known(dataset, dataset.essential) == {"A": 1, "B": 0}
    assert dataset.orthologs.tolist() == [0, 0, 2, 0]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (OGEE, {}, "3 data sets. Choose one with --screen"),
        (OGEE, {"taxon": 511145}, "2, taxon 83333"),
        (OGEE, {"screen": 9}, "no data set 9"),
        (DEG, {"taxon": 9606}, "Homo sapiens: 1; Homo sapiens I: 1"),
        (DEG.replace("DEG", "DNEG"), {}, "list of non-essential genes"),
        ("nonessential_genes\nA\nB", {}, "list of non-essential genes"),
        ("A,0\nB,0", {}, "calls no gene essential"),
        ("gene,essential\nA,1\nB,maybe", {}, "line 3: 'maybe' is not a label"),
        ("gene,x,y\nA,0,1\nB,1,0", {}, "--essential-columns"),
        ("gene,effect\nA,-1.2\nB,0.1\nC,0.3", {}, "--essential-format list"),
    ],
)
def test_label_refusals(write, text, options, message):
    assert message in refusal(NETWORK, essential=write(text), **options)
