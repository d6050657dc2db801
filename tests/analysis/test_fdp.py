"""Both forms of FDP on small networks."""

import multiprocessing
import weakref
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import esscli
from esscli.analysis.fusion import engine
from esscli.analysis.fusion.views import View, nearest_pair, nearest_view
from esscli.analysis.methods import fdp, fdp_released
from esscli.analysis.network import Network
from esscli.analysis.running import run
from esscli.analysis.workspace import Workspace
from esscli.core.dataset import Activity, Dataset, simple_edges
from esscli.core.errors import InputError, LimitError
from tests.analysis.literal_fdp import literal_fdp
from tests.builders import datasets, random_dataset

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
both = pytest.mark.parametrize("method", ["fdp", "fdp-released"])

settings = st.fixed_dictionaries(
    {
        "lambda_": st.floats(0, 1),
        "neighbours": st.sampled_from([1, 2, 3, 5, 20, 1000]),
        "mu": st.sampled_from([0.01, 0.3, 0.5, 2, 100]),
        "alpha": st.sampled_from([0, 0.5, 0.9, 0.99]),
        "rounds": st.sampled_from([1, 2, 3, 20]),
    }
)


def edges(pairs):
    ends = [[ord(end) - ord("A") for end in pair] for pair in pairs.split()]
    return simple_edges([u for u, _ in ends], [v for _, v in ends])


def course(counts, *times):
    """Proteins A, B, C and so on, with their ortholog counts and each time's interactions."""
    flags = np.ones((len(counts), len(times)), dtype=bool)
    activity = Activity(times, flags, tuple(map(edges, times)))
    proteins = tuple("ABCDEFGH"[: len(counts)])
    return Dataset("toy", proteins, edges(""), activity=activity, orthologs=np.array(counts, float))


def links(ranking):
    found = ranking.links
    return {
        ranking.proteins[source] + ranking.proteins[target]: weight
        for source, target, weight in zip(found.source, found.target, found.weight, strict=True)
    }


def assert_literal(dataset, method, **parameters):
    proteins, score, walk, entropy, strongest = literal_fdp(
        dataset, released=method == "fdp-released", **parameters
    )
    ranking = esscli.rank(dataset, method, **parameters)
    assert_array_equal(np.flatnonzero(~np.isnan(ranking.score)), proteins)
    assert_allclose(ranking.score[proteins], score, rtol=0, atol=1e-8)
    assert_allclose(ranking.parts["walk"][proteins], walk, rtol=0, atol=1e-11)
    assert_allclose(ranking.parts["entropy"][proteins], entropy, rtol=0, atol=1e-8)

    found = ranking.links
    rows, columns = np.searchsorted(proteins, [found.source, found.target])
    assert_allclose(found.weight, strongest[rows, columns], rtol=1e-10, atol=1e-100)
    expected = np.sort(strongest, axis=1)[:, ::-1][:, :20]
    assert_allclose(found.weight[found.weight > 1e-100], expected[expected > 1e-100], rtol=1e-10)


def test_the_papers_weights():
    # The mean ECC is 1 at A and B and 2/3 at C, so epsilon is 1 for AB, and 8/9 for AC and BC.
    view = fdp.view(Network(4, edges("AB AC BC CD")), mu=0.5)
    assert_allclose(view.weights, np.exp([2, 2.25, 2.25, 0]))
    assert view.background == 0


def test_the_programs_weights():
    # A distance of 1/2 has deviation 1/12, and lies six deviations out.
    view = fdp_released.view(Network(4, edges("AB AC BC CD")), mu=0.5)
    assert view.pairs.tolist() == edges("AB AC BC").tolist()
    assert_allclose(view.weights, [12 * np.exp(-18) / np.sqrt(2 * np.pi)] * 3)
    assert view.background == pytest.approx(1.2 * 2**52 / np.sqrt(2 * np.pi))


def test_one_time_point_by_hand():
    # A = (1 + B)/2, B = (A + C)/4 and C = B/2. D is never active, so its count sets no scale.
    ranking = esscli.rank(course([4, np.nan, 0, 9], "", "AB BC", ""), "fdp")
    assert_allclose(ranking.parts["walk"], [7 / 12, 1 / 6, 1 / 12, np.nan])
    assert_allclose(ranking.parts["entropy"], [0, 1, 0, np.nan])
    assert_allclose(ranking.score, [7 / 15, 1 / 3, 1 / 15, np.nan])
    assert links(ranking) == pytest.approx(dict.fromkeys(["AB", "BA", "BC", "CB"], 3 / 8))


def test_a_round_of_fusion_by_hand():
    # The views share no interaction, so all that is left is that B and C have one neighbour.
    ranking = esscli.rank(course([2, 2, 0, 1], "AB AC", "AD"), "fdp", rounds=1)
    assert links(ranking) == pytest.approx({"BC": 0.5, "CB": 0.5})
    assert_allclose(ranking.score, 0.8 * np.array([1 / 2, 2 / 3, 1 / 3, 1 / 4]))


def test_a_fusion_that_keeps_no_link_leaves_the_prior():
    ranking = esscli.rank(course([4, 2, 1], "AB", "BC"), "fdp")
    assert links(ranking) == {}
    assert_allclose(ranking.score, [0.4, 0.2, 0.1])


def test_equally_strong_links_are_chosen_by_identifier():
    ranking = esscli.rank(course([1] * 5, "CA CB CD CE"), "fdp", neighbours=2)
    assert list(links(ranking)) == ["AC", "BC", "CA", "CB", "DC", "EC"]


def test_the_nearest_views_are_fused_first_and_ties_go_to_the_earliest():
    def views(*times):
        return [View(4, edges(pairs), np.ones(len(edges(pairs)))) for pairs in times]

    assert nearest_pair(views("AB", "AC CD", "BC", "CD", "BC BD")) == (1, 3)
    entries = [np.array([0.1]), np.array([0.3]), np.array([0.1 + 0.2 + 1e-15])]
    assert nearest_view(views("AB", "AC", "AD"), entries) == 1


@both
@given(datasets, settings)
def test_it_agrees_with_the_literal_version(method, dataset, parameters):
    assert_literal(dataset, method, **parameters)


@both
@pytest.mark.parametrize("size", [31, 32, 33, 64, 130])
def test_it_agrees_on_either_side_of_a_panels_width(method, size):
    dataset = random_dataset(size, size, density=8 / size, times=5)
    always = replace(dataset.activity, subnetworks=(*dataset.activity.subnetworks, dataset.edges))
    assert_literal(replace(dataset, activity=always), method)


def test_the_slowest_walk_settles_on_a_long_ring():
    dataset = random_dataset(0, size=400)
    ring = simple_edges(np.arange(400), np.roll(np.arange(400), 1))
    activity = replace(dataset.activity, subnetworks=(ring,))
    assert_literal(replace(dataset, activity=activity), "fdp", alpha=0.99)


@both
def test_the_number_of_threads_changes_no_bit(method, monkeypatch):
    dataset, found = random_dataset(0, size=700, density=0.02, times=3), []
    for threads in (1, 3):
        monkeypatch.setattr(engine, "cores", lambda threads=threads: threads)
        found.append(esscli.rank(dataset, method, rounds=3))
    assert_array_equal(found[0].score, found[1].score)
    assert links(found[0]) == links(found[1])


def score_of(seed):
    return esscli.rank(random_dataset(seed, size=300, density=0.03), "fdp", rounds=2).score


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_it_runs_in_threads_and_in_forked_processes():
    expected = [score_of(0), score_of(1)]
    with ThreadPoolExecutor(2) as threads:
        assert_array_equal(list(threads.map(score_of, [0, 1])), expected)
    with multiprocessing.get_context("fork").Pool(1) as process:
        assert_array_equal(process.map_async(score_of, [0, 1]).get(120), expected)


@pytest.mark.parametrize("method", [fdp.METHOD, fdp_released.METHOD], ids=lambda one: one.name)
def test_lambda_and_alpha_need_no_new_fusion_and_no_dense_matrix(method, monkeypatch):
    made, original = [], engine.Similarity

    def watched(*arguments):
        matrix = original(*arguments)
        made.append(weakref.ref(matrix))
        return matrix

    monkeypatch.setattr(engine, "Similarity", watched)
    dataset, changed = random_dataset(0), {"lambda": 0.3, "alpha": 0.9}
    work = Workspace(dataset)
    run(method, dataset, work=work)
    first = len(made)
    assert first and not any(matrix() for matrix in made)
    again = run(method, dataset, changed, work)
    assert len(made) == first
    assert_array_equal(again.score, run(method, dataset, changed).score)


@both
def test_it_needs_an_active_interaction_and_a_conserved_active_protein(method):
    with pytest.raises(InputError, match="No interaction is active at any time point"):
        esscli.rank(course([1, 1], "", ""), method)
    with pytest.raises(InputError, match="ortholog count above 0"):
        esscli.rank(course([0, np.nan, 5], "AB"), method)


@pytest.mark.parametrize(
    ("name", "value"), [("lambda", 1.1), ("neighbours", 0), ("mu", 0), ("alpha", 1), ("rounds", 0)]
)
def test_meaningless_parameters_are_refused(name, value):
    with pytest.raises(InputError, match=f"Parameter {name} must be"):
        esscli.rank(course([1, 1], "AB"), "fdp", **{name: value})


@pytest.mark.parametrize(("method", "needed"), [("fdp", 120.3), ("fdp-released", 240.3)])
def test_a_job_that_cannot_fit_is_refused_with_its_estimate(method, needed, monkeypatch):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=16e9))
    size, halves = 100_000, tuple(np.arange(100_000).reshape(2, -1, 2))
    dataset = Dataset(
        "huge",
        tuple(f"P{at:06d}" for at in range(size)),
        edges(""),
        activity=Activity(("early", "late"), np.ones((size, 2), dtype=bool), halves),
        orthologs=np.ones(size),
    )
    with pytest.raises(LimitError, match=f"100,000 active proteins needs about {needed} GB"):
        esscli.rank(dataset, method)
