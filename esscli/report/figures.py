"""Figures for a paper, drawn from an evaluation's or a sweep's tables."""

import io
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib.style
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from esscli.core.atomic import replacing
from esscli.core.errors import InputError

# No date goes into a file, so the same data gives the same bytes.
FORMATS: dict[str, dict[str, Any]] = {
    "svg": {"Date": None},
    "pdf": {"CreationDate": None},
    "png": {},
}

# Okabe and Ito's colours, which colour-blind readers can tell apart, less their pale yellow.
_COLOURS = ("#0072B2", "#D55E00", "#009E73", "#000000", "#E69F00", "#CC79A7", "#56B4E9")
_DASHES = ("solid", (0, (4, 1.5)), (0, (1, 1.2)), (0, (5, 1.2, 1, 1.2)))
_GREY = "#B0B0B0"
_LONGEST_NAME = 32
_STYLE: dict[Any, Any] = {
    "text.parse_math": False,
    "font.size": 8,
    "axes.titlesize": 8,
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "figure.titlesize": 9,
    "grid.color": "#E8E8E8",
    "legend.frameon": False,
    "legend.fontsize": 7.5,
    "legend.handlelength": 2.6,
    "legend.labelspacing": 0.35,
    "savefig.dpi": 300,
    "savefig.bbox": "tight",
    "svg.fonttype": "none",
    "svg.hashsalt": "esscli",
    "pdf.fonttype": 42,
}
_AXES = {
    "k": "Proteins at the top of the ranking",
    "essentials": "Essential proteins among them",
    "recall": "Recall (sensitivity)",
    "precision": "Precision",
    "false_positive_rate": "False positive rate",
    "average_precision": "Average precision",
    "auroc": "AUROC",
    "spearman": "Spearman's correlation with the real network's ranks",
    "network": "Network",
}


@contextmanager
def styled() -> Iterator[None]:
    """The look of every figure, in which a dollar sign is only text."""
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        yield


def _label(name: object) -> str:
    text = "".join(letter if letter.isprintable() else " " for letter in str(name))
    return text if len(text) <= _LONGEST_NAME else text[: _LONGEST_NAME - 1] + "…"


def _line(place: int) -> dict[str, Any]:
    """The look of the line in that place of the legend. The first few stand out."""
    tier, colour = divmod(place, len(_COLOURS))
    return {
        "color": _COLOURS[colour],
        "linestyle": _DASHES[tier % len(_DASHES)],
        "linewidth": 0.8 if tier else 1.3,
        "zorder": 3 - place / 1000,
    }


def _legend(axes: Axes, entries: Sequence[tuple[str, dict[str, Any]]], title: str = "") -> None:
    axes.legend(
        [Line2D([], [], **look) for _, look in entries],
        [text for text, _ in entries],
        title=title,
        alignment="left",
        ncols=1 + len(entries) // 26,
        loc="upper left",
        bbox_to_anchor=(1.05, 1),
        borderaxespad=0,
    )


@styled()
def curve_figure(curves: pd.DataFrame, areas: pd.Series, x: str, y: str, title: str) -> Figure:
    """A line per method of `areas`, whose order fixes its look. Other curves are random orders."""
    figure = Figure((4.4, 3.9))
    axes = figure.add_subplot(title=title, xlabel=_AXES[x], ylabel=_AXES[y])
    looks = {name: _line(place) for place, name in enumerate(areas.index)}
    areas = areas.sort_values(ascending=False, kind="stable")
    chance = {"color": _GREY, "linewidth": 0.5, "zorder": 1}
    for name, points in curves.groupby("method", sort=False):
        axes.plot(points[x], points[y], **looks.get(name, chance))
    axes.set_xlim(0, curves[x].max())
    axes.set_ylim(0, 1.01 if y in ("precision", "recall") else None)
    form = ",.0f" if x == "k" else ".3f"
    entries = [(f"{area:{form}}  {_label(name)}", looks[name]) for name, area in areas.items()]
    _legend(axes, [*entries, ("random orders", chance)], _AXES.get(str(areas.name), "Area"))
    return figure


@styled()
def interval_figure(
    panels: dict[str, pd.DataFrame], order: pd.Index, axis: str, title: str, paired: bool = False
) -> Figure:
    """Panels side by side, from tables of `value`, `low` and `high` by name, in that order.

    Paired differences share one scale, and have a line at zero.
    """
    names = order[order.isin(pd.concat(panels.values()).index)][::-1]
    figure = Figure((min(7.2, 2.6 + 1.8 * len(panels)), 1.4 + 0.19 * len(names)), layout="tight")
    row = figure.subplots(1, len(panels), sharex=paired, sharey=True, squeeze=False)[0]
    for axes, (heading, table) in zip(row, panels.items(), strict=True):
        places = names.get_indexer(table.index)
        axes.hlines(places, table["low"], table["high"], color=_COLOURS[0], linewidth=1.3)
        axes.plot(table["value"], places, "o", color=_COLOURS[0], markersize=3.5)
        if paired:
            axes.axvline(0, color="#555555", linewidth=0.7, linestyle=_DASHES[1])
        axes.set_title(_label(heading))
        axes.set_yticks(range(len(names)), map(_label, names))
        axes.set_ylim(-0.7, len(names) - 0.3)
        axes.tick_params(axis="y", length=0)
        axes.locator_params(axis="x", nbins=4)
        axes.grid(axis="y")
    figure.suptitle(title)
    figure.supxlabel(axis, size=8)
    return figure


@styled()
def sweep_figure(lines: dict[str, pd.DataFrame], x: str, y: str, title: str) -> Figure:
    """A line through each table's points, with a bar of one standard deviation if it has one."""
    figure = Figure((4.4, 3.3))
    axes = figure.add_subplot(title=title, xlabel=_AXES.get(x, x), ylabel=_AXES[y])
    entries = []
    for place, (name, table) in enumerate(lines.items()):
        look: dict[str, Any] = _line(place) | {"marker": "osD^v"[place % 5], "markersize": 3}
        if table[x].dtype.kind not in "iuf":
            look |= {"linestyle": "none", "markersize": 4}
        axes.errorbar(table[x], table[y], table.get(f"{y}_sd"), elinewidth=0.7, **look)
        entries.append((_label(name), look))
    axes.grid(axis="y")
    _legend(axes, entries)
    return figure


def check_format(form: str) -> str:
    """The name of a format, from that name or a file's ending."""
    if (name := form.strip(". ").lower()) not in FORMATS:
        raise InputError(f"A figure is one of {', '.join(FORMATS)}, not {form!r}.")
    return name


@styled()
def render(figure: Figure, form: str) -> bytes:
    """The bytes of a figure as `svg`, `pdf` or `png`. In the first two, text stays text."""
    stream = io.BytesIO()
    figure.savefig(stream, format=form, metadata=FORMATS[form])
    return stream.getvalue()


def save_figure(figure: Figure, path: str | Path) -> None:
    """Write a figure in the format that the file's ending names."""
    content = render(figure, check_format(Path(path).suffix))
    with replacing(path) as draft:
        draft.write_bytes(content)
