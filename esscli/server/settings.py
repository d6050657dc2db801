"""What the environment says about the local server."""

import os
import re
from pathlib import Path

import platformdirs

from esscli.core.errors import InputError

# Each release has a list of its jars in `jars/`, and starts from this class. The first is the
# default.
RELEASES = {
    "5.26.30": "org.neo4j.server.CommunityEntryPoint",
    "2026.08.1": "org.neo4j.server.Neo4jCommunity",
}


def variable(name: str) -> str | None:
    """An environment variable's value; None if it is unset or blank."""
    return os.environ.get(name, "").strip() or None


def home() -> Path:
    """The folder of the local server's data: `ESSCLI_HOME`, or the user's data folder."""
    folder = variable("ESSCLI_HOME") or platformdirs.user_data_dir("esscli", appauthor=False)
    return Path(folder).expanduser().resolve()


def cache() -> Path:
    """The folder of downloads, which all homes share: `ESSCLI_CACHE`, or the user's cache."""
    folder = variable("ESSCLI_CACHE") or platformdirs.user_cache_dir("esscli", appauthor=False)
    return Path(folder).expanduser().resolve()


def release() -> str:
    """The release of Neo4j to run."""
    chosen = variable("ESSCLI_NEO4J") or next(iter(RELEASES))
    if chosen not in RELEASES:
        raise InputError(f"ESSCLI_NEO4J is {chosen!r}. Choose {' or '.join(RELEASES)}.")
    return chosen


def heap_megabytes() -> int | None:
    """The largest heap that `ESSCLI_HEAP` allows; None leaves it at half of the memory."""
    if not (given := variable("ESSCLI_HEAP")):
        return None
    if not (size := re.fullmatch(r"(\d+(?:\.\d+)?) ?([mg])(?:i?b)?", given.lower())):
        raise InputError(f"ESSCLI_HEAP is {given!r}. Write a size such as 512m or 8g.")
    return round(float(size[1]) * (1024 if size[2] == "g" else 1))


def port(protocol: str) -> int | None:
    """The port that `ESSCLI_BOLT_PORT` or `ESSCLI_HTTP_PORT` asks for."""
    name = f"ESSCLI_{protocol.upper()}_PORT"
    if not (given := variable(name)):
        return None
    if not (given.isdecimal() and 0 < int(given) < 2**16):
        raise InputError(f"{name} is {given!r}. Write a number from 1 to 65535.")
    return int(given)
