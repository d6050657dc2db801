"""Small data sets for tests."""

import numpy as np
from hypothesis import strategies as st

from esscli.core.dataset import Activity, Dataset, Expression, simple_edges


def from_pairs(pairs, name="toy", **inputs):
    """A data set from pairs of identifiers, such as `"AB BC"` or `[("A", "B")]`."""
    pairs = pairs.split() if isinstance(pairs, str) else list(pairs)
    proteins = tuple(sorted({end for pair in pairs for end in pair}))
    position = {protein: at for at, protein in enumerate(proteins)}
    edges = simple_edges([position[a] for a, _ in pairs], [position[b] for _, b in pairs])
    return Dataset(name, proteins, edges, **inputs)


def random_dataset(seed, size=30, density=0.2, times=4, name="random"):
    """A random network with every input but annotations. It may be disconnected."""
    rng = np.random.default_rng(seed)
    linked = np.triu(rng.random((size, size)) < density, 1)
    linked[0, 1] = True
    edges = simple_edges(*np.nonzero(linked))
    flags = rng.random((size, times)) < 0.6
    flags[:2, 0] = True
    values = rng.gamma(2.0, 1.0, (size, times))
    values[rng.random(size) < 0.1] = np.nan
    labels = tuple(f"t{time}" for time in range(1, times + 1))
    return Dataset(
        name,
        tuple(f"P{at:05d}" for at in range(size)),
        edges,
        expression=Expression(values, labels),
        activity=Activity.induced(labels, flags, edges),
        orthologs=rng.integers(1, 20, size).astype(float),
        essential=(np.arange(size) % 3 == 0).astype(float),
    )


datasets = st.builds(
    random_dataset,
    st.integers(0, 2**32),
    st.integers(4, 30),
    st.floats(0.05, 0.7),
    st.integers(1, 5),
)
