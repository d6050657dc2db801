"""Which columns of an expression table are samples, and the user's choice among them."""

import re
from collections.abc import Sequence
from itertools import chain

import numpy as np
import pandas as pd

from esscli.loaders.layout import key
from esscli.loaders.matching import is_counter, is_numeric_id
from esscli.loaders.options import Options, listed
from esscli.loaders.table import Table

_SPREAD = re.compile(r"sd|se|sem|cv|iqr|mad|std(ev|dev|err)?|var|variance|deviation|error")
_CENTRE = re.compile(
    r"(row|base)?(means?|average|avg|ave|median|min|max|minimum|maximum|sums?|total)"
)
_NOT_A_SAMPLE = re.compile(
    r"aveexpr|g(weight|order)|index|unnamed0|range|(gene|effective|transcript)?length|chr"
    r"|chrom(osome)?|start|end|stop|strand|(adj)?[pq](val|value|adj)|fdr|(log2?)?(fc|foldchange)"
    r"|lfcse|stat|essential|label|orthologs?"
)


def _has_word(heading: str, words: re.Pattern[str]) -> bool:
    return any(
        words.fullmatch(word.lower()) for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+", heading)
    )


def _is_summary(table: Table, column: int) -> bool:
    """By its heading. `mean_6h` is a time point, and `sd_6h` and `mean_all` are not."""
    heading = table.header[column] if table.keys[column] else ""
    timed = any(character.isdigit() for character in heading)
    of_spread = _has_word(heading, _SPREAD)
    statistic = of_spread or _has_word(heading, _CENTRE)
    # A sample may well be called SD1 or cv2, after its medium or strain.
    spread = of_spread and any(_has_word(name, _CENTRE) for name in table.header[:200])
    return spread or (statistic and not timed) or bool(_NOT_A_SAMPLE.fullmatch(table.keys[column]))


def _before_mean(table: Table, samples: list[int]) -> list[int]:
    """The samples up to a closing column that is their mean, whatever it is called."""
    rows = [[row[at].replace(",", ".") for at in samples] for row in table.sample[:30]]
    values = pd.to_numeric(np.ravel(rows), errors="coerce").reshape(len(rows), len(samples))
    values = values[np.isfinite(values).all(axis=1)].astype(float)
    for at in range(max(3, len(samples) - 4), len(samples)):
        spread = values[:, :at].std(axis=1)
        error = np.abs(values[:, at] - values[:, :at].mean(axis=1))[spread > 0]
        if len(error) >= 8 and np.mean(error < spread[spread > 0] / 50) > 0.9:
            return samples[:at]
    return samples


def sample_columns(table: Table) -> tuple[list[int], list[int]]:
    """The columns of samples, and the other numeric ones."""
    numeric = [
        at for at in range(table.width) if table.is_numeric(at) and not is_numeric_id(table, at)
    ]
    # The first column names the gene if no other can, and numbers the rows if another does.
    if numeric[:1] == [0] and (
        len(numeric) == table.width or is_counter(table, 0) or not table.keys[0]
    ):
        numeric = numeric[1:]
    samples = [at for at in numeric if not _is_summary(table, at)]
    empty = []
    if len(samples) > 1:
        samples = _before_mean(table, samples)
        # A sample that failed, or has no value near the top, keeps its place among the others.
        between = range(samples[0], samples[-1])
        empty = [at for at in between if table.keys[at] and not table.values(at)]
    return sorted(samples + empty), sorted({*numeric} - {*samples})


def time_points(
    table: Table, spellings: Sequence[Sequence[str]], options: Options
) -> list[list[int]]:
    """For each time point, its samples' positions among the samples.

    Args:
        spellings: Lists of the samples' names; a sample can be asked for by any of them.
    """
    count = len(spellings[0])

    def find(wanted: str | int) -> int | None:
        text = str(wanted)
        for same in (str, key) if isinstance(wanted, str) else ():
            for names in spellings:
                found = [at for at, name in enumerate(names) if same(name) == same(text)]
                if len(found) == 1 and (same is str or not re.search(r"[-+]", text)):
                    return found[0]
        return int(text) - 1 if text.isdecimal() and 0 < int(text[:9]) <= count else None

    def groups(item: str | int) -> list[list[int]]:
        if (single := find(item)) is not None:
            return [[single]]
        found = [at for at in map(find, re.split(r"\s*[-+]\s*", str(item))) if at is not None]
        if len(found) == 2 == len(str(item).split("-")) and "+" not in str(item):
            return [[at] for at in range(min(found), max(found) + 1)][
                :: 1 if found[0] < found[1] else -1
            ]
        found = [at for at in map(find, re.split(r"\s*\+\s*", str(item))) if at is not None]
        if len(found) == len(str(item).split("+")):
            return [found]
        names = ", ".join(spellings[0][:12]) + (", ..." if count > 12 else "")
        raise table.error(f"there is no sample {item!r}. Its {count} samples are {names}.")

    chosen = [group for item in listed(options.samples) for group in groups(item)]
    chosen = chosen or [[at] for at in range(count)]
    size = options.replicates or 1
    if len(chosen) % size:
        raise table.error(f"its {len(chosen)} samples do not divide into replicates of {size}.")
    return [list(chain(*chosen[at : at + size])) for at in range(0, len(chosen), size)]
