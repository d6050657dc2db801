"""Wall time and peak memory of every command, and of its Python call, on a server of its own.

    python benchmarks/commands.py DATA [--networks synthetic dip human tenth string] [--only ...]

DATA is the folder of real data. `string` is generated: 20,000 proteins, 2 million interactions,
hubs of degree 5,000 and 12 time points. `tenth` has its proteins and a tenth of its interactions.

The server has 8 GB of heap, and is warmed up by one pass over the synthetic example. Each cell
is one run in a fresh process. A command's time is the whole process's. A call's time starts once
`esscli.connect()` has returned, and includes whatever the call imports. Memory is the client's.
"""

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
from networks import human_files

from esscli.loaders.synthetic import generate

GENERATED = {"tenth": (200_000, 500), "string": (2_000_000, 5_000)}
NETWORKS = ("synthetic", "dip", "human", *GENERATED)
PROTEIN = {"dip": "RPN11", "human": "PSMD14"}
PRELUDE = "import time, esscli\ngraph = esscli.connect()\nstart = time.perf_counter()\n"
EPILOGUE = "\nprint(time.perf_counter() - start)"


@dataclass(frozen=True)
class Step:
    """A command and its call. Both may name `{inputs}`, `{changed}` and `{protein}`."""

    title: str
    command: str
    call: str
    only: tuple[str, ...] = NETWORKS


FROM_FILES = ("human", *GENERATED)
SMALL = ("synthetic", "dip", "human")
STEPS = [
    Step("load", "load bench {inputs}", "graph.load('bench', {inputs})"),
    Step(
        "reload, 1% changed", "load bench {changed}", "graph.load('bench', {changed})", FROM_FILES
    ),
    *(
        Step(f"rank {method}", f"rank -m {method}", f"graph.rank('{method}')")
        for method in ("poem", "consensus", "fdp")
    ),
    Step("rank learned", "rank -m learned", "graph.rank('learned')", SMALL),
    Step(
        "rank all", "rank -m all --no-write", "graph.rank_many(write=False)", ("synthetic", "dip")
    ),
    Step(
        "rank poem, from files",
        "rank -m poem {inputs}",
        "esscli.rank(esscli.read({inputs}), 'poem')",
    ),
    Step("evaluate", "evaluate", "esscli.evaluate(*graph.snapshot(None, ['essential'])).summary"),
    Step(
        "sweep act",
        "sweep -m poem -p act=0:0.5:0.1",
        "esscli.sweep(graph.dataset(), 'poem', act=[0, .1, .2, .3, .4, .5])",
    ),
    Step(
        "report", "report -o report.html", "esscli.write_report(*graph.snapshot(), 'report.html')"
    ),
    Step("reproduce", "reproduce", "esscli.reproduce()", ("dip",)),
    Step("annotate", "annotate sets.gmt", "graph.annotate('sets.gmt')"),
    Step(
        "enrich",
        "enrich -m poem",
        "esscli.enrich(*graph.snapshot(None, ['annotations'], ['poem']))",
    ),
    Step("explain", "explain {protein}", "graph.explain('{protein}')"),
    Step("neighbourhood", "neighbourhood {protein}", "graph.neighbourhood('{protein}')"),
    Step("hubs", "hubs", "graph.hubs()"),
    Step("modules", "modules", "graph.modules()"),
    Step("active", "active --time 2", "graph.active(2)"),
    Step("compare", "compare -m poem -m fdp", "graph.compare('poem', 'fdp')"),
    Step("query", "query --name top-hubs", "graph.named_query('top-hubs')"),
    Step("runs", "runs", "graph.runs()"),
    Step("datasets", "datasets", "graph.datasets()"),
    Step("use", "use bench", "graph.use('bench')"),
    Step("methods", "methods", "esscli.methods()"),
    Step("export TSV", "export out.tsv", "graph.export('out.tsv')"),
    Step("export GraphML", "export out.graphml", "graph.export('out.graphml')"),
    Step(
        "reload, 1% changed, after ranking",
        "load bench {inputs}",
        "graph.load('bench', {inputs})",
        FROM_FILES,
    ),
    Step("drop", "drop bench --yes", "graph.drop('bench', force=True)"),
]


def run(arguments: list[str]) -> tuple[float, float, str]:
    """A process's wall seconds, peak gigabytes and last line of output."""
    with tempfile.TemporaryFile("w+") as out, tempfile.TemporaryFile("w+") as err:
        start = time.perf_counter()
        process = subprocess.Popen(arguments, stdout=out, stderr=err)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        out.seek(0), err.seek(0)
        if status:
            sys.exit(f"{shlex.join(arguments)}\n{err.read()}")
        unit = 1 if sys.platform == "darwin" else 1024
        return seconds, usage.ru_maxrss * unit / 1e9, "".join(out.readlines()[-1:])


def command(text: str) -> tuple[float, float]:
    return run([str(Path(sys.executable).with_name("esscli")), *shlex.split(text)])[:2]


def call(code: str) -> tuple[float, float]:
    _, peak, seconds = run([sys.executable, "-c", PRELUDE + code + EPILOGUE])
    return float(seconds), peak


def write_generated(network: str) -> None:
    interactions, hub_degree = GENERATED[network]
    made = generate(proteins=20_000, interactions=interactions, hub_degree=hub_degree, cycles=1)
    ids = pd.Index(made.proteins, name="protein")
    first, second = ids.to_numpy()[made.edges.T]
    confidence = np.random.default_rng(0).integers(400, 1000, len(first)) / 1000
    tables = {
        "ppi": pd.DataFrame(
            {"protein_b": second, "confidence": confidence}, pd.Index(first, name="protein_a")
        ),
        "expression": pd.DataFrame(made.expression.values, ids, made.expression.samples).dropna(),
        "orthologs": pd.DataFrame({"ortholog_count": made.orthologs}, ids).dropna().astype(int),
        "essential": pd.DataFrame({"essential": made.essential}, ids).dropna().astype(int),
    }
    for name, table in tables.items():
        table.to_csv(f"{name}.tsv", sep="\t")


def prepare(data: Path, network: str) -> dict[str, dict[str, str]]:
    """Write the files that the steps need, and give the keywords of `inputs` and `changed`."""
    import esscli

    if network in GENERATED:
        write_generated(network)
        inputs = {name: f"{name}.tsv" for name in ("ppi", "expression", "orthologs", "essential")}
    elif network == "human":
        inputs = human_files(data)
    else:
        inputs = {"example": "yeast-dip" if network == "dip" else network}
    rng = np.random.default_rng(0)
    proteins = esscli.read(**inputs).proteins
    sets = (f"set{n}\t\t" + "\t".join(rng.choice(proteins, 50)) for n in range(200))
    Path("sets.gmt").write_text("\n".join(sets))
    if "ppi" in inputs:
        edges = pd.read_csv(inputs["ppi"], sep="\t", keep_default_na=False)
        edges.iloc[::100, 1] = rng.permutation(edges.iloc[::100, 1])
        edges.to_csv("changed.tsv", sep="\t", index=False)
    return {
        "inputs": inputs,
        "changed": inputs | {"ppi": "changed.tsv"},
        "": {"protein": PROTEIN.get(network, proteins[0])},
    }


def measure(data: Path, network: str, steps: list[Step], calls: bool) -> dict[str, str]:
    # A child's peak counts the parent's memory at the fork, so the files are made elsewhere.
    with ProcessPoolExecutor(1) as process:
        given = process.submit(prepare, data, network).result()
    plain = given.pop("")
    options = {k: shlex.join(f"--{n}={v}" for n, v in each.items()) for k, each in given.items()}
    keywords = {key: f"**{each!r}" for key, each in given.items()}
    steps = [step for step in steps if network in step.only]
    cells = {}
    for step in steps:
        seconds, peak = command(step.command.format(**options, **plain))
        cells[step.title] = f"{seconds:.1f} ({peak:.1f})"
        print(network, step.title, cells[step.title], file=sys.stderr)
    for step in steps if calls else ():
        seconds, peak = call(step.call.format(**keywords, **plain))
        cells[step.title] += f" / {seconds:.1f} ({peak:.1f})"
        print(network, step.title, cells[step.title], file=sys.stderr)
    return cells


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder that holds yeast/ and human/")
    parser.add_argument("--networks", nargs="+", choices=NETWORKS, default=NETWORKS)
    parser.add_argument("--only", nargs="+", help="steps' first words; load and drop always run")
    parser.add_argument("--no-calls", action="store_true", help="time only the commands")
    given = parser.parse_args()
    data = given.data.resolve()
    steps = [
        s for s in STEPS if not given.only or s.title.startswith(("load", "drop", *given.only))
    ]
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ.pop("NEO4J_URI", None)
        os.environ.update(ESSCLI_HOME=f"{folder}/home", ESSCLI_DATA=str(data), ESSCLI_HEAP="8g")
        try:
            for text in ("db start", "db stop"):
                command(text)
            alone = {"db start": command("db start"), "--help": command("--help")}
            measure(data, "synthetic", steps, calls=False)
            columns = {n: measure(data, n, steps, not given.no_calls) for n in given.networks}
            for text in (
                "demo",
                "db status",
                "db backup graph.dump",
                "db restore graph.dump --yes",
            ):
                alone[text] = command(text)
            alone["db stop"] = command("db stop")
        finally:
            command("db stop")
    print("Seconds (gigabytes), for the command / for the call.\n")
    print(f"| | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    for step in steps:
        print(f"| {step.title} | {' | '.join(c.get(step.title, '') for c in columns.values())} |")
    print("\n" + "; ".join(f"`{text}` {seconds:.2f} s" for text, (seconds, _) in alone.items()))


if __name__ == "__main__":
    main()
