"""The ways of writing yes and no."""

import re

_TRUE = re.compile(r"1([.,]0*)?(e\+0+)?|t|true|y|yes", re.IGNORECASE)
_FALSE = re.compile(r"0([.,]0*)?(e\+0+)?|f|false|n|no", re.IGNORECASE)


def truth(cell: str) -> bool | None:
    """What a cell says; None if it is neither.

    >>> truth("TRUE"), truth("0.0"), truth("10")
    (True, False, None)
    """
    return True if _TRUE.fullmatch(cell) else False if _FALSE.fullmatch(cell) else None
