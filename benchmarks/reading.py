"""Time and memory of reading large networks, beside a bare pandas.read_csv of the columns used.

    python benchmarks/reading.py [--rows 5000000] [--repeats 7]

Each reading runs in a process of its own, and the time, a median, leaves out the imports. esscli
also checks and filters the rows, merges repeated pairs, sorts the network and hashes the file.
"""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np

PROTEINS = 20_000
READERS = ("esscli", "pandas")


class Layout(NamedTuple):
    """A generated file: `row` is filled with two proteins' numbers and a score out of 1000."""

    header: str
    row: str
    separator: str
    used: list[int]


def mitab_side(n: str) -> tuple[str, str, str]:
    return f"uniprotkb:P{{{n}:05d}}", f"intact:EBI-{{{n}}}", f"uniprotkb:G{{{n}}}(gene name)"


_MITAB = [
    *(cell for pair in zip(mitab_side("a"), mitab_side("b"), strict=True) for cell in pair),
    'psi-mi:"MI:0018"(two hybrid)\tSmith et al. (2020)\tpubmed:{s}',
    "taxid:9606(human)\ttaxid:9606(human)",
    'psi-mi:"MI:0915"(physical association)\tpsi-mi:"MI:0469"(IntAct)\tintact:EBI-{a}{b}',
    "intact-miscore:0.{s}",
]
_BIOGRID = (
    "{a}{b}\t{a}\t{b}\t1{a}\t1{b}\t-\t-\tG{a}\tG{b}\tX{a}|Y{a}\tX{b}|Y{b}\tTwo-hybrid\tphysical"
    "\tSmith A (2020)\t{s}\t9606\t9606\tHigh Throughput\t-\t-\t-\t-\t-\tBIOGRID"
)
LAYOUTS = {
    "table, two columns": Layout("gene1\tgene2\n", "G{a}\tG{b}", "\t", [0, 1]),
    "CSV with confidence": Layout("gene1,gene2,score\n", "G{a},G{b},0.{s}", ",", [0, 1, 2]),
    "STRING links": Layout(
        "protein1 protein2 combined_score\n",
        "9606.ENSP{a:011d} 9606.ENSP{b:011d} {s}",
        " ",
        [0, 1, 2],
    ),
    "SIF": Layout("", "G{a} pp G{b}", " ", [0, 1, 2]),
    "BioGRID TAB2": Layout("", _BIOGRID, "\t", [*range(1, 13), 15, 16]),
    "MITAB 2.5": Layout("", "\t".join(_MITAB), "\t", [*range(7), 9, 10, 11, 14]),
}


def generate(path: Path, layout: Layout, rows: int) -> None:
    rng = np.random.default_rng(0)
    with path.open("w") as file:
        file.write(layout.header)
        for start in range(0, rows, 100_000):
            size = (min(100_000, rows - start), 3)
            drawn = rng.integers([1, 1, 150], [PROTEINS + 1, PROTEINS + 1, 1000], size).tolist()
            file.writelines(layout.row.format(a=a, b=b, s=s) + "\n" for a, b, s in drawn)


def measure(reader: str, name: str, path: str) -> None:
    import pandas as pd

    from esscli.api.reading import read

    layout, start = LAYOUTS[name], time.perf_counter()
    if reader == "esscli":
        read(path)
    else:
        header = 0 if layout.header else None
        pd.read_csv(path, sep=layout.separator, usecols=layout.used, header=header)
    seconds = time.perf_counter() - start
    unit = 1 if sys.platform == "darwin" else 1024
    print(json.dumps([seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e6]))


def run(reader: str, name: str, path: Path) -> list[float]:
    command = [sys.executable, __file__, "--measure", reader, name, str(path)]
    return json.loads(subprocess.check_output(command))


def compare(name: str, path: Path, repeats: int) -> list[tuple[float, float]]:
    """The median seconds and the highest peak of esscli and of pandas, which take turns."""
    runs = np.array([[run(reader, name, path) for reader in READERS] for _ in range(repeats)])
    return list(zip(np.median(runs[..., 0], axis=0), runs[..., 1].max(axis=0), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=5_000_000)
    parser.add_argument("--repeats", type=int, default=7)
    parser.add_argument("--measure", nargs=3, help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.measure:
        measure(*given.measure)
        return
    print("| file | MB | esscli s | pandas s | ratio | esscli peak MB | pandas peak MB |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "network.txt"
        for name, layout in LAYOUTS.items():
            generate(path, layout, given.rows)
            ours, theirs = compare(name, path, given.repeats)
            print(
                f"| {name} | {path.stat().st_size / 1e6:,.0f} | {ours[0]:.2f} | "
                f"{theirs[0]:.2f} | {ours[0] / theirs[0]:.2f} | "
                f"{ours[1]:,.0f} | {theirs[1]:,.0f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
