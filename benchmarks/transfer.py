"""Moving the human network into and out of Neo4j, beside the usual way of doing it.

    python benchmarks/transfer.py DATA

The usual way sends a map per row in batches of 10,000, each in a transaction of its own, with
`UNWIND ... MERGE`, and reads a record per row. Both ways write the same nodes, relationships and
values, on a server of the benchmark's own. They take turns; the median of the rounds after the
first counts. POEM's computation is left out of both.
"""

import argparse
import os
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any

import neo4j
import numpy as np
import pandas as pd
from networks import read_real

import esscli
from esscli.core.dataset import Dataset
from esscli.core.ranking import Ranking
from esscli.cypher import scores
from esscli.cypher.changes import Contents
from esscli.cypher.columns import with_nulls
from esscli.server.local import LocalServer

ROUNDS = 4
BATCH = 10_000
P = "(p:Protein {dataset: 'usual', id: row.p})"
Q = "(q:Protein {dataset: 'usual', id: row.q})"


class UsualWay:
    def __init__(self, driver: neo4j.Driver, dataset: Dataset, ranking: Ranking) -> None:
        self.driver, self.dataset, self.ranking = driver, dataset, ranking
        self.ids = np.array(dataset.proteins, dtype=object)
        for label, key in (("TimePoint", "index"), ("Module", "id")):
            driver.execute_query(f"CREATE INDEX IF NOT EXISTS FOR (n:Usual{label}) ON (n.{key})")

    def send(self, cypher: str, **columns: Any) -> None:
        rows = [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]
        for start in range(0, len(rows), BATCH):
            self.driver.execute_query(f"UNWIND $rows AS row {cypher}", rows=rows[start:][:BATCH])

    def load(self) -> None:
        held, ids = Contents.of(self.dataset), self.ids
        values = ", ".join(f"p.{name} = row.{name}" for name in held.columns)
        self.send(f"MERGE {P} SET {values}", p=ids, **held.columns)
        self.send(
            f"MATCH {P}, {Q} MERGE (p)-[r:INTERACTS_WITH]->(q) SET r.active_at = row.times",
            p=ids[held.edges[:, 0]],
            q=ids[held.edges[:, 1]],
            times=[[t for t, on in enumerate(row, 1) if on] for row in held.timetable.tolist()],
        )
        protein, when = np.nonzero(held.flags)
        self.send(
            f"MATCH {P} MERGE (t:UsualTimePoint {{index: row.t}}) MERGE (p)-[:ACTIVE_AT]->(t)",
            p=ids[protein],
            t=(when + 1).tolist(),
        )

    def read(self) -> None:
        ours = "MATCH (p:Protein {dataset: 'usual'}) WHERE p.id IS NOT NULL "
        for rest in (
            "RETURN p.id, p.essential, p.orthologs, p.expression",
            "MATCH (p)-[r:INTERACTS_WITH]->(q) RETURN p.id, q.id, r.active_at",
            "MATCH (p)-[:ACTIVE_AT]->(t) RETURN p.id, t.index",
        ):
            pd.DataFrame(map(tuple, self.driver.execute_query(ours + rest).records))

    def write_scores(self) -> None:
        ranking, ids, edges = self.ranking, self.ids, self.dataset.edges
        columns = {"score": ranking.score, "rank": ranking.rank, **ranking.parts}
        values = ", ".join(f"p.poem_{name} = row.{name}" for name in columns)
        self.send(
            f"MATCH {P} SET {values}", p=ids, **{k: with_nulls(v) for k, v in columns.items()}
        )
        for name in ("date", "party"):
            self.send(f"MATCH {P} SET p:{name.title()}Hub", p=ids[columns["hub_class"] == name])
        self.send(
            f"MATCH {P}-[r:INTERACTS_WITH]->{Q} SET r.poem_weight = row.weight",
            p=ids[edges[:, 0]],
            q=ids[edges[:, 1]],
            weight=with_nulls(ranking.edge_weight),
        )
        self.send(
            f"MATCH {P} MERGE (m:UsualModule {{id: row.m}}) MERGE (p)-[r:MEMBER_OF]->(m) "
            "SET r.weighted_degree = row.weight, r.seed = row.p = row.m",
            p=ids[ranking.modules.member],
            m=ids[ranking.modules.seed],
            weight=ranking.modules.weighted_degree.tolist(),
        )


def compare(dataset: Dataset) -> None:
    ranking = esscli.rank(dataset, "poem")
    times: dict[tuple[str, str], list[float]] = defaultdict(list)

    def timed(job: str, way: str, work: Callable[..., Any], *arguments: Any) -> Any:
        start = time.perf_counter()
        result = work(*arguments)
        times[job, way].append(time.perf_counter() - start)
        return result

    with esscli.connect() as graph:
        to = graph.connection
        driver = neo4j.GraphDatabase.driver(
            to.uri, auth=(to.username, to.password), notifications_min_severity="OFF"
        )
        usual = UsualWay(driver, dataset, ranking)

        def write_scores(read: Dataset) -> None:
            graph._write(read.name, "", lambda tx: scores.write(tx, read, [ranking]))

        for _ in range(ROUNDS):
            timed("load", "esscli", graph.load, dataset)
            read = timed("read", "esscli", graph.dataset)
            timed("write POEM's scores", "esscli", write_scores, read)
            graph.query("MATCH (n) DETACH DELETE n", write=True)
            timed("load", "usual", usual.load)
            timed("read", "usual", usual.read)
            timed("write POEM's scores", "usual", usual.write_scores)
            graph.query("MATCH (n) DETACH DELETE n", write=True)
        driver.close()
    print("| job | usual way, s | esscli, s | times faster |\n|---|--:|--:|--:|")
    for job in dict.fromkeys(job for job, _ in times):
        theirs, ours = (median(times[job, way][1:]) for way in ("usual", "esscli"))
        print(f"| {job} | {theirs:.2f} | {ours:.2f} | {theirs / ours:.1f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder that holds human/")
    dataset = read_real(parser.parse_args().data, "menche")
    with tempfile.TemporaryDirectory() as home:
        os.environ.pop("NEO4J_URI", None)
        os.environ.update(ESSCLI_HOME=home, ESSCLI_HEAP="8g")
        try:
            compare(dataset)
        finally:
            LocalServer().stop()


if __name__ == "__main__":
    main()
