"""Over-representation of annotated groups in sets of proteins."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import gammaln

from esscli.core import progress
from esscli.core.dataset import Floats

Counts = NDArray[np.int64]

_PAIRS_AT_ONCE = 1 << 21


def upper_tail(hits: Counts, marked: Counts, drawn: Counts, total: int) -> Floats:
    """The hypergeometric chance of `hits` or more marked items among `drawn` out of `total`.

    >>> round(upper_tail(np.array([2]), np.array([2]), np.array([2]), 5).item(), 12)
    0.1
    """
    # A sum must run away from the mode, or its first term can underflow. Below the mean, the
    # other tail is summed instead: that of the unmarked items.
    low = hits * total <= marked * drawn
    tail = _falling_sum(
        np.where(low, drawn - hits + 1, hits), np.where(low, total - marked, marked), drawn, total
    )
    return np.where(low, 1 - tail, tail)


def _falling_sum(hits: Counts, marked: Counts, drawn: Counts, total: int) -> Floats:
    log_factorial = gammaln(np.arange(total + 1) + 1)

    def log_choose(n: Counts | int, k: Counts) -> Floats:
        return log_factorial[n] - log_factorial[k] - log_factorial[n - k]

    tail = np.zeros(len(hits))
    live = np.flatnonzero(hits <= np.minimum(marked, drawn))
    k, m, n = hits[live], marked[live], drawn[live]
    term = np.exp(log_choose(m, k) + log_choose(total - m, n - k) - log_choose(total, n))
    while len(live):
        tail[live] += term
        term *= (m - k) * (n - k) / ((k + 1) * (total - m - n + k + 1))
        going = term > 1e-16 * tail[live]
        live, term, k, m, n = live[going], term[going], k[going] + 1, m[going], n[going]
    return tail


def benjamini_hochberg(lowest: Floats, tests: int) -> Floats:
    """Adjusted p-values, given the lowest p-values of that many tests.

    A result is exact unless it is above a p-value that was left out.

    >>> benjamini_hochberg(np.array([0.04, 0.01]), tests=4).tolist()
    [0.08, 0.04]
    """
    falling = np.argsort(-lowest)
    adjusted = np.empty(len(lowest))
    adjusted[falling] = np.minimum.accumulate(
        lowest[falling] * tests / np.arange(len(lowest), 0, -1)
    )
    return np.minimum(adjusted, 1)


def over_represented(sets: sparse.csr_array, groups: sparse.csr_array, fdr: float) -> pd.DataFrame:
    """Test every set against every group, and keep the overlaps that pass at this FDR.

    Both matrices have a row per protein of the background. Pairs that share nothing count as
    tests. `set` and `group` are column numbers; rows are ordered by set and then p-value.
    """
    total = sets.shape[0]
    by_set = sets.T.tocsr()
    set_size = np.diff(by_set.indptr).astype(np.int64)
    group_size = np.bincount(groups.indices, minlength=groups.shape[1])
    # Sets of like size share a block, so that few of its tests differ.
    order = np.argsort(set_size, kind="stable")
    tests = len(set_size) * len(group_size)
    found = []
    with progress.step("Testing for enrichment", len(order)) as advance:
        for block in np.array_split(order, 1 + tests // _PAIRS_AT_ONCE):
            shared = (by_set[block] @ groups).tocoo()
            row, group, overlap = block[shared.row], shared.col, shared.data.astype(np.int64)
            shape = (total + 1,) * 3
            case, cases = pd.factorize(
                np.ravel_multi_index((overlap, group_size[group], set_size[row]), shape)
            )
            hits, marked, drawn = np.unravel_index(cases, shape)
            p_value = upper_tail(hits, marked, drawn, total)[case]
            columns = {"set": row, "group": group, "overlap": overlap, "p_value": p_value}
            found.append(pd.DataFrame(columns)[p_value <= fdr])
            advance(len(block))
    table = pd.concat(found)
    table["q_value"] = benjamini_hochberg(table["p_value"].to_numpy(), tests)
    table = table[table["q_value"] <= fdr].sort_values(["set", "p_value", "group"])
    table["set_size"], table["group_size"] = set_size[table["set"]], group_size[table["group"]]
    table["expected"] = table["set_size"] * table["group_size"] / total
    table["fold"] = table["overlap"] / table["expected"]
    return table.reset_index(drop=True)


def shared_names(
    sets: sparse.csr_array, groups: sparse.csr_array, table: pd.DataFrame, labels: Sequence[str]
) -> list[str]:
    """For each row of `over_represented`, the proteins in the overlap, separated by spaces."""
    by_set, names = sets.T.tocsr(), np.array(labels, dtype=object)
    listed: list[str] = []
    block = (table["set_size"].cumsum() // _PAIRS_AT_ONCE).to_numpy()
    for _, rows in table.groupby(block):
        members = by_set[rows["set"].to_numpy()].indices
        shared = groups[members, np.repeat(rows["group"].to_numpy(), rows["set_size"])] > 0
        flat, ends = names[members[shared]].tolist(), rows["overlap"].cumsum().tolist()
        listed += (" ".join(flat[a:b]) for a, b in zip([0, *ends], ends, strict=False))
    return listed
