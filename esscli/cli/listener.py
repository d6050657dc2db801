"""Progress and notes on standard error."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

lazy from rich import progress
lazy from rich.console import Console

from esscli.core.progress import Advance, Listener

_LOG_AFTER = 3.0
_LOG_EVERY = 15.0


class TerminalListener(Listener):
    """Bars that vanish when their work is done."""

    @cached_property
    def _bars(self) -> progress.Progress:
        return progress.Progress(
            progress.SpinnerColumn(),
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            progress.TimeElapsedColumn(),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=False,
        )

    @contextmanager
    def step(self, title: str, total: float | None) -> Iterator[Advance]:
        task = self._bars.add_task(title, total=total)
        self._bars.start()
        try:
            yield lambda amount: self._bars.advance(task, amount)
        finally:
            self._bars.remove_task(task)
            if not self._bars.tasks:
                self._bars.stop()

    def note(self, text: str) -> None:
        self._bars.console.print(text, markup=False, highlight=False, emoji=False, soft_wrap=True)


class LogListener(Listener):
    """Plain lines, for a log: work is mentioned only when it lasts."""

    @contextmanager
    def step(self, title: str, total: float | None) -> Iterator[Advance]:
        done = 0.0
        finished = threading.Event()

        def advance(amount: float) -> None:
            nonlocal done
            done += amount

        def watch() -> None:
            wait = _LOG_AFTER
            while not finished.wait(wait):
                self.note(f"{title}: {done / total:.0%}" if total else f"{title} ...")
                wait = _LOG_EVERY

        threading.Thread(target=watch, daemon=True).start()
        try:
            yield advance
        finally:
            finished.set()

    def note(self, text: str) -> None:
        print(text, file=sys.stderr)
