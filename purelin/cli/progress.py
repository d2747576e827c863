"""A progress bar for long work, drawn only on a terminal."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def progress_bar() -> Iterator[Callable[[str, int, int], None] | None]:
    """Gives a function of (what, done, total), or None where nobody would see the bar."""
    due, drawn = time.monotonic() + 0.5, 0

    def draw(what: str, done: int, total: int) -> None:
        nonlocal due, drawn
        if time.monotonic() >= due:
            line = f"[{'#' * (30 * done // max(total, 1)):<30}] {what} {done:,} of {total:,}"
            print(f"\r{line:<{drawn}}", end="", file=sys.stderr, flush=True)
            due, drawn = time.monotonic() + 0.1, len(line)

    try:
        yield draw if sys.stderr.isatty() else None
    finally:
        if drawn:
            print(f"\r{'':<{drawn}}\r", end="", file=sys.stderr, flush=True)
