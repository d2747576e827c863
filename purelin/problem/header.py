"""Telling a table's header from its title and its data."""

import re
from collections.abc import Sequence

from purelin.errors import PurelinError, counted, quoted
from purelin.problem.cells import is_missing, looks_numeric
from purelin.problem.splitting import SAMPLE, Row, usual_width


def given_header(rows: list[Row], line: int) -> tuple[Row | None, int]:
    if line == 0:
        return None, 0
    for i, row in enumerate(rows):
        if row.line == line:
            return row, i + 1
    raise PurelinError(f"the header is said to be on line {line}, but there is nothing there")


def find_header(rows: list[Row], separator: str) -> tuple[Row | None, int]:
    """The header, if there is one, and the position of the first row below it."""
    width = usual_width(rows)
    full = [row.cells for row in rows[:1000] if len(row.cells) == width]
    numeric = [j for j, cells in enumerate(zip(*full[-SAMPLE:])) if _mostly_numbers(cells)]
    if not numeric:  # all text: a header's words do not come again below it
        named = (
            i
            for i, row in enumerate(rows)
            if len(row.cells) == width and filled(row) >= min(2, width)
        )
        i = next(named, 0)
        again = any(
            len(row.cells) == width and rows[i].cells[0] == row.cells[0] for row in rows[i + 1 :]
        )
        return (None, i) if again else (rows[i], i + 1)

    def is_data(cells: list[str]) -> bool:
        if cells == ["", *map(str, range(width - 1))]:  # pandas' names for unnamed columns
            return False
        values = [cells[j] for j in numeric if j < len(cells) and not is_missing(cells[j])]
        return len(cells) >= width and bool(values) and all(map(looks_numeric, values))

    start = next((i for i, row in enumerate(rows) if is_data(row.cells)), len(rows))
    worded = [i for i in range(start) if _is_words(rows[i], width)]
    if worded:
        i = worded[-1]
        if (
            i - 1 in worded
            and separator != " "
            and rows[i - 1].line + 1 == rows[i].line
            and (filled(rows[i - 1]) == filled(rows[i]))
        ):
            raise PurelinError(
                f"lines {rows[i - 1].line} and {rows[i].line} could both be the header, as neither "
                f"holds a number. Mend or remove one; if the first is a title, "
                f"give --header {rows[i].line}"
            )
        if separator != " " or _could_name(rows[i], width):
            return rows[i], i + 1
    while start and not is_prose(rows[start - 1]):
        start -= 1
    if start < len(rows) and len(rows[start].cells) == width and not is_data(rows[start].cells):
        words = [c for c in rows[start].cells if not (looks_numeric(c) or is_missing(c))]
        if words:
            raise PurelinError(
                f"line {rows[start].line} mixes numbers and text such as {quoted(words[0])}. "
                f"If it is the header, give --header {rows[start].line}; "
                "if it is data, mend the cell"
            )
        if not rows[start].cells[0] and filled(rows[start]) == width - 1:
            return rows[start], start + 1
    return None, start


def _mostly_numbers(cells: Sequence[str]) -> bool:
    present = [cell for cell in cells if not is_missing(cell)]
    numbers = sum(map(looks_numeric, present))
    return numbers > 0 and (2 * numbers >= len(present) or looks_numeric(present[-1]))


def filled(row: Row) -> int:
    return sum(1 for cell in row.cells if cell.strip())


def _is_words(row: Row, width: int) -> bool:
    """Whether a row could be a header: several cells, no numbers."""
    cells = row.cells
    several = filled(row) >= min(2, width)
    return several and not any(map(looks_numeric, cells)) and not all(map(is_missing, cells))


def _could_name(row: Row, width: int) -> bool:
    return len(row.cells) >= width - 1


def is_prose(row: Row) -> bool:
    """A title or remark: it starts with a word, and is one cell or a sentence."""
    first = row.cells[0].strip()
    if not first or looks_numeric(first) or is_missing(first):
        return False
    words = sum(not looks_numeric(cell) for cell in row.cells if cell.strip())
    return first[0] == "#" or filled(row) == 1 or words > max(1, filled(row) / 2)


def column_names(header: Row, below: list[Row], lines: Sequence[str], separator: str) -> list[str]:
    names = [" ".join(cell.split()) for cell in header.cells]
    width = usual_width(below) if below else len(names)
    while len(names) > width and not names[-1]:
        names.pop()
    if separator == " " and len(names) > width:
        line = lines[header.line - 1].strip().lstrip("#").strip()
        for gap in (r"\s+", r"\s{2,}|\t"):  # names may hold single spaces
            if len(pieces := re.split(gap, line)) == width:
                return pieces
        raise PurelinError(
            f"line {header.line} has {len(names)} words for {counted(width, 'column')}. "
            "If it is the header, put names that hold spaces in quotation marks; "
            "if it is a title, remove it"
        )
    firsts = (
        [row.cells[0] for row in below if len(row.cells) == width] if len(names) < width else []
    )
    numbered = any(firsts == [str(n + first) for n in range(len(firsts))] for first in (0, 1))
    # R and pandas print row numbers without a name. With commas it could be a decimal comma.
    if len(names) == width - 1 and separator != "," and numbered:
        return ["", *names] if any(row.cells[-1].strip() for row in below) else names
    return names
