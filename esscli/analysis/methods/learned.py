"""A supervised model, for organisms in which some proteins have labels."""

from typing import cast

from esscli.analysis.method import Method, Parameter, require_inputs
from esscli.analysis.workspace import Workspace
from esscli.core.dataset import Dataset, Floats
from esscli.core.ranking import Scores
lazy from esscli.analysis.supervised.prediction import cross_validated, transferred


def learned(
    work: Workspace,
    essential: Floats | None,
    train_on: Dataset | None,
    folds: str,
    terms: str,
    seed: int,
) -> Scores:
    """The calibrated probability of being essential, from a model blind to the protein's label.

    With `train_on`, the ranked data set's own labels are not read.
    """
    if train_on is not None:
        require_inputs(train_on, ("essential",), "--train-on")
    elif essential is None:
        require_inputs(work.dataset, ("essential",), "Without --train-on, learned")
    strict = folds == "strict"
    if train_on is not None:
        return transferred(work, train_on, cast(Floats, train_on.essential), strict, seed)
    return cross_validated(work, cast(Floats, essential), strict, terms, seed)


METHOD = Method(
    "learned",
    "Calibrated probabilities, learned from labels and always out of fold",
    "esscli",
    learned,
    uses=("essential", "expression", "activity", "orthologs", "annotations"),
    parameters=(
        Parameter(
            "folds", "strict", "Strict folds keep each complex whole.", choices=("strict", "random")
        ),
        Parameter(
            "terms",
            "component",
            "GO terms to use beside complexes; all adds gene sets, none leaves complexes out too.",
            choices=("component", "all", "none"),
        ),
        Parameter("seed", 0, "Seeds the folds and the models.", low=0, high=2**32),
    ),
)
