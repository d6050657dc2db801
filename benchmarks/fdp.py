"""FDP beside the same equations in dense NumPy.

    python benchmarks/fdp.py DATA [--networks small dip menche string] [--skip-dense]

DATA is the folder of real data. `small` and `string` are synthetic; `string` has 20,000 proteins
and 2 million interactions. Dense NumPy runs on `small` and `dip` only, and takes minutes on `dip`.

Each row has a process of its own, with every core on offer. Times are wall-clock, from a data set
in memory to its scores. The first call also imports Numba and loads the compiled code. Memory is
the whole process's peak.
"""

import argparse
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace
from multiprocessing import get_context
from pathlib import Path

import numpy as np
from networks import read_real

import esscli
from esscli.analysis.activity import activity_from_expression
from esscli.core.dataset import Dataset, Floats
from esscli.loaders.synthetic import generate

sys.path.append(str(Path(__file__).resolve().parents[1]))
from tests.analysis.literal_fdp import literal_fdp

DENSE = "dense NumPy fdp"
ROWS = {
    "small": (DENSE, "fdp", "fdp-released"),
    "dip": (DENSE, "fdp", "fdp-released"),
    "menche": ("fdp", "fdp-released"),
    "string": ("fdp",),
}
SYNTHETIC = {"small": (400, 2_400, 50), "string": (20_000, 2_000_000, 5_000)}
REPEAT_FOR = 10.0
MOST_RUNS = 4


@dataclass
class Measurement:
    times: list[float]
    peak: float
    scores: Floats


def read(data: Path, network: str) -> Dataset:
    if network in SYNTHETIC:
        proteins, interactions, hub_degree = SYNTHETIC[network]
        made = generate(proteins=proteins, interactions=interactions, hub_degree=hub_degree)
        activity = activity_from_expression(made.expression, made.edges, 12, "ar")
        return replace(made, activity=activity)
    return read_real(data, "yeast-dip" if network == "dip" else network)


def measure(data: Path, network: str, program: str) -> Measurement:
    dataset = read(data, network)
    times: list[float] = []
    while sum(times) < REPEAT_FOR and len(times) < MOST_RUNS:
        start = time.perf_counter()
        scores = (
            literal_fdp(dataset)[1] if program == DENSE else esscli.rank(dataset, program).score
        )
        times.append(time.perf_counter() - start)
    unit = 1 if sys.platform == "darwin" else 1024
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
    return Measurement(times, peak, scores[~np.isnan(scores)])


def cells(found: Measurement, dense: Measurement | None) -> list[str]:
    best, first = min(found.times), found.times[0]
    own = [f"{len(found.scores):,}", f"{best:.3g}", f"{first:.3g}", f"{found.peak / 1e9:.2f}"]
    if dense is None:
        return [*own, "", "", ""]
    slow, difference = min(dense.times), np.abs(found.scores - dense.scores).max()
    return [*own, f"{slow / best:,.0f}", f"{slow / first:,.0f}", f"{difference:.0e}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder that holds yeast/ and human/")
    parser.add_argument("--networks", nargs="+", choices=ROWS, default=["dip", "menche"])
    parser.add_argument("--skip-dense", action="store_true", help="leave out dense NumPy")
    given = parser.parse_args()
    print(
        "| network | program | proteins scored | time, s | first call, s | peak memory, GB "
        "| times faster | on the first call | largest difference |"
    )
    print("|---|---|--:|--:|--:|--:|--:|--:|--:|")
    for network in given.networks:
        found: dict[str, Measurement] = {}
        for program in ROWS[network]:
            if program == DENSE and given.skip_dense:
                continue
            with ProcessPoolExecutor(1, get_context("spawn")) as process:
                found[program] = process.submit(measure, given.data, network, program).result()
            row = cells(found[program], found.get(DENSE) if program == "fdp" else None)
            print(f"| {' | '.join([network, program, *row])} |", flush=True)


if __name__ == "__main__":
    main()
