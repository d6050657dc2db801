"""From a method and a data set to a ranking."""

from collections.abc import Mapping
from dataclasses import fields

from esscli.analysis.method import Method, require_inputs
from esscli.analysis.workspace import Workspace
from esscli.core.dataset import Dataset
from esscli.core.errors import InputError
from esscli.core.ranking import Ranking, Scores, settle_ties


def run(
    method: Method,
    dataset: Dataset,
    parameters: Mapping[str, object] | None = None,
    work: Workspace | None = None,
    train_on: Dataset | None = None,
) -> Ranking:
    """Rank `dataset`. Runs that are given the same `work` share what they compute."""
    settings = method.settings(parameters or {})
    require_inputs(dataset, method.needs, method.name)
    work = work or Workspace(dataset)
    arguments = {parameter.argument: settings[parameter.name] for parameter in method.parameters}
    if method.reads_labels:
        scores = method.compute(work, essential=dataset.essential, train_on=train_on, **arguments)
    elif train_on is None:
        scores = work.once(method.compute, **arguments)
    else:
        raise InputError(f"{method.name} reads no labels, so it cannot be trained.")
    found = {field.name: getattr(scores, field.name) for field in fields(Scores)}
    found["score"] = settle_ties(scores.score)
    return Ranking(
        **found,
        name=method.name,
        method=method.name,
        dataset=dataset.name,
        proteins=dataset.proteins,
        symbols=dataset.names.symbols if dataset.names else None,
        parameters=settings | ({"train_on": train_on.name} if train_on else {}),
        inputs=method.inputs,
        revision=dataset.revision,
    )
