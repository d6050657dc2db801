"""The providers' own files."""

import pytest

import esscli
from esscli.api.enrichment import top_in_complexes
from esscli.core.errors import InputError
from esscli.loaders.curated import read_annotations
from tests.curated.builders import members_of


def column(file, at):
    rows = [line.split("\t") for line in file.read_text().splitlines() if line[0] != "!"]
    return sorted({row[at] for row in rows})


def counts(found, report):
    return report.format, report.read, report.kept, len(found.groups), report.covered


def test_both_layouts_of_cyc2008_give_the_catalogue(data):
    files = data / "yeast/complexes_CYC.txt", data / "formats/complexes/CYC2008_complex.tab"
    read = [read_annotations(file, column(files[0], 0)) for file in files]
    assert [counts(*each) for each in read] == [("cyc2008", 1920, 1920, 408, 1627)] * 2
    assert sorted(members_of(read[0][0]).values()) == sorted(members_of(read[1][0]).values())


def test_the_slim_leaves_out_complexes_and_unknowns(real):
    dip = real("yeast-dip")
    slim = next(each for each in dip.annotations if each.source == "go-slim")
    report = next(each for each in dip.reports if each.format == "go-slim")
    assert counts(slim, report) == ("go-slim", 55514, 37362, 679, 4687)
    assert report.dropped["about a complex"] == 3372


def test_complex_portal_reaches_orfs_through_a_mapping(data, real):
    file, dip = data / "formats/complexes/ComplexPortal_559292.tsv", real("yeast-dip")
    with pytest.raises(InputError, match="--ids"):
        esscli.annotate(dip, file)
    joined = esscli.annotate(
        dip, file, ids=data / "formats/string/4932.protein.aliases.v12.0.txt.gz"
    )
    found = joined.annotations[-1]
    assert members_of(found)["CPX-21"] == ["YAR007C", "YJL173C", "YNL312W"]
    assert counts(found, joined.reports[-1]) == ("complex-portal", 2981, 2778, 616, 1786)


def test_corum_and_the_hallmarks_on_the_human_network(data, real):
    proteins = real("menche").proteins
    corum = read_annotations(data / "formats/complexes/CORUM_humanComplexes.txt", proteins)
    sets = read_annotations(data / "formats/gmt/h.all.v7.0.symbols.gmt", proteins)
    assert counts(*corum) == ("corum", 2166, 2134, 297, 920)
    assert members_of(corum[0])["1"] == ["BCL6", "HDAC4"]
    assert counts(*sets) == ("gmt", 7322, 6712, 50, 3937)


def test_flybase_with_its_negations(data):
    file = data / "formats/go/gene_association.fb.gaf"
    by_id, by_symbol = (read_annotations(file, column(file, at)) for at in (1, 2))
    assert counts(*by_id) == counts(*by_symbol) == ("gaf", 375, 252, 133, 61)
    assert by_id[1].dropped == {"negated by NOT": 41, "says that nothing is known": 82}


def test_goa_finds_orfs_among_its_synonyms_and_takes_an_ontology(data, real):
    obo, proteins = data / "formats/go/goslim_yeast.obo", real("yeast-dip").proteins
    found, report = read_annotations(data / "formats/go/goa_yeast.gaf", proteins, obo=obo)
    assert counts(found, report) == ("gaf", 587, 92, 70, 13)
    assert len(found.hierarchy) == 25
    with pytest.raises(InputError, match="this is an ontology"):
        read_annotations(obo, proteins)


def test_poems_top_is_the_proteasome_and_falls_into_fewer_complexes(real):
    dip = real("yeast-dip")
    best = esscli.enrich(dip, "poem").iloc[0]
    assert (best["name"], best["overlap"], best["group_size"]) == ("19/22S regulator", 18, 22)
    table = top_in_complexes(dip, ["poem", "nc"])
    assert table[["essential", "in_complexes", "complexes"]].to_numpy().tolist() == [
        [144, 143, 56],
        [126, 132, 84],
    ]
