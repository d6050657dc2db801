"""Watching and ending a server that need not be this program's child."""

import time
from contextlib import suppress

import psutil

_GRACE_SECONDS = 120


def has_ended(process: psutil.Process) -> bool:
    """Whether it is gone or a zombie, which in a container may never be collected."""
    with suppress(psutil.NoSuchProcess):
        if process.is_running():
            # A zombie that still has threads still holds its files and ports.
            return process.status() == psutil.STATUS_ZOMBIE and process.num_threads() <= 1
    return True


def end(process: psutil.Process) -> None:
    """Ask it to end, and in time make it: Neo4j recovers from that at its next start."""
    deadline = time.monotonic() + _GRACE_SECONDS
    with suppress(psutil.NoSuchProcess):
        process.terminate()
        while not has_ended(process):
            if time.monotonic() > deadline:
                process.kill()
            time.sleep(0.02)
