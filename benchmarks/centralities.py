"""BC, CC, SC and IC beside igraph, NetworKit, rustworkx and dense LAPACK.

    python benchmarks/centralities.py DATA [--networks dip menche] [--methods bc cc sc ic]

DATA is the folder of real data. Needs the `benchmarks` extra. Times are wall-clock, with every
core on offer. A peer's graph or matrix is built before its clock starts; esscli's is not. Most of
a full run is LAPACK's eigendecomposition of the human network.
"""

import argparse
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import igraph
import networkit
import numpy as np
import rustworkx
from networks import HUMAN
from scipy import linalg, sparse
from scipy.sparse import csgraph
from scipy.sparse.linalg import expm_multiply

import esscli
from esscli.analysis.network import Network
from esscli.core.dataset import Dataset, Floats

NETWORKS = {"dip": "yeast/DIP20101010.txt", "menche": f"human/{HUMAN['menche']}"}
METHODS = ("bc", "cc", "sc", "ic")
TOLERANCE = 1e-6
REPEAT_FOR = 2.0

Job = Callable[[], Floats]


def best_time(job: Job) -> tuple[float, Floats]:
    """The shortest of as many runs as start within `REPEAT_FOR` seconds, and the result."""
    times: list[float] = []
    while sum(times) < REPEAT_FOR:
        start = time.perf_counter()
        result = job()
        times.append(time.perf_counter() - start)
    return min(times), result


def first_call(dataset: Dataset, method: str) -> float:
    """In a new process, this includes importing the method and loading its compiled code."""
    start = time.perf_counter()
    esscli.rank(dataset, method)
    return time.perf_counter() - start


def by_eigh(dense: Floats) -> Floats:
    values, vectors = linalg.eigh(dense, driver="evd", check_finite=False)
    return values[-1] + np.log(vectors**2 @ np.exp(values - values[-1]))


def by_cholesky(laplacian: Floats, members: np.ndarray, size: int) -> Floats:
    """The cheapest dense way: the diagonal of the inverse, from the factor's inverse alone."""
    factor, _ = linalg.lapack.dpotrf((laplacian + 1).T, overwrite_a=True)
    root, _ = linalg.lapack.dtrtri(factor, overwrite_c=True)
    diagonal = np.einsum("ij,ij->i", root, root)
    score = np.full(size, np.nan)
    score[members] = 1 / (len(members) * diagonal + diagonal.sum() - 2 / len(members))
    return score


def peers(method: str, network: Network) -> dict[str, Job]:
    """Each peer's computation, on esscli's scale."""
    size, adjacency = network.size, network.adjacency
    label = csgraph.connected_components(adjacency)[1]
    sizes = np.bincount(label)
    if method == "sc":
        dense = adjacency.toarray()
        return {"LAPACK eigh": lambda: by_eigh(dense)}
    if method == "ic":
        members = np.flatnonzero(label == sizes.argmax())
        laplacian = csgraph.laplacian(adjacency[members][:, members]).toarray()
        return {"LAPACK Cholesky": lambda: by_cholesky(laplacian, members, size)}

    pairs = list(map(tuple, network.edges.tolist()))
    ig, nk, rx = igraph.Graph(size, pairs), networkit.Graph(size), rustworkx.PyGraph()
    nk.addEdges((network.u, network.v))
    rx.add_nodes_from(range(size))
    rx.add_edges_from_no_data(pairs)
    kit = networkit.centrality
    if method == "bc":
        return {
            "igraph": lambda: np.array(ig.betweenness()) * 2 / ((size - 1) * (size - 2)),
            "NetworKit": lambda: np.array(kit.Betweenness(nk, normalized=True).run().scores()),
            "rustworkx": lambda: np.array([*rustworkx.betweenness_centrality(rx).values()]),
        }
    variant = kit.ClosenessVariant.GENERALIZED
    return {
        "igraph": lambda: np.nan_to_num(ig.closeness()) * (sizes[label] - 1) / (size - 1),
        "NetworKit": lambda: np.array(kit.Closeness(nk, True, variant).run().scores()),
        "rustworkx": lambda: np.array([*rustworkx.closeness_centrality(rx).values()]),
    }


def subgraph_error(ours: Floats, theirs: Floats, adjacency: sparse.csr_array) -> float:
    """The largest relative error in exp(A)ᵢᵢ.

    Where the top eigenvalue is large, eigh's rounding swamps the smallest values. So wherever it
    disagrees with esscli, SciPy's `expm_multiply` decides.
    """
    reference = theirs.copy()
    for protein in np.flatnonzero(~(np.abs(ours - theirs) <= TOLERANCE)):
        start = np.zeros(len(ours))
        start[protein] = 1
        reference[protein] = 2 * np.log(np.linalg.norm(expm_multiply(adjacency / 2, start)))
    return float(np.abs(np.expm1(ours - reference)).max())


def relative_error(ours: Floats, theirs: Floats) -> float:
    ours, theirs = np.nan_to_num(ours, nan=-1), np.nan_to_num(theirs, nan=-1)
    return float((np.abs(ours - theirs) / np.where(theirs == 0, 1, np.abs(theirs))).max())


def row(dataset: Dataset, method: str) -> list[str]:
    warm, ours = best_time(lambda: esscli.rank(dataset, method).score)
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        cold = process.submit(first_call, dataset, method).result()
    network = Network(len(dataset.proteins), dataset.edges)
    results = {name: best_time(job) for name, job in peers(method, network).items()}
    fastest, theirs = min(results.values(), key=lambda result: result[0])
    if method == "sc":
        error = subgraph_error(ours, theirs, network.adjacency)
    else:
        error = relative_error(ours, theirs)
    return [
        dataset.name,
        method,
        f"{warm:.3g}",
        f"{cold:.3g}",
        ", ".join(f"{name} {seconds:.3g}" for name, (seconds, _) in results.items()),
        f"{fastest / warm:,.1f}",
        f"{fastest / cold:,.1f}",
        f"{error:.0e}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder that holds yeast/ and human/")
    parser.add_argument("--networks", nargs="+", choices=NETWORKS, default=NETWORKS)
    parser.add_argument("--methods", nargs="+", choices=METHODS, default=METHODS)
    given = parser.parse_args()
    print(
        "| network | method | esscli, s | first call, s | peers, s "
        "| times faster | on the first call | largest relative error |"
    )
    print("|---|---|--:|--:|---|--:|--:|--:|")
    for name in given.networks:
        dataset = esscli.read(name=name, ppi=given.data / NETWORKS[name])
        for method in given.methods:
            print(f"| {' | '.join(row(dataset, method))} |", flush=True)


if __name__ == "__main__":
    main()
