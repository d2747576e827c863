"""Values that a sheet mentions but does not stand by: remarks, corrections and trials.

They are read like any other, and set aside only if that leaves the sheet with fewer faults.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby

from purelin.checking.reader.entries import Entry, Found
from purelin.problem.definition import Problem

_CORRECTS = re.compile(
    r"\b(?:oo+ps|whoops|wait|sorry|actually|correction|corrected|redo\w*|try again|"
    r"scratch that|my mistake|i (?:made an?|meant)|(?:that|this)(?:'s| is| was) wrong)\b",
    re.IGNORECASE,
)


def is_correction(line: str) -> bool:
    return bool(_CORRECTS.search(line))


def without_asides(found: Found, problem: Problem) -> Found:
    entries = found.entries
    reasons = dict(_remarks(entries))
    reasons |= _corrected(entries, found.corrections)
    if problem.options.method == "least-absolute":  # by hand, it is found by trying lines
        reasons |= _trials(entries)
    listed = [
        (entries[k].line, f"{entries[k].name} = {entries[k].number.text} ({reason})")
        for k, reason in reasons.items()
    ]
    kept = [entry for k, entry in enumerate(entries) if k not in reasons]
    return found._replace(entries=kept, unused=found.unused + listed)


def _remarks(entries: Sequence[Entry]) -> Iterator[tuple[int, str]]:
    """What a sentence says of a step, or of a value that is also given plainly."""
    plain = {entry.meaning[:2] for entry in entries if not entry.in_prose}
    for k, entry in enumerate(entries):
        spare = entry.meaning[:2] in plain or entry.meaning.family == "error"
        if entry.in_prose and spare and entry.meaning.when != "final":
            yield k, "taken for a remark"


def _corrected(entries: Sequence[Entry], corrections: Sequence[int]) -> Iterator[tuple[int, str]]:
    """After "oops", the next value under each name replaces the one before it."""
    latest: dict[object, int] = {}
    for k, entry in enumerate(entries):
        step = (*entry.meaning[:2], entry.meaning.inputs, entry.meaning.row, *entry.context[:2])
        old = latest.get(step, k)
        between = bisect_right(corrections, entry.line) - bisect_left(
            corrections, entries[old].line
        )
        if between and entries[old].number.value != entry.number.value:
            yield old, f"corrected on line {entry.line}"
        latest[step] = k


def _trials(entries: Sequence[Entry]) -> Iterator[tuple[int, str]]:
    """Weights other than the last ones, and what was worked out from them."""
    final = {e.meaning.at: e.number.value for e in entries if e.meaning.family == "w"}
    tried = dict(final)
    for _, numbered in groupby(enumerate(entries), key=lambda pair: pair[1].line):
        line = dict(numbered)
        tried |= {e.meaning.at: e.number.value for e in line.values() if e.meaning.family == "w"}
        yield from ((k, "taken for a trial") for k in line if tried != final)
