"""Conservation, network and expression, each weighted by how far the others bear it out."""

from functools import partial

from esscli.analysis.method import Method
from esscli.analysis.partners import close_partners, shared_with
from esscli.analysis.weighing import combined, weighed_evidence
from esscli.analysis.workspace import Workspace
from esscli.core.ranking import Scores


def consensus(work: Workspace) -> Scores:
    """The weighted mean of the kinds of evidence, shared between close partners.

    Scores lie between 0 and 1, and each is the sum of its parts.
    """
    return combined(work.once(weighed_evidence), partial(shared_with, work.once(close_partners)))


METHOD = Method(
    "consensus",
    "Conservation, network and expression, weighted by how far they agree",
    "esscli",
    consensus,
    uses=("expression", "activity", "orthologs"),
)
