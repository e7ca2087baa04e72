"""Progress reporting on standard error: a bar on a terminal, and periodic lines in a log."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

Item = TypeVar("Item")

_BAR_DELAY_S = 0.5
_LOG_INTERVAL_S = 10.0


class Progress:
    """Counts completed steps. A short task prints nothing and does not import Rich."""

    def __init__(self, title: str, total: int | None) -> None:
        self._title = title
        self._total = total
        self._completed = 0
        self._note = ""
        self._started_at = time.monotonic()
        self._is_terminal = sys.stderr.isatty()
        self._next_update_at = self._started_at + (_BAR_DELAY_S if self._is_terminal else _LOG_INTERVAL_S)
        self._redraw: Callable[[], None] | None = None
        self.close: Callable[[], None] = lambda: None

    def advance(self, steps: int = 1, *, note: str | None = None) -> None:
        self._completed += steps
        if note is not None:
            self._note = note
        now = time.monotonic()
        if now < self._next_update_at:
            return
        if self._is_terminal:
            self._redraw = self._redraw or self._open_bar()
            self._redraw()
            self._next_update_at = now + 0.1
        else:
            count = f"{self._completed:,}" + (f" of {self._total:,}" if self._total else "")
            line = f"{self._title}: {count} after {now - self._started_at:.0f} s {self._note}"
            print(line.rstrip(), file=sys.stderr, flush=True)
            self._next_update_at = now + _LOG_INTERVAL_S

    def _open_bar(self) -> Callable[[], None]:
        from rich import progress
        from rich.console import Console

        bar = progress.Progress(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.MofNCompleteColumn(),
            progress.TimeRemainingColumn(),
            progress.TextColumn("{task.fields[note]}", markup=False),
            console=Console(stderr=True),
            transient=True,
            redirect_stdout=sys.stdout.isatty(),
        )
        task = bar.add_task(self._title, total=self._total, note="")
        bar.start()
        self.close = bar.stop
        return lambda: bar.update(task, completed=self._completed, note=self._note)


@contextmanager
def show_progress(title: str, total: int | None = None) -> Iterator[Progress]:
    counter = Progress(title, total)
    try:
        yield counter
    finally:
        counter.close()


def track_progress(items: Iterable[Item], title: str, total: int | None = None) -> Iterator[Item]:
    """Yield `items`, reporting progress under `title`. `total` is the expected item count."""
    with show_progress(title, total) as counter:
        for item in items:
            yield item
            counter.advance()
