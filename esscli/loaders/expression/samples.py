"""Which columns of an expression table are samples, and the user's choice among them."""

import re
from collections.abc import Sequence
from itertools import chain

from esscli.loaders.layout import key
from esscli.loaders.matching import is_counter, is_numeric_id
from esscli.loaders.options import Options, listed
from esscli.loaders.table import Table

_STATISTIC = (
    r"mean|average|avg|ave|median|std|stdev|stddev|sd|se|sem|stderr|var|variance|cv|min|max|minimum"
    r"|maximum|sum|total|range|iqr|mad|standard(deviation|error)|deviation"
)
_NOT_A_SAMPLE = re.compile(
    rf"(row|base|overall|gene|all|grand)?({_STATISTIC})s?(expr|expression|value|tpm|fpkm|cpm|all)?\d?"
    rf"|(expr|expression|tpm|fpkm|cpm)({_STATISTIC})|aveexpr|g(weight|order)|index|unnamed0"
    r"|(gene|effective|transcript)?length|chr|chrom|chromosome|start|end|stop|strand"
    r"|(adj)?[pq](val|value|adj)|fdr|(log2?)?(fc|foldchange)|lfcse|stat|essential|label|orthologs?"
)


def sample_columns(table: Table) -> tuple[list[int], list[int]]:
    """The columns of samples, and the numeric ones that their names show not to be."""
    numeric = [
        at
        for at in range(table.width)
        if (table.is_numeric(at) or (at > 0 and table.keys[at] and not table.values(at)))
        and not is_numeric_id(table, at)
    ]
    # The first column names the gene if no other can, and numbers the rows if another does.
    if numeric[:1] == [0] and (
        len(numeric) == table.width or is_counter(table, 0) or not table.keys[0]
    ):
        numeric = numeric[1:]
    summaries = [at for at in numeric if _NOT_A_SAMPLE.fullmatch(table.keys[at])]
    return [at for at in numeric if at not in summaries], summaries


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
