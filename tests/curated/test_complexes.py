from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from esscli.analysis.complexes import (
    best_matches,
    group_similar,
    known_complexes,
    module_memberships,
)
from esscli.core.ranking import Modules
from tests.builders import from_pairs
from tests.curated.builders import annotation

PATH = from_pairs("AB BC CD DE EF FG")


def jaccard(first, second):
    return len(first & second) / len(first | second)


def random_sets(seed, count, proteins=12):
    held = np.random.default_rng(seed).random((proteins, count)) < 0.5
    held[0] = True
    return sparse.csr_array(held.astype(float)), [set(np.flatnonzero(column)) for column in held.T]


@given(st.integers(0, 2**32), st.sampled_from([0, 1, 9, 600]), st.sampled_from([0.5, 0.8, 1.0]))
def test_groups_are_those_of_the_literal_greedy_rule(seed, count, threshold):
    matrix, sets = random_sets(seed, count)
    founders, expected = [], {}
    for at in sorted(range(count), key=lambda at: -len(sets[at])):
        expected[at] = next((f for f in founders if jaccard(sets[f], sets[at]) >= threshold), at)
        founders += [at] * (expected[at] == at)
    assert dict(enumerate(group_similar(matrix, threshold))) == expected


def test_modules_meet_the_complex_with_the_best_index_not_the_largest_overlap():
    known = annotation({"big": "ABCDEF", "small": "AB", "twin": "AB"})
    modules = Modules(np.array([0, 0, 0, 3, 3, 6]), np.array([0, 1, 2, 3, 4, 6]), np.zeros(6))
    found = module_memberships(modules, PATH.proteins)
    matches = best_matches(found.matrix, known_complexes(replace(PATH, annotations=(known,))))
    assert found.groups.to_dict("list") == {"id": ["A", "D", "G"], "size": [3, 2, 1]}
    assert matches["complex"].fillna("none").tolist() == ["small", "big", "none"]
    assert matches["shared"].tolist() == [2, 2, 0]
    assert matches["jaccard"].tolist() == pytest.approx([2 / 3, 1 / 3, 0])


def test_no_modules_have_no_matches():
    known = known_complexes(replace(PATH, annotations=(annotation({"x": "AB"}),)))
    none = Modules(*[np.zeros(0, dtype=np.int64)] * 3)
    assert best_matches(module_memberships(none, PATH.proteins).matrix, known).empty


def test_only_complexes_that_reach_the_network_are_known():
    others = annotation({"x": "AB"}, kind="GeneSet"), annotation({"y": "YZ"}, source="far")
    assert known_complexes(replace(PATH, annotations=others)) is None
