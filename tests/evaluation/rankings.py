"""Rankings with given scores."""

import numpy as np

from esscli.core.ranking import Ranking


def scored(dataset, name, score):
    score = np.array(score, dtype=float)
    return Ranking(
        score=score, name=name, method=name, dataset=dataset.name, proteins=dataset.proteins
    )
