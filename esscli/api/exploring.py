"""Questions about a stored data set, each answered as a DataFrame."""

from pathlib import Path

import numpy as np
import pandas as pd

from esscli.api import browser, explaining
from esscli.api.store import Store, as_frame
from esscli.core.errors import InputError
from esscli.cypher import details, reading, scores
from esscli.cypher.manifest import Manifest
from esscli.cypher.runner import Transaction
lazy from esscli.analysis import summaries
lazy from esscli.report.neighbourhood import draw_neighbourhood

_PARTNERS_DRAWN = 30


def _partners(tx: Transaction, stored: Manifest, protein: str) -> pd.DataFrame:
    frame = as_frame(*details.partners(tx, stored, protein))
    if strength := explaining.strength_column(frame):
        frame = frame.astype({strength: float})
        frame = frame.sort_values(strength, ascending=False, kind="stable", ignore_index=True)
    return frame


class Exploring(Store):
    """A protein may be given by its identifier, its symbol or an alias."""

    def explain(
        self, protein: str, dataset: str | None = None, picture: str | Path | None = None
    ) -> pd.DataFrame:
        """A protein's ranks, their parts, its modules, partners, time points and annotations.

        With `picture`, its strongest partners are also drawn to that PNG, SVG or PDF file.
        """

        def work(tx: Transaction, stored: Manifest) -> pd.DataFrame:
            data = reading.read_dataset(tx, stored, ["network", "essential"] if picture else ())
            key = data.proteins[data.find(protein)]
            partners = _partners(tx, stored, key)
            about = details.details(tx, stored, key)
            symbols = dict(zip(data.proteins, data.symbols, strict=True))
            rows = list(explaining.rows(key, stored, scores.runs(tx), about, partners, symbols))
            if link := browser.neighbourhood_link(self.connection, stored.name, key):
                rows.append(("browser", "neighbourhood", None, None, link))
            if picture:
                draw_neighbourhood(data, key, partners["protein"].head(_PARTNERS_DRAWN), picture)
            return as_frame(explaining.COLUMNS, rows)

        return self._read(dataset, work)

    def neighbourhood(
        self, protein: str, dataset: str | None = None, time: int | str | None = None
    ) -> pd.DataFrame:
        """A protein's partners, strongest first; with `time`, just those active with it then."""

        def work(tx: Transaction, stored: Manifest) -> pd.DataFrame:
            data = reading.read_dataset(tx, stored, ())
            frame = _partners(tx, stored, data.proteins[data.find(protein)])
            if time is None:
                return frame
            index = details.time_index(stored, time)
            return frame.loc[[index in times for times in frame["active_at"]]]

        return self._read(dataset, work).reset_index(drop=True)

    def active(
        self, time: int | str, dataset: str | None = None, proteins: bool = False
    ) -> pd.DataFrame:
        """The interactions that are active at a time point, or else the proteins."""
        index, data = self._read(
            dataset,
            lambda tx, stored: (
                details.time_index(stored, time) - 1,
                reading.read_dataset(tx, stored, ["activity"]),
            ),
        )
        assert data.activity is not None
        ids, symbols = np.array(data.proteins, dtype=object), np.array(data.symbols, dtype=object)
        first, second = data.activity.subnetworks[index].T
        if proteins:
            on = data.activity.flags[:, index]
            partners = np.bincount(np.append(first, second), minlength=len(ids))
            columns = {"protein": ids[on], "symbol": symbols[on], "active_partners": partners[on]}
            return pd.DataFrame(columns)
        ends = {"protein_a": ids[first], "protein_b": ids[second]}
        return pd.DataFrame(ends | {"symbol_a": symbols[first], "symbol_b": symbols[second]})

    def hubs(
        self,
        dataset: str | None = None,
        method: str = "poem",
        hub_class: str | None = None,
        min_degree: int = 0,
    ) -> pd.DataFrame:
        """A stored ranking's hubs, with their degree and mean correlation with their partners."""
        if hub_class not in (None, "date", "party"):
            raise InputError(f"The hub class must be date or party, not {hub_class!r}.")
        data, (ranking,) = self.snapshot(dataset, ["network", "expression", "essential"], [method])
        frame = summaries.hubs(data, ranking)
        if hub_class:
            frame = frame[frame["hub_class"] == hub_class]
        return frame[frame["degree"] >= min_degree].reset_index(drop=True)

    def modules(
        self, dataset: str | None = None, method: str = "poem", similarity: float = 0.8
    ) -> pd.DataFrame:
        """A stored ranking's modules, grouped where their Jaccard index reaches `similarity`."""
        data, (ranking,) = self.snapshot(dataset, ["essential", "complexes"], [method], whole=True)
        return summaries.modules(data, ranking, similarity)

    def compare(
        self,
        method: str,
        other_method: str | None = None,
        *,
        dataset: str | None = None,
        other_dataset: str | None = None,
    ) -> pd.DataFrame:
        """How ranks move from one stored ranking to another: of another method, or data set."""
        if other_method is None and other_dataset is None:
            raise InputError("To compare, name two methods or two data sets.")
        _, (first,) = self.snapshot(dataset, (), [method])
        _, (second,) = self.snapshot(other_dataset or dataset, (), [other_method or method])
        return summaries.movement(first, second)
