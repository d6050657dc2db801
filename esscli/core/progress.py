"""Progress and notes from long work. Silent until a listener is installed."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar

Advance = Callable[[float], None]


class Listener:
    """Receives progress and notes; this base class ignores them."""

    def step(self, title: str, total: float | None) -> AbstractContextManager[Advance]:
        return nullcontext(lambda amount: None)

    def note(self, text: str) -> None:
        pass


_SILENT = Listener()
_listener: ContextVar[Listener] = ContextVar("listener", default=_SILENT)


@contextmanager
def listening(listener: Listener = _SILENT) -> Iterator[None]:
    """Send progress to `listener` within the block; with none, silence it."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def step(title: str, total: float | None = None) -> AbstractContextManager[Advance]:
    """Announce a piece of work; the block gets a function to call with each amount done."""
    return _listener.get().step(title, total)


def note(text: str) -> None:
    """Tell the user something that is not data."""
    _listener.get().note(text)
