import networkx as nx
import pandas as pd
import pytest

from esscli import read
from tests.loaders.conftest import known, pairs, refusal, report


def mitab(a, b, kind="MI:0915(physical association)", taxa=(9606, 9606), **cells):
    """A MITAB 2.7 row; `c36="true"` fills column 36."""
    row = [a, b, *"-" * 7, *(f"taxid:{taxon}(x)" for taxon in taxa), kind, *"-" * 30]
    for column, value in cells.items():
        row[int(column[1:]) - 1] = value
    return "\t".join(row) + "\n"


def biogrid(a, b, system="Two-hybrid", kind="physical", taxa=("559292", "559292"), orfs=True):
    names = [f"YAL00{a}W", f"YAL00{b}W"] if orfs else "--"
    row = ["1", f"85{a}", f"85{b}", f"3{a}", f"3{b}", *names, f"ABC{a}", f"ABC{b}", f"OLD{a}|BOTH"]
    return "\t".join([*row, f"OLD{b}|BOTH", system, kind, "Kim", "1", *taxa, *"-" * 7]) + "\n"


P1, P2, P3 = (f"uniprotkb:P0000{number}" for number in (1, 2, 3))
MITAB = "".join(
    [
        mitab(
            P1 + "-2", "DIP-5N|" + P2, c5='uniprotkb:"MF(A)|1"(gene name)', c15="intact-miscore:0.4"
        ),
        mitab(
            P2 + "-PRO_0000012345",
            P1,
            "MI:0217(phosphorylation reaction)",
            c15="intact-miscore:0.7",
        ),
        mitab("intact:EBI-1", P2, "MI:0403(colocalization)|MI:0914(association)", c3=P3),
        mitab(P1, P3, c36="true"),
        mitab(P1, P3, 'psi-mi:"MI:0403"(colocalization)'),
        mitab(P1, P3, 'psi-mi:"MI:0794"(synthetic genetic interaction defined by inequality)'),
        mitab(P1, 'chebi:"CHEBI:1"'),
        mitab(P1, "intact:EBI-9", c22='psi-mi:"MI:0320"(ribonucleic acid)'),
        mitab(P1, "ensembl:ENSG00000000001"),
        mitab("complex:abc", P1),
        mitab(P1, P3, taxa=(9606, 10090)),
        mitab(P1, P3, taxa=(9606, -2)),
        mitab(P1, P1 + "-3"),
        mitab(P1, "-"),
    ]
)


def test_mitab_keeps_physical_interactions_of_one_organism(write):
    dataset = read(write(MITAB))
    assert pairs(dataset) == {"P00001 P00002", "P00002 P00003"}
    assert dataset.confidence[0] == 0.7
    assert dataset.names.symbols[0] == "MF(A)|1"
    assert report(dataset, "ppi").dropped == {
        "negative result": 1,
        "a complex as a node": 1,
        "with DNA, RNA or a small molecule": 3,
        "no partner": 1,
        "genetic interaction": 1,
        "colocalisation only": 1,
        "synthetic or unknown organism": 1,
        "between two organisms": 1,
        "self-interaction": 1,
        "repeats a pair": 1,
    }


def test_mitab_options(write):
    assert pairs(read(write(MITAB), min_score=0.5)) == {"P00001 P00002"}
    assert "P00001 P00003" in pairs(read(write(MITAB), interactions="all"))


def test_biogrids_mitab_joins_by_its_other_names(write):
    base = "entrez gene/locuslink:"
    row = mitab(
        base + "851", "biogrid:32", c3=f"biogrid:31|{base}ABC1|{base}YAL001W", c4=base + "DEF2"
    )
    dataset = read(write(row), essential=write("YAL001W", "list"))
    assert known(dataset, dataset.essential) == {"851": 1, "biogrid:32": 0}
    assert dataset.names.symbols == ["ABC1", "DEF2"]


def test_several_organisms_need_a_choice_and_strains_are_one_organism(write):
    path = write(mitab(P1, P2) + mitab(P2, P3, taxa=(4932, 559292)))
    assert "--taxon. Rows by taxon: 4932 (Saccharomyces cerevisiae): 1, 9606" in refusal(path)
    assert pairs(read(path, taxon=559292)) == {"P00002 P00003"}
    assert "9606 (Homo sapiens): 1" in refusal(path, taxon=7227)
    assert read(write(mitab(P1, P2) * 3 + mitab(P2, P3, taxa=(1, 1)))).settings["taxon"] == 9606


def test_biogrid(write):
    dropped = [("Synthetic Lethality", "genetic"), ("Protein-RNA",), ("Co-localization",)]
    text = biogrid(1, 2) + biogrid(2, 3) + "".join(biogrid(1, 4, *how) for how in dropped)
    dataset = read(write(text), essential=write("851\nOLD2\nBOTH", "list"))
    assert pairs(dataset) == {"YAL001W YAL002W", "YAL002W YAL003W"}
    assert dataset.essential.tolist() == [1, 1, 0]
    assert report(dataset, "essential").dropped == {"ambiguous name": 1}
    assert read(write(biogrid(1, 2, orfs=False))).proteins == ("ABC1", "ABC2")


STRING = "protein1 protein2 combined_score\n6239.C09.5a 6239.B1 700\n6239.B1 6239.F2 400\n"


@pytest.mark.parametrize(("cut_off", "kept"), [(None, [0.7]), (400, [0.7, 0.4]), (0.4, [0.7, 0.4])])
def test_string_cut_off(write, cut_off, kept):
    dataset = read(write(STRING), min_score=cut_off)
    assert dataset.confidence.tolist() == kept
    assert dataset.proteins[:2] == ("B1", "C09.5a")


def test_string_links_from_co_expression_alone_are_not_physical(write):
    text = "protein1 protein2 coexpression experimental combined_score\n"
    assert pairs(read(write(text + "1.A 1.B 900 0 900\n1.A 1.C 0 800 800"))) == {"A C"}


def test_sif(write):
    dataset = read(write("LONE\nA pp B C  D\nB pd E\nC gl E\n"))
    assert pairs(dataset) == {"A B", "A C", "A D"}
    assert report(dataset, "ppi").read == 6
    assert pairs(read(write("big one\tpp\tB\tsmall one\n"))) == {"B big one", "big one small one"}
    assert "line 3" in refusal(write("A pp B\nB pp C\nC pp\n"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("id,geneA,symbolA,geneB,symbolB\n1,G1,x,G2,y", "G1 G2"),
        ("YAL001C\tTFC3\tYBR123C\tTFC1\n", "YAL001C YBR123C"),
        ("7157\t4193\t0.9\n", "4193 7157"),
        ("7157\t4193\tliterature\tbinary\n", "4193 7157"),
        ("source,interaction,target\nA,pp,B\nA,genetic,C", "A B"),
        ("P04637-2\tQ00987\nP04637\tq00987", "P04637 Q00987"),
        ("gene1,gene2\nA,B\nA,-\n#N/A,B\n,C", "A B"),
    ],
)
def test_tables(write, text, expected):
    assert pairs(read(write(text))) == {expected}


def test_columns_can_be_named(write):
    path = write("w,x,y,z\nA,B,C,0.5\nD,E,F,0.1\n")
    dataset = read(path, ppi_columns="y,1,Z", min_score=0.3)
    assert (pairs(dataset), dataset.confidence.tolist()) == ({"A C"}, [0.5])
    assert "no column 'v'" in refusal(path, ppi_columns="v,w")


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        (",A,B,C\nA,0,1,1\nB,1,0,0\nC,1,0,0", {}, "adjacency matrix"),
        ("A\t1\t5\nB\t2\t7\n", {}, "--ppi-columns"),
        ("A A\nB B", {}, "2: self-interaction"),
        ("A B", {"min_score": 0.5}, "no confidence"),
        ("A B", {"ppi_format": "xml"}, "--ppi-format is one of mitab"),
        ("A B", {"period": 0}, "--period is a whole number"),
        ("A B", {"scale": "log"}, "--scale is one of"),
        ("A B", {"colour": 1}, "Unknown option 'colour'"),
        ("<graphml><graph>", {}, "not valid GraphML"),
    ],
)
def test_refusals(write, text, options, message):
    assert message in refusal(write(text), **options)


def test_graphs_frames_and_graphml(tmp_path):
    graph = nx.MultiDiGraph([(0, 1, {"weight": 0.2}), (1, 0, {"weight": 0.8})])
    graph.add_edge(1, 2, interaction="pd")
    graph.add_node(3)
    nx.set_node_attributes(graph, dict(enumerate(["nan", "B", "C", "D"])), "name")
    nx.write_graphml(graph, tmp_path / "net.graphml")
    frame = pd.DataFrame({"u": ["B"], "v": ["nan"], "confidence": [0.8]})
    for network in (graph, tmp_path / "net.graphml", frame):
        dataset = read(network)
        assert (pairs(dataset), dataset.confidence.tolist()) == ({"B nan"}, [0.8])
    assert pairs(read(pd.DataFrame([[1, 2], [2, 3]]))) == {"1 2", "2 3"}
    assert "no rows" in refusal(nx.Graph())
