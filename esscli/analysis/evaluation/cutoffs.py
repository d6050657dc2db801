"""Where a ranking is cut, and what the cut gets right."""

import math
from collections.abc import Iterable, Mapping
from contextlib import suppress
from fractions import Fraction
from numbers import Number
from typing import Any

import pandas as pd

from esscli.analysis.evaluation.metrics import Ordering
from esscli.core.errors import InputError

Top = int | str | Iterable[int | str]
Cutoffs = dict[str, int]

COUNTS = (100, 200, 300, 400, 500, 600)
PERCENTS = ("1%", "5%", "10%", "15%", "20%", "25%")


def cutoffs(top: Top | None, size: int, usual: Iterable[int] = COUNTS) -> Cutoffs:
    """Each cut-off's label and its number of proteins, of `size`. A percentage is rounded up.

    Without `top` they are those of `usual` that fit, or else a tenth of the proteins.

    >>> cutoffs("100, 1%", 5093)
    {'100': 100, '1%': 51}
    """
    if top is None:
        top = [count for count in usual if count <= size] or math.ceil(size / 10)
    given: Any = [top] if isinstance(top, str | Number) else top
    labels = [label.replace(" ", "") for item in given for label in str(item).split(",")]
    if not labels:
        raise InputError("Give at least one cut-off.")
    return {label: _count(label, size) for label in labels}


def _count(label: str, size: int) -> int:
    with suppress(ValueError):
        if label.endswith("%"):
            count = math.ceil(Fraction(str(float(label[:-1]))) * size / 100)
        else:
            count = int(label)
        if 1 <= count <= size:
            return count
    raise InputError(
        f"A cut-off is a number of proteins from 1 to {size:,}, or a percentage such as 5%, "
        f"not {label!r}."
    )


def headline(ordering: Ordering, top: Cutoffs) -> dict[str, float]:
    """The essentials above each cut-off, average precision and AUROC."""
    precision, auroc = ordering.measure()[:, 0]
    hits = {f"top_{label}": float(ordering.hits(count)) for label, count in top.items()}
    return hits | {"average_precision": precision, "auroc": auroc}


def classification(orderings: Mapping[str, Ordering], top: Cutoffs) -> pd.DataFrame:
    """The measures of calling every protein above a cut-off essential, and no other.

    NPV is undefined when the cut-off takes every protein.
    """
    rows = []
    for name, ordering in orderings.items():
        size, positive = len(ordering), int(ordering.essential.sum())
        for label, k in top.items():
            right = float(ordering.hits(k))
            rightly_out = size - positive - (k - right)
            rows.append(
                {
                    "method": name,
                    "cutoff": label,
                    "k": k,
                    "essentials": right,
                    "sensitivity": right / positive,
                    "specificity": rightly_out / (size - positive),
                    "ppv": right / k,
                    "npv": rightly_out / (size - k) if k < size else math.nan,
                    "f": 2 * right / (k + positive),
                    "accuracy": (right + rightly_out) / size,
                }
            )
    return pd.DataFrame(rows)


def overlap(first: Ordering, second: Ordering, k: int) -> dict[str, float]:
    """What two lists of `k` share, and how many essentials each has among its others.

    Each list breaks its ties on its own. With no others, their essential share is undefined.
    """
    both = first.inclusion(k) * second.inclusion(k)
    shared, shared_essentials = float(both.sum()), float(both[first.essential].sum())
    row = {"k": k, "shared": shared, "different": k - shared}
    for side, ordering in (("method", first), ("reference", second)):
        own = float(ordering.hits(k)) - shared_essentials
        row[f"{side}_essentials"] = own
        row[f"{side}_share"] = own / (k - shared) if shared < k else math.nan
    return row
