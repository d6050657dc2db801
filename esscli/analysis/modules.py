"""POEM's overlapping modules, grown from the neighbourhoods of a weighted network."""

import numpy as np

from esscli.analysis.method import Parameter
from esscli.analysis.network import Network, denoise
from esscli.analysis.triangles import Positions, Triangles
from esscli.core.dataset import Flags, Floats
from esscli.core.ranking import Modules, Scores

ACT = Parameter(
    "act",
    0.1,
    "A protein leaves a module that holds this share of its weighted degree, or less",
    low=0,
    high=1,
)
CITATION = "Zhao et al. 2014"
SMALLEST_MODULE = 4

# A share that is ACT but for rounding, such as 0.3 / 3 against 0.1, counts as ACT.
_SHARE_TOLERANCE = 1e-9
_HUB_CLASSES = np.array([None, "party", "date"], dtype=object)


class Candidates:
    """Every protein's neighbourhood as a candidate module: all of POEM that ACT leaves alone.

    Each interaction of weight other than 0 makes two offers of membership: one from the tail of
    its arc, as seed, to the head, and one back. Arrays over offers have those two as their rows.
    """

    def __init__(self, network: Network, weight: Floats) -> None:
        kept = weight != 0
        self.edge_weight = np.where(kept, weight, np.nan)
        if not kept.all():
            network, weight = Network(network.size, network.edges[kept]), weight[kept]
        self._size = network.size
        self._arcs = arcs = network.triangles
        self._weight = weight[arcs.edge]
        self._seed = np.stack([arcs.tail, arcs.head])
        self._member = self._seed[::-1]

        strength = network.signed_total(weight)
        self._order = np.argsort(-(strength / (network.degree + 1)).round(12), kind="stable")
        whole = strength[self._member]
        inside = _inner_degree(arcs, self._weight, None)
        self._share = np.divide(inside, whole, out=np.full(whole.shape, -np.inf), where=whole != 0)

    def scores(self, act: float) -> Scores:
        """Each protein's weighted degree within its modules, summed, and its hub class."""
        modules = self._modules(act)
        count = np.bincount(modules.member, minlength=self._size)
        total = np.bincount(modules.member, modules.weighted_degree, self._size).astype(float)
        return Scores(
            score=np.where(count > 0, denoise(total, count.astype(float)), np.nan),
            parts={"hub_class": _HUB_CLASSES[np.minimum(count, 2)], "modules": count},
            modules=modules,
            edge_weight=self.edge_weight,
        )

    def _modules(self, act: float) -> Modules:
        stays = self._share > act + _SHARE_TOLERANCE
        seeds = _untagged(self._order, self._seed[~stays], self._member[~stays])
        seeds &= np.bincount(self._seed[stays], minlength=self._size) + 1 >= SMALLEST_MODULE
        stays &= seeds[self._seed]

        seed, founders = self._seed[stays], np.flatnonzero(seeds)
        to_seed = np.broadcast_to(self._weight, stays.shape)[stays]
        inside = _inner_degree(self._arcs, self._weight, stays)[stays]
        inside = np.concatenate([inside, np.bincount(seed, to_seed, self._size)[founders]])
        member = np.concatenate([self._member[stays], founders])
        seed = np.concatenate([seed, founders])
        order = np.argsort(seed * self._size + member)
        return Modules(seed[order], member[order], denoise(inside[order]))


def _untagged(order: Positions, seed: Positions, removed: Positions) -> Flags:
    """Who gets to seed, when each does so in `order` and tags the proteins that it removes."""
    removed = removed[np.argsort(seed)]
    counts = np.bincount(seed, minlength=len(order))
    start = [0, *np.cumsum(counts).tolist()]
    tagged = np.zeros(len(order), dtype=bool)
    seeds = tagged.copy()
    for protein in order.tolist():
        if not tagged[protein]:
            seeds[protein] = True
            tagged[removed[start[protein] : start[protein + 1]]] = True
    return seeds


def _inner_degree(arcs: Triangles, weight: Floats, stays: Flags | None) -> Floats:
    """WD(member, module) for each offer, among the offers that stay (by default all).

    It is the member's weight to the seed, plus that of the far side of each triangle on them.
    """
    inside = np.stack([weight, weight])
    out, back = 0, 1
    for ab, ac, bc in arcs.blocks("Weighing modules"):
        for (way, near), (other_way, other), far in (
            ((out, ab), (out, ac), bc),
            ((back, ab), (out, bc), ac),
            ((back, ac), (back, bc), ab),
        ):
            both: slice | Positions = slice(None)
            if stays is not None:
                both = np.flatnonzero(stays[way][near] & stays[other_way][other])
            gain = weight[far[both]]
            np.add.at(inside[way], near[both], gain)
            np.add.at(inside[other_way], other[both], gain)
    return inside
