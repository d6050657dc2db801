"""What every reader of labels gives, and the choice of one screen among a file's many."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from esscli.core.dataset import Floats
from esscli.loaders.identifiers import Lexicon, Positions
from esscli.loaders.layout import key
from esscli.loaders.options import Options
from esscli.loaders.table import Table
from esscli.loaders.tally import Tally


@dataclass(frozen=True)
class Calls:
    """Each row's protein, if it has one, and 1, 0, or NaN for a conditional or unknown call."""

    proteins: Positions
    values: Floats


@dataclass(frozen=True)
class Job:
    """A file of labels, with the network that they are for and its organism, if known."""

    table: Table
    lexicon: Lexicon
    taxon: int
    options: Options
    tally: Tally

    def choose_screen(
        self, screens: pd.Series, names: pd.Series, likely: list[str], about: Mapping[str, str] = {}
    ) -> pd.Series:
        """Which rows are of the screen that the user names, or of the only likely one."""
        every = screens.unique().tolist()
        if (wanted := self.options.screen) is not None:
            chosen = [screen for screen in every if key(screen) == key(str(wanted))]
        else:
            chosen = likely if len(every) > 1 or self.taxon else every
        if len(chosen) != 1 and (wanted is not None or len(every) > 1 or about):
            found = pd.Series(self.lexicon.match(names, exclusive=False), index=screens.index)
            covered = found[found >= 0].groupby(screens).nunique().reindex(every, fill_value=0)
            best = covered[likely or every].sort_index().sort_values(ascending=False, kind="stable")
            listed = "; ".join(f"{s}{about.get(s, '')}: {n:,}" for s, n in best.head(10).items())
            cause = (
                f"it has no data set {wanted!r}"
                if wanted is not None
                else f"it holds {len(every):,} data sets"
            )
            raise self.table.error(
                f"{cause}. Choose one with --screen. "
                f"Those that match most proteins of the network: {listed}."
            )
        screen = (chosen or every)[0]
        self.tally.notes.append(f"data set: {screen}{about.get(screen, '')}")
        self.tally.drop("another data set", int(np.sum(screens != screen)))
        return screens == screen

    def refuse_non_essential(self, sign: str) -> Exception:
        return self.table.error(
            f"this is a list of non-essential genes, as {sign}. "
            "Give the essential ones to --essential."
        )
