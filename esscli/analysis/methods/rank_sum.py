"""The simplest way to combine conservation with the network."""

import pandas as pd

from esscli.analysis.method import Method
from esscli.analysis.methods.wdc import wdc
from esscli.analysis.workspace import Workspace
from esscli.core.ranking import Scores, settle_ties


def rank_sum(work: Workspace) -> Scores:
    """The ascending rank by ortholog count plus that by WDC, ties averaged."""
    both = pd.DataFrame({"orthologs": work.orthologs, "wdc": settle_ties(work.once(wdc).score)})
    return Scores(score=both.rank().to_numpy().sum(axis=1))


METHOD = Method(
    "rank-sum",
    "Rank by ortholog count plus rank by WDC",
    "esscli baseline",
    rank_sum,
    needs=("network", "expression", "orthologs"),
)
