"""The report in a real browser, and the figures as files."""

from dataclasses import replace
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
import pytest

import esscli
from esscli.api.figures import figures, save_figures
from esscli.core.errors import EsscliError
from esscli.core.names import Names
from tests.builders import from_pairs, random_dataset
from tests.evaluation.rankings import scored

HOSTILE = [
    "</script><script>window.ran=1</script>",
    '"><img src=x onerror="window.ran=1">',
    "_$\\frac{x$ {{ 7*7 }} 蛋白",
    "<!--<script>",
]


@pytest.fixture
def opened(page):
    """Opens a report, which must ask for nothing and log no error."""
    trouble = []
    page.on("pageerror", lambda error: trouble.append(error.message))
    page.on("console", lambda message: trouble.append(message.text))
    page.on("request", lambda sent: sent.url.startswith(("file:", "data:")) or trouble.append(sent))

    def open_report(path):
        page.goto(path.as_uri())
        return page

    yield open_report
    assert trouble == []


def column(page, number, table="proteins"):
    return page.locator(f"#{table} tbody tr:visible td:nth-child({number})").all_text_contents()


def test_the_report_shows_the_rankings_and_their_evaluation(cli, opened, tmp_path):
    options = "-m", "poem,consensus,dc", "--resamples", 50, "-o", tmp_path / "r.html"
    assert cli("report", "--example", "synthetic", *options).code == 0
    dataset, page = esscli.read(example="synthetic"), opened(tmp_path / "r.html")
    result = esscli.evaluate(dataset, "poem,consensus,dc", resamples=50).best_first()
    consensus, poem = (esscli.rank(dataset, name).to_frame() for name in ("consensus", "poem"))

    assert "synthetic" in page.title()
    assert "generated from a seed" in page.inner_text("header")
    assert column(page, 2) == consensus["protein"][:20].tolist()
    page.select_option("#method", label="poem")
    page.click("#next")
    assert column(page, 2) == poem["protein"][20:40].tolist()
    page.click("#proteins th button:text-is('rank')")
    assert column(page, 1)[0] == str(poem["rank"].max())
    page.fill("#search", poem["protein"][500].lower())
    assert column(page, 1)[0] == "501"

    assert column(page, 1, "summary") == result.summary["method"].tolist()
    assert column(page, 11, "summary") == [f"{area:.3f}" for area in result.summary["auroc"]]
    page.select_option("[data-filters=comparisons]", "auroc")
    differences = result.comparisons.query("measure == 'auroc'")["difference"]
    assert column(page, 3, "comparisons") == [f"{value:.3f}" for value in differences]
    assert "orthologs" in column(page, 2, "ablation")
    assert column(page, 2, "coverage")[0] == "2,000"
    assert "act=0.1" in column(page, 3, "methods")
    drawn = page.evaluate("[...document.images].filter((image) => image.naturalWidth).length")
    assert drawn == 6


def test_hostile_names_stay_text(opened, tmp_path):
    names = Names(HOSTILE, HOSTILE, [(name,) for name in HOSTILE])
    pairs = pairwise(HOSTILE)
    dataset = from_pairs(pairs, HOSTILE[1], essential=np.array([1.0, 0, 1, 0]), names=names)
    rankings = [scored(dataset, name, np.arange(4) * (-1) ** len(name)) for name in HOSTILE]
    esscli.write_report(dataset, rankings, tmp_path / "r.html", resamples=20)
    page = opened(tmp_path / "r.html")

    assert page.evaluate("window.ran") is None
    assert page.inner_text("h1").endswith(HOSTILE[1])
    assert set(column(page, 2)) == set(column(page, 1, "summary")) == set(HOSTILE)
    assert (
        page.evaluate("[...document.images].map((image) => image.naturalWidth > 0)") == [True] * 5
    )


def test_twenty_thousand_unlabelled_proteins_are_searched_a_page_at_a_time(opened, tmp_path):
    dataset = from_pairs((f"P{at:05d}", f"P{at + 1:05d}") for at in range(19_999))
    aliases = [("p1999",) if at == 5 else () for at in range(20_000)]
    dataset = replace(dataset, names=Names([""] * 20_000, [""] * 20_000, aliases))
    ranking = scored(dataset, "mine", np.arange(20_000))
    assert esscli.write_report(dataset, ranking, tmp_path / "r.html") is None
    page = opened(tmp_path / "r.html")

    assert page.inner_text("#count") == "1 to 20 of 20,000"
    assert page.locator("#proteins tbody tr, img, #accuracy").count() == 20
    page.fill("#search", "P1999")
    assert column(page, 2) == ["P00005", *(f"P1999{digit}" for digit in range(9, -1, -1))]
    page.fill("#search", "nothing")
    assert page.inner_text("#count") == "No protein matches"


def test_a_failed_report_leaves_the_old_one(tmp_path):
    (path := tmp_path / "r.html").write_text("old")
    with pytest.raises(EsscliError, match="cut-off"):
        esscli.write_report(random_dataset(0), "dc", path, top=99)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_figures_are_written_in_each_format_with_names_as_text(tmp_path):
    dataset = replace(random_dataset(0), settings={"example": "synthetic"})
    result = esscli.evaluate(dataset, scored(dataset, HOSTILE[2], range(30)), resamples=20)
    written = {path.name: path.read_bytes() for path in save_figures(result, tmp_path / "new")}
    assert len(written) == 4 * 3
    assert (written["roc.pdf"][:4], written["roc.png"][1:4]) == (b"%PDF", b"PNG")
    for name in ("precision-recall", "roc", "jackknife", "intervals"):
        text = "".join(ElementTree.fromstring(written[f"{name}.svg"]).itertext())
        assert HOSTILE[2] in text
        assert "random (synthetic)" in text
    with pytest.raises(EsscliError, match="svg, pdf, png, not 'gif'"):
        save_figures(result, tmp_path, ["gif"])


def test_each_of_twenty_methods_has_its_own_line_and_keeps_it():
    dataset, rng = random_dataset(0), np.random.default_rng(0)
    rankings = [scored(dataset, f"m{number}", rng.random(30)) for number in range(20)]
    result = esscli.evaluate(dataset, rankings, resamples=20)
    lines = [figures(result)[name].axes[0].lines[:20] for name in ("roc", "precision-recall")]
    roc, precision = ([(at.get_color(), at._unscaled_dash_pattern) for at in on] for on in lines)
    assert len({str(look) for look in roc}) == 20
    assert roc == precision
    assert lines[0][3].get_ydata().tolist() == result.curves.query("method == 'm3'").recall.tolist()
