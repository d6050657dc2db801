"""Rankings in the graph: storing them, reading them back, and clearing stale ones."""

import json
from collections.abc import Collection, Mapping, Sequence
from itertools import chain, pairwise, starmap
from typing import Any

import numpy as np
from numpy.typing import NDArray

from esscli.core.dataset import Dataset
from esscli.core.errors import GraphError
from esscli.core.ranking import Links, Modules, Ranking, property_name
from esscli.core.version import VERSION
from esscli.cypher import groups, interactions, manifest
from esscli.cypher.columns import Positions, read_columns, with_nulls, write_columns
from esscli.cypher.manifest import Manifest
from esscli.cypher.runner import Transaction

Run = Mapping[str, Any]

LINK_PARTS = ("links", "link_weights")
# Only the run of this name gives proteins the labels DateHub and PartyHub.
_LABELLED_RUN = "poem"


def owner(run: str) -> str:
    """What the manifest records as the writer of a run's properties."""
    return f"the ranking {run}"


def runs(tx: Transaction, current: bool = True) -> list[Run]:
    """The runs whose scores are stored, or else all that there have been; the last first."""
    return [row["run"] for row in tx.rows("runs", current=current)]


def _link_columns(links: Links, proteins: Sequence[str]) -> dict[str, list[Any]]:
    bounds = np.searchsorted(links.source, np.arange(len(proteins) + 1)).tolist()
    spans = list(starmap(slice, pairwise(bounds)))
    targets, weights = [proteins[at] for at in links.target.tolist()], links.weight.tolist()
    columns: dict[str, list[Any]] = dict(zip(LINK_PARTS, (targets, weights), strict=True))
    return {part: [values[span] or None for span in spans] for part, values in columns.items()}


def _columns(ranking: Ranking) -> dict[str, list[Any]]:
    columns = {
        "score": with_nulls(ranking.score),
        "rank": [None if rank is None else int(rank) for rank in with_nulls(ranking.rank)],
        **{part: with_nulls(values) for part, values in ranking.parts.items()},
        **(_link_columns(ranking.links, ranking.proteins) if ranking.links else {}),
    }
    return {property_name(ranking.name, part): values for part, values in columns.items()}


def _write_modules(tx: Transaction, stored: Manifest, ranking: Ranking, modules: Modules) -> None:
    seeds, module, sizes = np.unique(modules.seed, return_inverse=True, return_counts=True)
    proteins, symbols = ranking.proteins, ranking.symbols or ranking.proteins
    rows = [
        {"id": proteins[seed], "name": symbols[seed] or proteins[seed], "size": size}
        for seed, size in zip(seeds.tolist(), sizes.tolist(), strict=True)
    ]
    nodes = groups.replace(tx, stored, "Module", {"method": ranking.name}, rows)
    groups.add_members(
        tx,
        "MEMBER_OF",
        proteins,
        nodes,
        modules.member,
        module,
        weighted_degree=modules.weighted_degree.tolist(),
        seed=(modules.member == modules.seed).tolist(),
    )
    tx.rows("links_restore")


def _changes(ranking: Ranking) -> int:
    members = None if ranking.modules is None else ranking.modules.member
    return sum(
        len(each) for each in (ranking.score, ranking.edge_weight, members) if each is not None
    )


def write(tx: Transaction, dataset: Dataset, rankings: Sequence[Ranking]) -> None:
    """Store rankings of `dataset`, each in place of the last of its name."""
    tx.database.require_room(sum(map(_changes, rankings)), "Storing these scores")
    stored = manifest.fetch(tx, lock=True)
    if dataset.revision != stored.stamp or dataset.proteins != read_columns(tx, [])[0]:
        raise GraphError(
            f"Data set {stored.name} changed while it was being ranked, so the scores were not "
            "stored. Rank it again."
        )
    earlier = {run["name"]: run for run in runs(tx)}
    columns: dict[str, list[Any]] = {}
    for ranking in rankings:
        name, own = ranking.name, _columns(ranking)
        columns |= {gone: [] for gone in stored.claim(tx, "protein", owner(name), own)} | own
        _write_weights(tx, stored, dataset, name, ranking.edge_weight)
        if ranking.modules is not None:
            _write_modules(tx, stored, ranking, ranking.modules)
        elif "modules" in earlier.get(name, ()):
            groups.replace(tx, stored, "Module", {"method": name})
        if name in earlier:
            tx.rows("run_supersede", name=name)
        tx.rows("run_create", run=_describe(ranking, stored))
    write_columns(tx, dataset.proteins, columns)
    if any(ranking.name == _LABELLED_RUN for ranking in rankings):
        tx.rows("hub_labels")
    stored.save(tx)


def _write_weights(
    tx: Transaction, stored: Manifest, dataset: Dataset, run: str, weights: NDArray[Any] | None
) -> None:
    name = property_name(run, "weight")
    for given_up in stored.claim(tx, "interaction", owner(run), [] if weights is None else [name]):
        tx.rows("interactions_clear", name=given_up)
    if weights is not None:
        interactions.set_property(tx, dataset.proteins, dataset.edges, name, with_nulls(weights))


def _describe(ranking: Ranking, stored: Manifest) -> dict[str, Any]:
    return {
        "name": ranking.name,
        "method": ranking.method,
        "parameters": json.dumps(dict(ranking.parameters)),
        "version": VERSION,
        "input_hashes": [f"{each['input']}:{each['sha256']}" for each in stored.reports],
        "revision": stored.revision,
        "inputs": list(ranking.inputs),
        "parts": json.dumps({part: values.dtype.kind for part, values in ranking.parts.items()}),
        "scored": ranking.scored,
        "modules": None if ranking.modules is None else len(ranking.modules),
        "notes": list(ranking.notes),
    }


def clear_stale(
    tx: Transaction, stored: Manifest, proteins: Sequence[str], changed: Collection[str] | None
) -> list[str]:
    """Clear, and name, the runs that read one of the `changed` inputs; all of them, if None."""
    stale = [run for run in runs(tx) if changed is None or set(run["inputs"]) & set(changed)]
    names = [run["name"] for run in stale]
    gone: list[str] = []
    for name, run in zip(names, stale, strict=True):
        gone += stored.claim(tx, "protein", owner(name), [])
        for weight in stored.claim(tx, "interaction", owner(name), []):
            tx.rows("interactions_clear", name=weight)
        if "modules" in run:
            groups.replace(tx, stored, "Module", {"method": name})
        tx.rows("run_supersede", name=name)
    write_columns(tx, proteins, {}, gone)
    if _LABELLED_RUN in names:
        tx.rows("hub_labels")
    return sorted(names)


def _read_modules(tx: Transaction, at: Positions, run: str) -> Modules:
    rows = tx.rows("modules", method=run)
    seed, member = at.nested((row[0] for row in rows), [row[1] for row in rows])
    weights = np.fromiter(chain.from_iterable(row[2] for row in rows), dtype=float)
    order = np.lexsort((member, seed))
    return Modules(seed[order], member[order], weights[order])


def _read_links(at: Positions, targets: list[Any], weights: list[Any]) -> Links:
    ends = at.nested(at.proteins, [each or () for each in targets])
    return Links(*ends, np.fromiter(chain.from_iterable(filter(None, weights)), dtype=float))


def read(
    tx: Transaction, stored: Manifest, dataset: Dataset, chosen: Sequence[Run], whole: bool
) -> list[Ranking]:
    """Stored rankings with their parts; if `whole`, with their modules and links too."""
    at = Positions(dataset.proteins)
    rankings = []
    for run in chosen:
        name, kinds = run["name"], json.loads(run["parts"])
        linked = whole and property_name(name, "links") in stored.protein_properties
        parts = ["score", *kinds, *(LINK_PARTS if linked else ())]
        values = read_columns(tx, [property_name(name, part) for part in parts])[1].values()
        column = dict(zip(parts, values, strict=True))
        types = {"f": float, "i": np.int64, "b": bool}
        rankings.append(
            Ranking(
                score=np.array(column["score"], dtype=float),
                parts={
                    p: np.array(column[p], dtype=types.get(k, object)) for p, k in kinds.items()
                },
                modules=_read_modules(tx, at, name) if whole and "modules" in run else None,
                links=_read_links(at, *(column[part] for part in LINK_PARTS)) if linked else None,
                notes=tuple(run["notes"]),
                name=name,
                method=run["method"],
                dataset=stored.name,
                proteins=dataset.proteins,
                symbols=dataset.names.symbols if dataset.names else None,
                parameters=json.loads(run["parameters"]),
                inputs=tuple(run["inputs"]),
                revision=stored.stamp,
            )
        )
    return rankings
