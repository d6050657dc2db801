"""Damaged files either load with a sound account or are refused with a message."""

import gzip
import io
import os
import random
import re

import pytest

from esscli import EsscliError, read
from esscli.core.dataset import simple_edges
from esscli.loaders.source import Source
from tests.loaders import test_expression as expression
from tests.loaders import test_identifiers as identifiers
from tests.loaders import test_networks as networks
from tests.loaders import test_orthologs_and_labels as tables
from tests.loaders.conftest import chain
from tests.loaders.test_tables import CLEAN, SAVED

ROUNDS = int(os.environ.get("ESSCLI_FUZZ_ROUNDS", "60"))
GRAPHML = (
    '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">'
    '<key id="w" for="edge" attr.name="weight" attr.type="double"/><graph><node id="A"/>'
    '<edge source="A" target="B"><data key="w">1</data></edge></graph></graphml>'
)
SEEDS = {
    "ppi": [
        CLEAN, SAVED["zip"], SAVED["xlsx"], SAVED["aligned"], GRAPHML, "A pp B C\nD\n",
        networks.MITAB, networks.STRING, networks.biogrid(1, 2) * 2,
    ],
    "expression": [expression.SIX, "A 1,5 2 3\nB 1 2 3\n", expression.GEO.format('"A"\t1\t2\t3\n')],
    "platform": [expression.PLATFORM, "probe,gene\n1_at,A\n2_at,B\n"],
    "activity": ["gene,x,y\nA,1,0\nB,1,1\n", "1 A B\n2 B C\n"],
    "orthologs": ["A 1\nB 2\n", tables.ORTHOGROUPS, tables.sqltable("fly"), "1\t9\tA 1.0\tx 1.0\n"],
    "essential": ["A,1\nB,0\n", "gene\nA (1)\n", tables.OGEE, tables.DEG, tables.PHENOTYPES],
    "ids": list(identifiers.MAPPINGS.values()),
}  # fmt: skip
PIECES = [
    *(text.encode() for text in '\t\n\r ,;|"#!-.:()0９²é\u00a0\ufeff\x0b\x1c'),
    *(b"", b"\xff", b"\n\n", b"1e999", b"-1e300", b"NA", b"A", b"9" * 30, b"///", b"Total"),
]


def damaged(data, rng):
    for _ in range(rng.choice([1, 1, 2, 4])):
        parts = re.split(rng.choice([rb"(\n)", rb"([\t\n ,])", rb"(?s)(.)"]), data)
        at, how = rng.randrange(len(parts)), rng.randrange(5)
        if how < 3:
            parts[at] = rng.choice(PIECES) if how else rng.choice(parts)
        elif how == 3:
            parts = parts[:at] if rng.random() < 0.5 else parts[at:]
        else:
            piece = rng.choice(PIECES)
            parts = [piece if part and part == parts[at] else part for part in parts]
        data = b"".join(parts)
    return gzip.compress(data)[: rng.choice([None, -5])] if rng.random() < 0.05 else data


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("kind", SEEDS)
def test_only_messages_come_out(write, kind):
    rng, loaded = random.Random(kind), 0
    inputs = {"ppi": chain("A B C D YAL001W YAL002W")}
    if kind == "platform":
        series = expression.GEO.format(expression.PROBES).encode()
        inputs["expression"] = Source("series", lambda: io.BytesIO(series))
    for _ in range(ROUNDS):
        # Now and then, a file that was meant for another option.
        seed = rng.choice(SEEDS[kind if rng.random() < 0.85 else rng.choice(list(SEEDS))])
        data = damaged(seed.encode() if isinstance(seed, str) else seed, rng)
        try:
            dataset = read(**inputs | {kind: write(data)}, taxon=rng.choice([None, 4932, 9606]))
        except EsscliError:
            continue
        except Exception as error:
            error.add_note(f"{kind}: {data!r}")
            raise
        loaded += 1
        assert list(dataset.proteins) == sorted(set(dataset.proteins) - {""}), data
        assert (simple_edges(*dataset.edges.T) == dataset.edges).all(), data
        assert dataset.reports[0].kept == len(dataset.edges), data
        assert all(each.kept >= 0 for each in dataset.reports), data
    assert loaded > ROUNDS / 20
