"""What a reader of mappings yields for each chunk of its file."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from esscli.loaders.records import joined


class Part:
    """Some rows of a mapping.

    Args:
        records: Each row's record.
        fields: The records' names, as `records.field` gives them.
        organisms: Each row's organism, where the file says.
    """

    def __init__(
        self, records: pd.Series, fields: Iterable[pd.DataFrame], organisms: ArrayLike = 0
    ) -> None:
        self.rows = pd.DataFrame({"record": records.array, "taxon": np.asarray(organisms)})
        self.names = joined(fields)


def line_records(rows: pd.DataFrame) -> pd.Series:
    """Records for a mapping that has a row for each gene."""
    return rows.index.to_series()
