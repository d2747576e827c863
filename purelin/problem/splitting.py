"""Lines into rows of cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from purelin.errors import PurelinError
from purelin.problem.cells import looks_numeric

SAMPLE = 60  # rows that are enough to see how a table is laid out


class Row(NamedTuple):
    line: int
    cells: list[str]


def split(lines: Sequence[str], separator: str, quote: str = '"') -> Iterator[Row]:
    """The rows that are not blank."""
    if separator == " ":
        lines = [line.replace("\t", " ").replace("\xa0", " ").strip() for line in lines]
    if separator == "|":
        lines = [_inside_bars(line) for line in lines]
    reader = csv.reader(lines, delimiter=separator, quotechar=quote, skipinitialspace=True)
    last = 0
    try:
        for cells in reader:
            first, last = last + 1, reader.line_num
            if last > first and any(
                line.count(separator) >= max(1, len(cells) - 1) for line in lines[first:last]
            ):
                raise csv.Error("a quotation mark opens here and swallows the rows below")
            if "".join(cells).strip():
                yield Row(first, cells)
    except csv.Error as error:
        line = first if "swallows" in str(error) else last + 1
        raise PurelinError(f"line {line}: {error}; check its quotation marks") from None


def _inside_bars(line: str) -> str:
    line = line.strip()
    return "" if re.fullmatch(r"[-|:+ ]*", line) and "-" in line else _unbarred(line)


def _unbarred(line: str) -> str:
    return line.removeprefix("|").removesuffix("|").replace("**", "").replace("`", "")


def find_separator(lines: Sequence[str]) -> str:
    """The separator that cuts the most lines into equally many numbers."""
    written = [line for line in lines[:2000] if line.strip(" \t,;|") and line.lstrip()[0] != "#"]
    sample = [line[:20_000].replace('""', "") for line in written[-SAMPLE:]]
    sample = [
        re.sub(r'"[^"]*"', lambda q: "0" if looks_numeric(q[0][1:-1]) else "a", s) for s in sample
    ]

    def score(separator: str) -> tuple[float, float]:
        rows = [row for row in split(sample, separator, "\x01") if len(row.cells) > 1]
        if not rows:
            return 0, 0
        width = usual_width(rows)
        cells = [cell for row in rows if len(row.cells) == width for cell in row.cells]
        return sum(map(looks_numeric, cells)) / width / len(sample), len(cells) / width

    scores = {separator: score(separator) for separator in "\t;|, "}
    best = max("\t;|,", key=scores.__getitem__)
    # Spaces inside text cells must not outvote a real separator that works on every line.
    if best != "," and scores[best][0] and scores[best][1] >= scores[" "][1]:
        return best
    return max([best, " "], key=scores.__getitem__)


def usual_width(rows: Sequence[Row]) -> int:
    widths = Counter(len(row.cells) for row in reversed(rows[:1000]))
    return max(widths, key=lambda width: (width > 1, widths[width]))
