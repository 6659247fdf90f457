"""Showing how far a job has got."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator
from datetime import timedelta

from . import _native

_REDRAW_SECONDS = 0.5


@contextlib.contextmanager
def watcher(
    job: _native.Job, progress: bool | Callable[[float], object] | None
) -> Iterator[Callable[[], None]]:
    """A function for the driver to call often, which does what `progress` asks for."""
    if progress is None:
        progress = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    line = _Line(job)

    def watch() -> None:
        if callable(progress):
            progress(job.share_done())
        elif progress:
            line.redraw()

    try:
        yield watch
    finally:
        line.finish()


class _Line:
    """A line of standard error that is written over. Terminals and notebooks both obey `\\r`."""

    def __init__(self, job: _native.Job) -> None:
        self._job = job
        self._started = self._next_drawing = time.monotonic()
        self._width = 0

    def redraw(self) -> None:
        if time.monotonic() >= self._next_drawing:
            self._draw(end="")

    def finish(self) -> None:
        if self._width:
            self._draw(end="\n")

    def _draw(self, end: str) -> None:
        now = time.monotonic()
        text = f"{timedelta(seconds=int(now - self._started))} {self._job.summary()}"
        print(f"\r{text:{self._width or 1}}", end=end, file=sys.stderr, flush=True)
        self._width, self._next_drawing = len(text), now + _REDRAW_SECONDS
