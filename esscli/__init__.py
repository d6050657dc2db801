"""Rank essential proteins on a temporal interaction graph in Neo4j.

Names are imported on first use, so that the command line starts quickly.
"""

from esscli.core.version import VERSION as __version__
lazy from esscli.api.annotation import annotate
lazy from esscli.api.enrichment import enrich, top_in_complexes
lazy from esscli.api.evaluation import Evaluation, evaluate, read_scores
lazy from esscli.api.figures import save_figures
lazy from esscli.api.graph import Graph, connect
lazy from esscli.api.ranking import methods, rank, rank_many, register
lazy from esscli.api.reading import read
lazy from esscli.api.reporting import write_report
lazy from esscli.api.reproduction import reproduce
lazy from esscli.api.sweeps import sweep
lazy from esscli.core.dataset import Dataset
lazy from esscli.core.errors import EsscliError
lazy from esscli.core.ranking import Ranking

__all__ = [
    "Dataset",
    "EsscliError",
    "Evaluation",
    "Graph",
    "Ranking",
    "__version__",
    "annotate",
    "connect",
    "enrich",
    "evaluate",
    "methods",
    "rank",
    "rank_many",
    "read",
    "read_scores",
    "register",
    "reproduce",
    "save_figures",
    "sweep",
    "top_in_complexes",
    "write_report",
]
