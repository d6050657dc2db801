"""Both forms of FDP on real data."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import esscli
from esscli.analysis.activity import activity_from_expression


def essentials(dataset, ranking):
    """How many are among the top 100, 200, 300 and 400."""
    return np.nancumsum(dataset.essential[ranking.order])[99:400:100]


def share_interacting(dataset, ranking):
    known = set(map(tuple, dataset.edges))
    links = np.sort([ranking.links.source, ranking.links.target], axis=0).T
    return np.mean([tuple(link) in known for link in links])


@pytest.fixture(scope="module")
def authors_sc(real, data):
    """SC_net with the active networks that FDP's authors published."""
    given = esscli.read(ppi=data / "yeast/SC_net.txt", activity=data / "expected/active_sc.tsv")
    return replace(real("yeast-sc"), activity=given.activity)


def test_fdp_on_dip(real):
    dip = real("yeast-dip")
    ranking = esscli.rank(dip, "fdp")
    scored = ~np.isnan(ranking.score)
    assert (scored.sum(), np.nansum(dip.essential[scored])) == (2759, 827)
    assert_allclose(essentials(dip, ranking), [87, 155, 210, 267], atol=2)
    assert_allclose(
        essentials(dip, esscli.rank(dip, "fdp", lambda_=1)), [89, 162, 221, 269], atol=2
    )
    assert share_interacting(dip, ranking) == pytest.approx(0.09, abs=0.01)


def test_fdp_on_sc_net(real, authors_sc):
    ours = real("yeast-sc")
    assert_allclose(essentials(ours, esscli.rank(ours, "fdp")), [82, 148, 210, 264], atol=2)
    assert_allclose(essentials(ours, esscli.rank(authors_sc, "fdp")), [81, 149, 206, 264], atol=2)


def test_fdp_scores_most_human_essentials_in_any_units(real):
    human = real("menche")
    scored = ~np.isnan(esscli.rank(human, "fdp").score)
    assert (scored.sum(), np.nansum(human.essential[scored])) == (6740, 1264)

    given = human.expression
    larger = replace(given, values=given.values * 1000, typical=given.typical * 1000)
    found = activity_from_expression(larger, human.edges, None, "ar")
    assert_array_equal(found.flags, human.activity.flags)


def test_fdp_released_is_close_to_the_authors_program_on_dip(real, data):
    dip = real("yeast-dip")
    ranking = esscli.rank(dip, "fdp-released")
    assert_allclose(essentials(dip, ranking), [89, 164, 223, 280], atol=10)

    theirs = pd.read_csv(data / "expected/fdp_released_dip.tsv", sep="\t", index_col="protein")
    ours = pd.Series(ranking.score, dip.proteins).dropna()
    assert set(ours.index) == set(theirs.index)
    assert ours.corr(theirs.score, method="spearman") >= 0.97
    assert share_interacting(dip, ranking) == pytest.approx(0.017, abs=0.002)
