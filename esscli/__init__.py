"""Rank essential proteins on a temporal interaction graph in Neo4j.

Names are imported on first use, so that the command line starts quickly.
"""

from importlib import import_module
from typing import Any

from esscli.core.version import VERSION as __version__

_HOMES = {
    "Dataset": "core.dataset",
    "EsscliError": "core.errors",
    "Evaluation": "api.evaluation",
    "Graph": "api.graph",
    "Ranking": "core.ranking",
    "annotate": "api.annotation",
    "connect": "api.graph",
    "enrich": "api.enrichment",
    "evaluate": "api.evaluation",
    "methods": "api.ranking",
    "rank": "api.ranking",
    "rank_many": "api.ranking",
    "read": "api.reading",
    "read_scores": "api.evaluation",
    "register": "api.ranking",
    "reproduce": "api.reproduction",
    "save_figures": "api.figures",
    "sweep": "api.sweeps",
    "top_in_complexes": "api.enrichment",
    "write_report": "api.reporting",
}
__all__ = ["__version__", *_HOMES]


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'esscli' has no attribute {name!r}")
    return getattr(import_module(f"esscli.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted(__all__)
