"""A column of text cells into exact numbers."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import chain, repeat
from operator import mul

from purelin.errors import PurelinError, quoted
from purelin.sheet.column import Column
from purelin.sheet.number import MAX_DIGITS, read_number

_MISSING = frozenset({"", "?", "na", "nan", "n/a", "#n/a", "<na>", "null"})
_NUMERIC = re.compile(r"[-+−–]?(?:\d[\d.,'’\xa0\u202f]*|[.,]\d+)(?:[eE][-+−]?\d+|\s*/\s*\d+)?")
_THOUSANDS = r"[-+−–]?[1-9]\d{{0,2}}(?:{0}\d{{3}})+"
_SPACED_THOUSANDS = re.compile(r"(?<=\d)[ '’\xa0\u202f](?=\d{3}(?!\d))")
_DAY, _MONTH, _YEAR = r"(?:0?[1-9]|[12]\d|3[01])", r"(?:0?[1-9]|1[0-2])", r"(?:19|20)\d\d"
_SHORT_DATE = rf"{_DAY}[/.]{_MONTH}|{_MONTH}[/.](?:{_DAY}|\d\d|{_YEAR})|{_YEAR}/{_MONTH}"
_YES = {"y", "yes", "t", "true", "pass", "passed", "positive", "pos", "success", "+"}
_NO = {"n", "no", "f", "false", "fail", "failed", "negative", "neg", "failure", "-"}


class BadCell(PurelinError):
    """A cell that is no number. `row` is its position in the column."""

    def __init__(self, row: int, message: str) -> None:
        super().__init__(message)
        self.row = row


def is_missing(cell: str) -> bool:
    return cell.strip().casefold() in _MISSING


def looks_numeric(cell: str) -> bool:
    cell = cell.strip()
    return bool(_NUMERIC.fullmatch(cell)) and cell[-1] != ","


def plain_decimals(cells: Sequence[str]) -> Column | None:
    """The usual column, read at once: nothing but digits, signs and decimal points."""
    joined = "\n".join(cells)
    if joined.encode("ascii", "replace").translate(None, b"-+.0123456789 \t\n"):
        return None
    decimals = 0
    while decimals <= 22 and (longer := re.search(rf"\.(\d{{{decimals + 1},}})", joined)):
        decimals = len(longer[1])
    try:
        scaled = list(map(mul, map(float, cells), repeat(10.0 ** min(decimals, 22))))
    except ValueError:
        return None
    # Below 1e14 a float is off by far less than a half, so rounding it restores the exact digits.
    if decimals <= 22 and max(max(scaled), -min(scaled)) < 1e14:
        return Column(list(map(float.__round__, scaled)), 10**decimals)
    is_too_long = max(map(len, cells)) > MAX_DIGITS
    return None if is_too_long else Column.of_decimals(list(map(Decimal, cells)))


def decimal_mark(columns: Sequence[Sequence[str]], separator: str) -> str | None:
    """The table's decimal mark, or None if its cells leave that open, as 1,234 does."""
    if not any("," in "".join(column) for column in columns):
        return "."
    shown = set()
    for cell in {cell.strip() for column in columns for cell in column}:
        if looks_numeric(cell) and (marks := [c for c in cell if c in ".,"]):
            last, other = marks[-1], "." if marks[-1] == "," else ","
            if marks.count(last) > 1:
                shown.add(other)
            elif not re.fullmatch(_THOUSANDS.format(re.escape(last)), cell):
                shown.add(last)
    if len(shown) == 1:
        return shown.pop()
    return "," if separator == ";" and not shown else None


def may_group(columns: Iterable[Sequence[str]]) -> bool:
    """Whether there are points, and each could be grouping thousands, as in 120.000."""
    pointed = (cell.strip() for column in columns for cell in column if "." in cell)
    first = next(pointed, "")
    return all(re.fullmatch(_THOUSANDS.format(r"\."), cell) for cell in chain([first], pointed))


def may_be_dates(cells: Sequence[str]) -> bool:
    """Whether each cell is a number that is also a way to write a date: 3/12, 24.12, 3/2024."""
    return all(re.fullmatch(_SHORT_DATE, cell.strip()) for cell in cells)


def numbers(cells: Sequence[str], mark: str | None) -> Column:
    """Every way that a number may be written."""
    if mark == "," and "." not in "".join(cells):
        quick = plain_decimals([cell.replace(",", ".") for cell in cells])
        if quick is not None:
            return quick
    known: dict[str, Fraction] = {}
    for row, cell in enumerate(cells):
        if cell not in known:
            try:
                known[cell] = _number(cell.strip(), mark)
            except PurelinError as error:
                raise BadCell(row, str(error)) from None
    return Column.of([known[cell] for cell in cells])


def _number(cell: str, mark: str | None) -> Fraction:
    text = _SPACED_THOUSANDS.sub("", cell)
    if mark is None and re.fullmatch(_THOUSANDS.format(","), text):
        raise PurelinError(
            f"the comma in {quoted(cell)} could mark decimals or thousands; "
            "give --decimal-mark comma or --decimal-mark point"
        )
    decimal = mark or ("," if text.rfind(",") > text.rfind(".") else ".")
    grouping = "." if decimal == "," else ","
    whole, _, decimals = text.partition(decimal)
    if re.fullmatch(_THOUSANDS.format(re.escape(grouping)), whole):
        whole = whole.replace(grouping, "")
    elif grouping in whole and looks_numeric(text):
        raise PurelinError(f"{quoted(cell)} is not a number where decimals follow {decimal!r}")
    value = read_number(f"{whole}.{decimals}" if decimal in text else whole)
    if value is None:
        raise PurelinError(f"{quoted(cell)} is not a number")
    return value


def coding(cells: Sequence[str], declared: Sequence[str] = ()) -> dict[str, int] | None:
    """0 and 1 for a column of two words: no and yes, or else the declared or alphabetical order.

    >>> coding(["Y", "n", "N"]), coding(["cat", "ant"]), coding(["a", "b", "c"])
    ({'n': 0, 'Y': 1}, {'ant': 0, 'cat': 1}, None)
    """
    spelled: dict[str, str] = {}
    for cell in dict.fromkeys(cells):
        spelled.setdefault(cell.strip().casefold(), cell.strip())
    # 5% or $5 is a number in a form that we do not read, and not a class.
    if len(spelled) > 2 or any(re.match(r"\W*\d|[-+]?inf", word) for word in spelled):
        return None
    order = [word.casefold() for word in declared]
    words = sorted(spelled, key=lambda word: (order.index(word) if word in order else 0, word))
    if all(word in _YES | _NO for word in words) and len({w in _YES for w in words}) == len(words):
        return {spelled[word]: int(word in _YES) for word in sorted(words, key=_YES.__contains__)}
    return {spelled[word]: code for code, word in enumerate(words)} if len(words) == 2 else None
