"""The providers' own files load with these counts, or are refused with the cause."""

import csv
import gzip
from collections import Counter

import numpy as np
import pytest

from esscli import rank, read
from tests.loaders.conftest import chain, known, refusal, report

PHYSICAL = "string/4932.protein.physical.links.v12.0.txt.gz"
OGEE = "essential/ogee_v3_gene_essentiality.txt.gz"
EVERY_KIND = {"interactions": "all"}

# Rows read, interactions kept, proteins.
NETWORKS = [
    ("biogrid/BIOGRID-ORGANISM-Cavia_porcellus-3.4.128.tab2.txt.gz", {}, (6, 2, 4)),
    ("biogrid/mixed_species.tab3.txt", {"taxon": 9606}, (50, 16, 32)),
    ("mitab/dip_Hsapi20170205.txt", {}, (499, 299, 301)),
    ("mitab/intact_mitab25_old.txt", {"taxon": 7227}, (199, 58, 114)),
    ("mitab/intact_mitab27_noheader.txt", {}, (15, 3, 4)),
    ("mitab/mitab28.txt", {}, (4, 1, 2)),
    ("mitab/negative_mitab27.txt", {}, (4, 1, 2)),
    ("sif/galFiltered.sif", {}, (362, 251, 274)),
    ("sif/multiWordProteins.sif", {}, (31, 29, 28)),
    ("sif/orphanFirst.sif", EVERY_KIND, (3, 1, 2)),
    ("sif/typical.sif", EVERY_KIND, (27, 26, 31)),
    ("string/10090.protein.links.detailed.txt", {}, (14, 2, 3)),
    ("string/4932.protein.physical.links.detailed.v12.0.txt.gz", {}, (352_606, 43_030, 3384)),
    (PHYSICAL, {}, (352_606, 43_030, 3384)),
    (PHYSICAL, {"min_score": 400}, (352_606, 70_201, 4825)),
    ("string/9606.protein.links.full.v11.5.txt.gz", {"min_score": 150}, (9, 8, 9)),
]
# Rows read, and the network's essential and non-essential proteins.
LABELS = [
    ("essential/CEGv2.txt", "human", {}, (684, 641, 12_653)),
    ("essential/CRISPRInferredCommonEssentials.csv", "human", {}, (1526, 1418, 11_876)),
    ("essential/depmap2019_common_essentials.csv", "human", {}, (212, 207, 13_087)),
    ("essential/deg_sc_rows.dat", "yeast", {}, (300, 277, 4816)),
    ("essential/degannotation-e.dat", "yeast", {"taxon": 4932}, (8393, 1034, 4059)),
    (OGEE, "yeast", {"screen": 116}, (255_162, 921, 3689)),
    ("essential/sgd_phenotype_data_2016.csv", "yeast", {}, (439, 39, 24)),
]
REFUSED = [
    ("ppi", "biogrid/mixed_species.tab3.txt", "several organisms. Choose one with --taxon"),
    ("ppi", "mitab/intact_mitab25_old.txt", "7227 (Drosophila melanogaster): 58, 4932"),
    ("ppi", "mitab/irefindex_4932.mitab.txt", "219: a complex as a node"),
    ("ppi", "sif/typical.sif", "27: with DNA, RNA or a small molecule). To keep"),
    ("ppi", "string/9606.protein.links.full.v11.5.txt.gz", "lower --min-score"),
    ("expression", "geo/GSE25180_series_matrix.txt", "has an empty table"),
    ("expression", "geo/GSE3431_series_matrix.txt", "GPL90's table with --platform"),
    ("orthologs", "orthofinder/Orthogroups.GeneCount.tsv", "names no genes"),
    ("orthologs", "orthofinder/legacy_Orthogroups.GeneCount.csv", "names no genes"),
    ("essential", "essential/degannotation-e.dat", "10 data sets. Choose one with --screen"),
    ("essential", "essential/degannotation-ne.dat", "a list of non-essential genes"),
    ("essential", "essential/depmap2019_nonessentials.csv", "a list of non-essential genes"),
    ("essential", OGEE, "124 data sets. Choose one with --screen"),
]


@pytest.fixture
def samples(data):
    return data / "formats"


@pytest.fixture
def organisms(data):
    return {
        "yeast": {"ppi": data / "yeast/DIP20101010.txt", "ids": data / "yeast/SGD_features.tab"},
        "human": {"ppi": data / "human/ppi_menche2015.tsv", "ids": data / "human/genes.tsv"},
    }


def rows_of(path):
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt") as lines:
        return [line.rstrip("\n").split("\t") for line in lines]


@pytest.mark.parametrize(("file", "options", "counts"), NETWORKS)
def test_networks(samples, file, options, counts):
    dataset = read(samples / file, **options)
    account = report(dataset, "ppi")
    assert (account.read, len(dataset.edges), len(dataset.proteins)) == counts
    assert account.read == account.kept + sum(account.dropped.values())


@pytest.mark.parametrize(("file", "organism", "options", "counts"), LABELS)
def test_labels(samples, organisms, file, organism, options, counts):
    dataset = read(**organisms[organism], essential=samples / file, **options)
    calls = Counter(dataset.essential.tolist())
    assert (report(dataset, "essential").read, calls[1], calls[0]) == counts


@pytest.mark.parametrize(("kind", "file", "cause"), REFUSED)
def test_refusals(samples, kind, file, cause):
    assert cause in refusal(**{"ppi": chain("YFL039C YHR165C YLR106C")} | {kind: samples / file})


def test_sgds_pcl_loses_its_weights(samples, organisms):
    dataset = read(organisms["yeast"]["ppi"], expression=samples / "geo/GSE3431_setA_family.pcl")
    assert (report(dataset, "expression").kept, len(dataset.expression.samples)) == (258, 36)
    assert dataset.expression.scale == "log2"


def test_a_geo_annotation_file_names_the_probes(samples, write):
    table = "ID_REF\tx\ty\tz\n200000_s_at\t1\t2\t3\n200002_at\t4\t5\t6\n"
    dataset = read(
        chain("PRPF8 RPL35 ACTB"), expression=write(table), platform=samples / "geo/GPL97.annot"
    )
    assert known(dataset, dataset.expression.values[:, 2]) == {"PRPF8": 3, "RPL35": 6}


def test_inparanoid_counts_seed_orthologs_only(samples, organisms):
    file = samples / "inparanoid/sqltable.C.elegans-H.sapiens"
    seeds = {row[4]: float(row[3] == "1.000") for row in rows_of(file) if row[2] == "H.sapiens"}
    dataset = read(chain(seeds), orthologs=file)
    assert known(dataset, dataset.orthologs) == seeds
    dataset = read(**organisms["human"], orthologs=samples / "inparanoid/table.Hs-Sc")
    assert (report(dataset, "orthologs").read, dataset.orthologs.sum()) == (299, 281)


@pytest.mark.parametrize(
    "file", ["Orthogroups.tsv", "Orthogroups_UnassignedGenes.tsv", "legacy_Orthogroups.csv"]
)
def test_orthofinder_counts_the_other_species(samples, file):
    with (samples / "orthofinder" / file).open() as lines:
        groups = [row[1:] for row in csv.reader(lines, delimiter="\t")][1:]
    expected = {
        gene: sum(map(bool, group)) - 1
        for group in groups
        if group[1]
        for gene in group[1].split(", ")
    }
    dataset = read(chain(expected), orthologs=samples / "orthofinder" / file)
    assert known(dataset, dataset.orthologs) == expected


@pytest.mark.parametrize(
    ("file", "protein", "symbol"),
    [
        ("string/4932.protein.aliases.v12.0.txt.gz", "YFL039C", "ACT1"),
        ("string/4932.protein.info.v12.0.txt.gz", "YFL039C", "ACT1"),
        ("string/7227.protein.info.v11.0.txt", "FBpp0070002", "Or19b"),
        ("uniprot/HUMAN_9606_idmapping.dat.gz", "P31946", "YWHAB"),
        ("uniprot/idmapping_2025_06_24.tsv", "b0002", "thrA"),
    ],
)
def test_mappings_join_a_symbol_to_its_protein(samples, write, file, protein, symbol):
    dataset = read(chain([protein, "other"]), ids=samples / file, essential=write(symbol))
    assert known(dataset, dataset.essential) == {protein: 1, "other": 0}
    assert dataset.names.symbols[dataset.find(protein)] == symbol


def test_three_providers_join_and_poem_ranks_them(samples):
    dataset = read(
        samples / PHYSICAL,
        expression=samples / "geo/GSE3431_series_matrix.txt",
        platform=samples / "geo/yg_s98_probe_to_orf.tsv",
        essential=samples / OGEE,
        ids=samples / "string/4932.protein.aliases.v12.0.txt.gz",
        period=12,
    )
    assert [each.covered for each in dataset.reports] == [3384, 3384, 2978, 2978, 3062]
    top = rank(dataset, "poem").rank <= 200
    assert np.nanmean(dataset.essential[top]) > np.nanmean(dataset.essential)
