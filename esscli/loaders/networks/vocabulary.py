"""Numbers for the distinct texts of a file, which stay the same from chunk to chunk."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray


class Vocabulary:
    """Numbers each text by its position in `texts`, which grows as new ones are met.

    >>> known = Vocabulary()
    >>> [known.codes(pd.Series(list(chunk))).tolist() for chunk in ("bab", "ca")]
    [[0, 1, 0], [2, 1]]
    """

    def __init__(self) -> None:
        self.texts = pa.array([], pa.large_string())

    def codes(self, cells: pd.Series) -> NDArray[np.int32]:
        texts = pa.array(cells, pa.large_string())
        found = pc.index_in(texts, self.texts)
        if found.null_count:
            self.texts = pa.concat_arrays([self.texts, texts.filter(found.is_null()).unique()])
            found = pc.index_in(texts, self.texts)
        return np.asarray(found)
