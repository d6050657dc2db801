"""Proteins' symbols, descriptions and aliases, and look-up by any of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

UNMATCHED = -1
AMBIGUOUS = -2


@dataclass(frozen=True)
class Names:
    """One entry per protein, in the data set's order; empty where unknown."""

    symbols: Sequence[str]
    descriptions: Sequence[str]
    aliases: Sequence[Sequence[str]]


def _index(pairs: Iterable[tuple[str, int]]) -> dict[str, int]:
    index: dict[str, int] = {}
    for name, position in pairs:
        if name and index.setdefault(name, position) != position:
            index[name] = AMBIGUOUS
    return index


def locate(wanted: Iterable[str], proteins: Sequence[str], names: Names | None) -> NDArray[np.intp]:
    """Each name's position among `proteins`, or `UNMATCHED` or `AMBIGUOUS`.

    An identifier wins over a symbol, and a symbol over an alias. Letter case is ignored only
    when nothing matches exactly.

    >>> locate(["dl", "DL", "Toll", "x"], ["Dl", "dl", "toll"], None).tolist()
    [1, -2, 2, -1]
    """
    tiers = [[(name, position) for position, name in enumerate(proteins)]]
    if names is not None:
        tiers.append([(name, position) for position, name in enumerate(names.symbols)])
        tiers.append([(name, at) for at, known in enumerate(names.aliases) for name in known])
    exact: dict[str, int] = {}
    folded: dict[str, int] = {}
    for tier in reversed(tiers):
        exact |= _index(tier)
        folded |= _index((name.casefold(), position) for name, position in tier)
    return np.array(
        [
            exact[name] if name in exact else folded.get(name.casefold(), UNMATCHED)
            for name in wanted
        ],
        dtype=np.intp,
    )
