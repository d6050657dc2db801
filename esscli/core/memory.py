"""Refusal of jobs that cannot fit in this machine's memory."""

import psutil

from esscli.core.errors import LimitError


def require_memory(needed: float, job: str, advice: str) -> None:
    """Refuse `job` before it starts if it needs more bytes than are available."""
    available = psutil.virtual_memory().available
    if needed > available:
        raise LimitError(
            f"{job} needs about {needed / 1e9:,.1f} GB of memory, and "
            f"{available / 1e9:,.1f} GB is available. {advice}"
        )
