"""The folder of results. A run's files replace the last run's only when all are written."""

import os
import re
import shutil
import signal
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from purelin.errors import PurelinError

GRADES, FEEDBACK, SUMMARY, UPLOAD = "grades.csv", "feedback", "summary.md", "upload.csv"
_OURS = (FEEDBACK, SUMMARY, UPLOAD, GRADES)
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


def require_usable(out: Path, download: Path, gradebook: Path | None) -> None:
    """Nothing may be overwritten but an earlier run's results."""
    where = out.resolve()
    if download.is_dir() and where.is_relative_to(download.resolve()):
        raise PurelinError(f"--out {out} is inside the submissions; choose a folder outside them")
    for given in filter(None, [download, gradebook]):
        if any(given.resolve().is_relative_to(where / name) for name in _OURS):
            raise PurelinError(f"the results would replace {given}; move it, or change --out")
    if out.exists() and not out.is_dir():
        raise PurelinError(f"--out {out} is a file; give a folder")
    grades = out / GRADES
    is_ours = grades.is_file() and b"max_score" in grades.read_bytes()[:100]
    foreign = [] if is_ours else [out / name for name in _OURS if (out / name).exists()]
    foreign += [path for path in (out / FEEDBACK).glob("[!.]*") if path.suffix != ".md"]
    if foreign:
        raise PurelinError(
            f"{foreign[0]} is not from purelin, and would be replaced; move it, or change --out"
        )


@contextmanager
def staged(out: Path) -> Iterator[Path]:
    """A private folder to write into, whose files move to `out` if all goes well."""
    out.mkdir(parents=True, exist_ok=True)
    stage = Path(tempfile.mkdtemp(prefix=".unfinished-", dir=out))
    try:
        (stage / FEEDBACK).mkdir()
        yield stage
        _swap(stage, out)
    finally:
        shutil.rmtree(stage, ignore_errors=True)


def feedback_names(students: Iterable[str]) -> dict[str, str]:
    """File names that every system allows, and that differ in more than letter case.

    >>> feedback_names(["Ann Lee", "a/b", "A?B"])
    {'Ann Lee': 'Ann Lee.md', 'a/b': 'a_b.md', 'A?B': 'A_B_.md'}
    """
    names, taken = {}, set()
    for student in students:
        name = re.sub(r'[\x00-\x1f\x7f<>:"/\\|?*\ud800-\udfff]|^\.', "_", student)
        name = name.encode()[:200].decode(errors="ignore")
        while name.casefold() in taken or _RESERVED_ON_WINDOWS.fullmatch(name):
            name += "_"
        taken.add(name.casefold())
        names[student] = f"{name}.md"
    return names


def _swap(stage: Path, out: Path) -> None:
    """All or nothing: on Windows, a file that is open in a spreadsheet cannot be moved."""
    moves = [(out / name, stage / f"earlier-{name}") for name in _OURS]
    moves += [(stage / name, out / name) for name in _OURS]
    stops = (signal.SIGINT, signal.SIGTERM)
    handlers = [signal.signal(stop, signal.SIG_IGN) for stop in stops]
    done = []
    try:
        for source, target in moves:
            if source.exists():
                os.replace(source, target)
                done.append((source, target))
    except OSError:
        for source, target in reversed(done):
            os.replace(target, source)
        raise
    finally:
        for stop, handler in zip(stops, handlers):
            signal.signal(stop, handler)
