import pytest

from esscli import read
from esscli.loaders.mappings import add_names
from tests.loaders.conftest import chain, known, pairs, profiles, refusal, report

NETWORK = chain("YAL001W YAL002W YAL003W")
# The last gene is not in the network, and its symbol is a synonym of the first.
GENES = [
    ("YAL001W", "ABC1", ["OLD1", "SHARED", "XYZ9"]),
    ("YAL002W", "ABC2", ["SHARED", "ABC1"]),
    ("YAL003W", "ABC3", []),
    ("YAL009W", "XYZ9", []),
]


def lines(row):
    return "".join(row(at, *gene) + "\n" for at, gene in enumerate(GENES))


MAPPINGS = {
    "sgd-features": lines(
        lambda at, orf, symbol, others: (
            f"S00000000{at}\tORF\tVerified\t{orf}\t{symbol}\t"
            + "|".join(others)
            + "\tchromosome 1"
            + "\t" * 9
            + "Does things"
        )
    ),
    "string-aliases": "#string_protein_id\talias\tsource\n"
    + lines(
        lambda at, orf, symbol, others: (
            f"4932.{orf}\t{symbol}\tSGD_NAME\n"
            f"4932.{orf}\t1ABC\tEnsembl_PDB"
            + "".join(f"\n4932.{orf}\t{other}\tSGD_SYNONYM" for other in others)
        )
    ),
    "gene-info": "#tax_id\tGeneID\tSymbol\tLocusTag\tSynonyms\tdbXrefs\t"
    "chromosome\tmap\tdescription\n"
    + "9606\t5\tOLD1\t-\t-\t-\t1\t-\tHuman\n"
    + lines(
        lambda at, orf, symbol, others: (
            f"559292\t85{at}\t{symbol}\t{orf}\t{'|'.join(others)}\t-\tI\t-\tx"
        )
    ),
    "uniprot": lines(
        lambda at, orf, symbol, others: (
            f"P0000{at}\tGene_Name\t{symbol}\n"
            f"P0000{at}\tNCBI_TaxID\t559292\n"
            + "".join(f"P0000{at}\tGene_Synonym\t{other}\n" for other in others)
            + f"P0000{at}\tGene_OrderedLocusName\t{orf}"
        )
    )
    + "Q00001\tGene_Name\tOLD1\nQ00001\tNCBI_TaxID\t9606\n",
    "table": "Entry\tGene Names\tLength\n"
    + lines(lambda at, orf, symbol, others: f"P0000{at}\t{' '.join([symbol, *others, orf])}\t100"),
}


@pytest.mark.parametrize("form", MAPPINGS)
@pytest.mark.parametrize("block", [20, 1 << 22])
def test_names_are_matched_by_standing_and_never_guessed(write, monkeypatch, form, block):
    monkeypatch.setattr("esscli.loaders.blocks.BLOCK", block)
    dataset = read(
        NETWORK,
        ids=write(MAPPINGS[form], "ids"),
        orthologs=write("OLD1 1\nabc2 2\nSHARED 3\nXYZ9 4\n1-Oct 5\n4932.YAL003W 6"),
        unmapped=(lost := write("", "lost.tsv")),
    )
    assert report(dataset, "ids").format == form
    assert dataset.orthologs.tolist() == [1, 2, 6]
    assert dataset.names.symbols == ["ABC1", "ABC2", "ABC3"]
    assert dataset.find("old1") == dataset.find("ABC1") == 0
    assert {"XYZ9", "1ABC", "100"}.isdisjoint(dataset.names.aliases[0])
    assert lost.read_text().splitlines()[1:] == [
        "orthologs\t1-Oct\ta date in place of a name",
        "orthologs\tSHARED\tambiguous name",
        "orthologs\tXYZ9\tnot in the network",
    ]


def test_a_proteins_own_row_outranks_its_synonyms(write):
    ids = write(MAPPINGS["sgd-features"], "ids")
    dataset = read(NETWORK, ids=ids, expression=write("OLD1 9 9\nABC1 1 2"))
    assert profiles(dataset) == {"YAL001W": [1, 2]}


def test_an_id_and_a_symbol_of_one_gene_merge(write):
    dataset = read(chain("YAL002W ABC1 YAL001W ABC3"), ids=write(MAPPINGS["sgd-features"]))
    assert pairs(dataset) == {"YAL001W YAL002W", "ABC3 YAL001W"}


def test_one_mapping_leads_to_another_in_either_order(write):
    files = [
        write("probe,symbol\n1_at,ABC2\n2_at,ABC1 /// ABC3", "a"),
        write(MAPPINGS["uniprot"], "b"),
    ]
    for ids in (files, files[::-1]):
        assert read(NETWORK, ids=ids, essential=write("1_at\n2_at")).essential.tolist() == [0, 1, 0]
    assert "none of its names" in refusal(NETWORK, ids=files[0])


def test_case_is_ignored_only_where_that_is_safe(write):
    dataset = read(chain("dl Dl b nan"), orthologs=write("dl 1\nDL 2\nb 3\nB 4\nNAN 5\nx 0"))
    assert known(dataset, dataset.orthologs) == {"dl": 1, "b": 3, "nan": 5}


def test_a_stable_id_stands_in_for_a_date(write):
    ids = write("symbol,entrez\nSEPT2,4735.0\nTP53,7157.0\nNA,1.0", "ids")
    labels = write("symbol,entrez\n2-Sep,4735\nTP53,7157\nMYC,4609\nJUN,3725")
    assert (
        read(chain("SEPT2 TP53 MYC JUN"), ids=ids, essential=labels).essential.tolist() == [1] * 4
    )


def test_uniprots_selected_columns(write):
    row = ["P04637", "P53_HUMAN", "7157", "NP_000537.3; NP_1.1", *[""] * 8, "9606", *[""] * 9]
    dataset = read(
        chain("P04637 Q00987"), ids=write("\t".join(row)), essential=write("NP_1", "list")
    )
    assert (dataset.essential.tolist(), dataset.names.aliases[0]) == ([1, 0], ("7157",))


def test_names_can_be_added_later(write):
    dataset = read(NETWORK, ids=write(MAPPINGS["sgd-features"]))
    names, _ = add_names(dataset.proteins, dataset.names, [write("symbol,uniprot\nABC3,P12345")])
    assert names.aliases[2] == ("P12345", "S000000002")
    assert names.descriptions[2] == "Does things"


def test_an_input_that_matches_nothing_is_an_error(write):
    message = refusal(NETWORK, essential=write("TP53"))
    assert "It has 'TP53'; the network has 'YAL001W'" in message
    assert "--ids" in message
