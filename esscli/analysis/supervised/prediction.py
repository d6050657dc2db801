"""Probabilities for every protein, each from a model that never saw its label."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from esscli.analysis.curation import curated_groups
from esscli.analysis.parallel import spread
from esscli.analysis.partners import close_partners
from esscli.analysis.supervised.features import (
    Features,
    lookalikes,
    membership_features,
    portable_features,
    profile_axes,
)
from esscli.analysis.supervised.folds import FOLDS, Numbers, deal, families, network_families
from esscli.analysis.supervised.model import train
from esscli.analysis.workspace import Workspace
from esscli.core.dataset import Dataset, Floats
from esscli.core.errors import InputError
from esscli.core.names import locate
from esscli.core.ranking import Scores

FEWEST_LABELS = 10

_SAFE = {"Complex", "C"}


@dataclass(frozen=True, eq=False)
class _Lesson:
    """Labelled proteins to learn from, and proteins to score, which may be the same.

    Attributes:
        fold: Per teaching protein, from 1; 0 where it has no label.
        scored_by: Per protein to score, the fold that its model must not see; 0 for none.
    """

    teaching: Features
    labels: Floats
    family: Numbers
    fold: Numbers
    scored: Features
    scored_by: Numbers
    seed: int


def _score_fold(lesson: _Lesson, fold: int) -> Floats:
    labels = np.where(lesson.fold == fold, np.nan, lesson.labels)
    # An unlabelled protein may well have labelled partners in its complex, so its model
    # practises on rows that have them too.
    family = lesson.family if fold else np.arange(len(labels))
    # These models are too small to gain from threads, and crawl when threads share a core.
    with threadpool_limits(1):
        model = train(lesson.teaching, labels, family, np.random.default_rng([lesson.seed, fold]))
        return model.probability(lesson.scored.given(labels)[lesson.scored_by == fold])


def _scores(lesson: _Lesson, note: str) -> Scores:
    folds = np.unique(lesson.scored_by).tolist()
    probability = np.empty(len(lesson.scored_by))
    for fold, found in zip(
        folds, spread(_score_fold, lesson, folds, title="Learning"), strict=True
    ):
        probability[lesson.scored_by == fold] = found
    return Scores(score=probability, parts={"fold": lesson.scored_by}, notes=(note,))


def _split(work: Workspace, labels: Floats, strict: bool, seed: int) -> tuple[Numbers, Numbers]:
    """Each protein's family and fold."""
    essential, other = np.count_nonzero(labels == 1), np.count_nonzero(labels == 0)
    if min(essential, other) < FEWEST_LABELS:
        raise InputError(
            f"learned needs at least {FEWEST_LABELS} essential and {FEWEST_LABELS} non-essential "
            f"proteins, and data set {work.dataset.name} has {essential:,} and {other:,}. "
            "Check --essential and --unlisted, use --train-on, or rank with consensus."
        )
    if not strict:
        family = np.arange(len(labels))
    elif (complexes := work.once(curated_groups).get("Complex")) is not None:
        family = families(complexes)
    else:
        family = network_families(work.once(close_partners))
    known, fold = ~np.isnan(labels), np.zeros(len(labels), np.intp)
    fold[known] = deal(family[known], np.random.default_rng(seed)) + 1
    return family, fold


def cross_validated(work: Workspace, labels: Floats, strict: bool, terms: str, seed: int) -> Scores:
    """Learn from a data set's own labels."""
    family, fold = _split(work, labels, strict, seed)
    curated = work.once(curated_groups)
    sorts = curated.keys() & {"all": curated.keys(), "component": _SAFE, "none": ()}[terms]
    groups = [curated[sort] for sort in sorted(sorts)]
    fixed = [*work.once(portable_features).values(), profile_axes(work)]
    networks = [work.once(close_partners), work.network.adjacency]
    if groups:
        networks.append(lookalikes(groups))
    features = Features(np.column_stack(fixed + membership_features(groups)), networks, groups)
    if not strict:
        how = "at random, which flatters the model: members of a complex vouch for each other"
    elif "Complex" in curated:
        how = "so that each complex stays whole"
    else:
        how = "so that close partners stay together, as no complexes are loaded"
    note = f"Labelled proteins were scored out of {FOLDS} folds, made {how}."
    if sorts - _SAFE:
        note += " Function and process terms, and gene sets, may give labels away."
    return _scores(_Lesson(features, labels, family, fold, features, fold, seed), note)


def transferred(
    work: Workspace, teacher: Dataset, labels: Floats, strict: bool, seed: int
) -> Scores:
    """Learn from another data set's labels, through the features that both have."""
    family, fold = _split(Workspace(teacher), labels, strict, seed)
    lacking: dict[str, Any] = {"annotations": ()} | {
        name: None
        for name in ("expression", "activity", "orthologs")
        if name not in teacher.inputs & work.dataset.inputs
    }
    both = [portable_features(Workspace(replace(d, **lacking))) for d in (teacher, work.dataset)]
    names = [name for name in both[0] if name in both[1]]
    teaching, scored = (Features(np.column_stack([each[n] for n in names])) for each in both)
    # Two networks of one organism share proteins, whose labels must stay out of their own scores.
    same = locate(work.dataset.proteins, teacher.proteins, teacher.names)
    scored_by = np.where(same >= 0, fold[same], 0)
    share = np.nanmean(labels)
    note = f"Probabilities are calibrated to {teacher.name}, of which {share:.0%} is essential."
    if shared := np.count_nonzero(scored_by):
        note += f" The {shared:,} proteins that are labelled there were scored out of fold."
    return _scores(_Lesson(teaching, labels, family, fold, scored, scored_by, seed), note)
