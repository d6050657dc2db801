"""Why Java or Neo4j failed, in one sentence."""

import re
import shutil
from pathlib import Path

_LEAST_FREE_BYTES = 20e6
_ADVICE = {
    r"java\.lang\.OutOfMemoryError|[Tt]oo small (maximum|initial) heap|GC triggered before VM": (
        "its heap is too small. Raise ESSCLI_HEAP (256m at least), or unset it."
    ),
    r"Invalid memory configuration|Could not reserve enough space|Invalid maximum heap": (
        "its heap does not fit in this machine's memory. Lower ESSCLI_HEAP."
    ),
    r"No space left on device|Disk quota exceeded|not enough space on the disk": (
        "the disk is full. Free some space, or name a folder on another disk in ESSCLI_HOME."
    ),
    r"UnsupportedClassVersionError|Unrecognized (VM )?option": (
        "this Java cannot run it. Name a Java 21 in ESSCLI_JAVA, or unset that."
    ),
}


def explain(log: str, folder: Path) -> str:
    """The known cause that a log shows, with its remedy, or else the log's deepest cause."""
    if shutil.disk_usage(folder).free < _LEAST_FREE_BYTES:
        log += "\nNo space left on device"  # which a full disk keeps out of the log
    for sign, advice in _ADVICE.items():
        if re.search(sign, log):
            return advice
    said = (
        re.findall(r"^Caused by: (?:\S+: )?(.+)", log, re.MULTILINE)
        or re.findall(r" ERROR +(.+)", log)
        or log.strip().splitlines()
        or ["it gave no reason"]
    )
    return said[-1].strip().rstrip(".") + "."
