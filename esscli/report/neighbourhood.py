"""A picture of one protein among its partners."""

from collections.abc import Iterable
from pathlib import Path

import networkx as nx
import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from esscli.core.dataset import Dataset
from esscli.report.figures import save_figure

_CLASSES = {"essential": "#E69F00", "not essential": "#56B4E9", "no label": "#CCCCCC"}


def draw_neighbourhood(
    dataset: Dataset, protein: str, partners: Iterable[str], path: str | Path
) -> None:
    """Draw a protein in a ring of its partners, with the interactions among them all."""
    centre, around = dataset.proteins.index(protein), set(partners)
    ring = [at for at, name in enumerate(dataset.proteins) if name in around]
    edges = dataset.edges[np.isin(dataset.edges, [centre, *ring]).all(axis=1)]
    among = nx.Graph(edges.tolist()).subgraph(ring)
    # Partners that interact with each other sit side by side.
    clusters = nx.community.louvain_communities(among, seed=0) if among.size() else [ring]
    ring = [at for cluster in sorted(clusters, key=len, reverse=True) for at in sorted(cluster)]
    angles = np.linspace(0, 2 * np.pi, len(ring), endpoint=False)
    place = np.zeros((len(dataset.proteins), 2))
    place[ring] = np.column_stack([np.sin(angles), np.cos(angles)])

    figure = Figure((5.5, 5.5))
    axes = figure.add_subplot(aspect="equal", xlim=(-1.4, 1.4), ylim=(-1.3, 1.25))
    axes.set_axis_off()
    spoke = (edges == centre).any(axis=1)
    colours = np.where(spoke, "#DDDDDD", "#888888").tolist()
    axes.add_collection(
        LineCollection(list(place[edges]), colors=colours, linewidths=0.6, zorder=1)
    )
    shown, symbols = np.array([centre, *ring]), dataset.symbols
    label = np.full(len(shown), np.nan) if dataset.essential is None else dataset.essential[shown]
    for (name, colour), chosen in zip(
        _CLASSES.items(), (label == 1, label == 0, np.isnan(label)), strict=True
    ):
        if chosen.any():
            sizes = np.where(shown[chosen] == centre, 1100, 110)
            across, up = place[shown[chosen]].T
            axes.scatter(across, up, sizes, colour, edgecolors="white", zorder=2)
            axes.plot([], [], "o", color=colour, label=name)
    for at in shown:
        x, y = place[at] * 1.1
        side = "center" if abs(x) < 0.05 else "left" if x > 0 else "right"
        axes.text(x, y, symbols[at], size=8, ha=side, va="center", parse_math=False)
    axes.legend(loc="lower center", ncols=3, frameon=False, fontsize=8)
    degree = np.count_nonzero(dataset.edges == centre)
    title = f"{symbols[centre]} in {dataset.title}: {len(ring)} of its {degree} partners"
    axes.set_title(title, size=9, parse_math=False)
    save_figure(figure, path)
