"""Java's archive of loaded classes, which takes about two fifths off a start.

A server that has none writes a draft in its own folder as it ends. The draft then moves to the
cache in one step, so that servers that end together cannot spoil what all of them read.
"""

import hashlib
import shutil
from contextlib import suppress
from pathlib import Path

from esscli.core.atomic import replacing
from esscli.core.errors import EsscliError
from esscli.server import settings
from esscli.server.folder import STARTED, Folder


def flag(folder: Folder, java: Path, release: str) -> str:
    """The option that makes Java use the archive, or draft one if none fits this installation."""
    keep(folder)
    made_from = [java.resolve(), settings.cache() / f"neo4j-{release}" / "lib"]
    version = str([(path, path.stat().st_mtime_ns) for path in made_from])
    name = f"classes-{hashlib.sha256(version.encode()).hexdigest()[:12]}.jsa"
    archive = settings.cache() / name
    if folder.has_logged("archive file has been truncated"):
        archive.unlink(missing_ok=True)
    if archive.exists():
        return f"-XX:SharedArchiveFile={archive}"
    return f"-XX:ArchiveClassesAtExit={name}"


def keep(folder: Folder) -> None:
    """Move the draft of a server that has ended to the cache."""
    for draft in folder.root.glob("classes-*.jsa"):
        # A server that failed to start has loaded too few classes to be of use.
        if folder.has_logged(STARTED):
            with suppress(EsscliError), replacing(settings.cache() / draft.name) as archive:
                shutil.move(draft, archive)
        draft.unlink(missing_ok=True)
