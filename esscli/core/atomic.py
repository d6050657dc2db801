"""Output files that appear whole or not at all."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from esscli.core.errors import EsscliError


@contextmanager
def replacing(path: str | Path) -> Iterator[Path]:
    """Give a draft path to write to, which takes the place of `path` if the block succeeds."""
    target = Path(path).expanduser()
    try:
        if target.is_char_device() or target.is_fifo():
            yield target
            return
        target = target.resolve()
        draft = target.with_name(f".esscli-{secrets.token_hex(6)}{target.suffix}")
        try:
            draft.touch(exist_ok=False)
            if target.is_file():
                shutil.copymode(target, draft)
            yield draft
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise EsscliError(f"Cannot write {path}: {error.strerror or error}.") from error
