"""Conservation alone."""

from esscli.analysis.method import Method
from esscli.analysis.workspace import Workspace
from esscli.core.ranking import Scores


def orthologs(work: Workspace) -> Scores:
    """The number of species with an ortholog; 0 where it is unknown."""
    return Scores(score=work.orthologs)


METHOD = Method(
    "orthologs",
    "Number of species with an ortholog",
    "esscli baseline",
    orthologs,
    needs=("orthologs",),
)
