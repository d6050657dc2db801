"""Comparisons of data sets, and of everything that the graph holds."""

import json
from dataclasses import replace

import numpy as np
from numpy.testing import assert_array_equal

from esscli.core.dataset import Activity, Dataset, Expression, simple_edges

_VOLATILE = {"loaded_at", "finished_at", "uid"}


def assert_same(found: Dataset, wanted: Dataset):
    assert (found.proteins, found.inputs) == (wanted.proteins, wanted.inputs)
    assert found.symbols == wanted.symbols
    for field in ("edges", "confidence", "orthologs", "essential"):
        assert_array_equal(getattr(found, field), getattr(wanted, field))
    for field in ("expression", "activity"):
        np.testing.assert_equal(
            *(each and vars(each) for each in (getattr(found, field), getattr(wanted, field)))
        )
    assert [_rows(each) for each in found.annotations] == [
        _rows(each) for each in wanted.annotations
    ]


def _rows(annotation):
    tables = annotation.groups, annotation.members, annotation.hierarchy
    return annotation.source, annotation.kind, [sorted(t.to_numpy().tolist()) for t in tables]


def everything(graph):
    """Every node and relationship, as sorted text, without times and random keys."""

    def text(*parts):
        steady = [
            {k: v for k, v in part.items() if k not in _VOLATILE}
            if isinstance(part, dict)
            else part
            for part in parts
        ]
        return json.dumps(steady, sort_keys=True)

    nodes = graph.query("MATCH (n) RETURN labels(n) AS labels, n")
    links = graph.query(
        "MATCH (a)-[r]->(b) RETURN [n IN [a, b] | [n.dataset, n.id, n.index, n.name]] AS ends, "
        "type(r), properties(r)"
    )
    return sorted(text(sorted(labels), node) for labels, node in nodes.to_numpy()) + sorted(
        text(*row) for row in links.to_numpy()
    )


def value(graph, cypher, **parameters):
    """The only value that a statement returns."""
    return graph.query(cypher, parameters).to_numpy(dtype=object).item()


def without(dataset: Dataset, *gone: str) -> Dataset:
    """The data set without these proteins."""
    keep = np.array([protein not in gone for protein in dataset.proteins])
    edges = (np.cumsum(keep) - 1)[dataset.edges[keep[dataset.edges].all(axis=1)]]
    edges = simple_edges(*edges.T)
    return replace(
        dataset,
        proteins=tuple(np.array(dataset.proteins)[keep].tolist()),
        edges=edges,
        expression=Expression(dataset.expression.values[keep], dataset.expression.samples),
        activity=Activity.induced(dataset.activity.labels, dataset.activity.flags[keep], edges),
        orthologs=dataset.orthologs[keep],
        essential=dataset.essential[keep],
    )


def rewired(dataset: Dataset, edges) -> Dataset:
    """The data set with other interactions."""
    activity = Activity.induced(dataset.activity.labels, dataset.activity.flags, edges)
    return replace(dataset, edges=edges, activity=activity)
