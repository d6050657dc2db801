"""A committee of classifiers, trained and calibrated within one set of labels."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import logit
from sklearn.ensemble import ExtraTreesClassifier, HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from esscli.analysis.supervised.features import Features
from esscli.analysis.supervised.folds import Numbers, deal
from esscli.core.dataset import Floats
from esscli.core.errors import InputError


def _classifiers(seed: int) -> list[Any]:
    return [
        ExtraTreesClassifier(30, min_samples_leaf=3, max_features=0.2, random_state=seed),
        HistGradientBoostingClassifier(
            learning_rate=0.12,
            max_iter=45,
            max_leaf_nodes=10,
            max_features=0.25,
            max_bins=31,
            l2_regularization=5,
            early_stopping=False,
            random_state=seed,
        ),
        make_pipeline(StandardScaler(), LogisticRegression(alpha=50, max_iter=1000)),
    ]


def _log_odds(classifiers: list[Any], rows: Floats) -> Floats:
    vote = np.mean([each.predict_proba(rows)[:, 1] for each in classifiers], axis=0)
    return logit(vote.clip(1e-3, 1 - 1e-3))[:, None]


@dataclass(frozen=True)
class Model:
    """Classifiers that vote, and the curve that turns their vote into a probability."""

    classifiers: list[Any]
    calibration: LogisticRegression

    def probability(self, rows: Floats) -> Floats:
        return self.calibration.predict_proba(_log_odds(self.classifiers, rows))[:, 1]


def train(features: Features, labels: Floats, family: Numbers, rng: np.random.Generator) -> Model:
    """Learn from the labels that are not NaN, which are dealt into inner folds by `family`.

    A protein's row is built without the labels of its inner fold, as the rows to be scored will
    be. Each inner fold is then left out of one set of classifiers, and their votes on it
    calibrate the whole committee (Platt scaling).
    """
    known = np.flatnonzero(~np.isnan(labels))
    answers, inner = labels[known], deal(family[known], rng)
    held_out = [inner == fold for fold in np.unique(inner)]
    if not held_out or any(len(np.unique(answers[~held])) < 2 for held in held_out):
        raise InputError(
            "The essential or the non-essential proteins lie in too few folds to learn from. "
            "Load more labels or, if they share a few complexes, use --param folds=random."
        )
    blocks = []
    for held in held_out:
        hidden = labels.copy()
        hidden[known[held]] = np.nan
        blocks.append(features.given(hidden)[known[held]])
    rows = np.empty((len(known), blocks[0].shape[1]))
    rows[np.argsort(inner, kind="stable")] = np.concatenate(blocks)

    committee, votes = [], np.empty((len(known), 1))
    for held in held_out:
        seed = int(rng.integers(2**31))
        members = [each.fit(rows[~held], answers[~held]) for each in _classifiers(seed)]
        votes[held] = _log_odds(members, rows[held])
        committee += members
    return Model(committee, LogisticRegression().fit(votes, answers))
