"""Numbers, lists and matrices as students type them."""

import math
import re
from decimal import Decimal
from fractions import Fraction

from purelin.checking.reader.entries import Written
from purelin.errors import PurelinError, quoted
from purelin.sheet.number import read_number

_PLAIN = r"(?:\d+(?:[.,]\d+)*(?:\.(?=[eE][-+]?\d))?|\.\d+)(?:[eE][-+]?\d+)?"
NUMBER = rf"(?:[-+] ?)?{_PLAIN}(?:/-?{_PLAIN})?(?: ?%)?"
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)?")
_POINTED = re.compile(r"[-+]?[1-9]\d{0,2}(?:\.\d{3})+")
# What may follow a finished number: the end, punctuation, a remark or a comparison.
_ENDS = (
    r"(?=\s*$|[.,;:!?)\]]+(?:\s|$)|\s*[;<>≥≤✓✔]|\s+\((?![-\d.]|$)|\s+\(\d+ ?[a-z]|"
    r"\s+(?!or -?[\d.])[^\W\d]{2}|"
    r"\s+[#—])"
)
MAX_LIST_LENGTH = 1500  # characters
MAX_SIZE = 10**40


def _uses_decimal_commas(text: str) -> bool:
    """Whether some value has a comma that cannot be grouping thousands."""
    values = re.findall(r"(?:[=≈:|;\t]|  )\s*([-+]?\d+,\d+)(?![\d.]*,\d|\.\d|\d|\s*[\])])", text)
    return any(not _GROUPED.fullmatch(value) for value in values)


class Numbers:
    """The numbers of one sheet, whose whole text says what its commas and points mean."""

    def __init__(self, sheet: str, transposes: bool = True) -> None:
        self.decimal_commas = _uses_decimal_commas(sheet)
        pointed = re.findall(r"\d*(?:\.\d+)+", sheet)
        self.grouping_points = self.decimal_commas and all(map(_POINTED.fullmatch, pointed))
        self.transposes = transposes  # whether […]ᵀ is an answer, or the question itself

    def one(self, text: str) -> Written | None:
        """The number that the whole text is.

        >>> [str(Numbers("").one(n).value) for n in ("16,447.5", "0,860", "1,250", "-1/3")]
        ['32895/2', '43/50', '1250', '-1/3']
        """
        text = text.strip()
        if not re.fullmatch(NUMBER, text):
            return None
        top, _, bottom = text.replace(" ", "").removesuffix("%").partition("/")
        top = self._with_point(top)
        value, divisor = read_number(top), read_number(self._with_point(bottom or "1"))
        if value is None or not divisor:
            raise PurelinError(f"{quoted(text)} cannot be read as a number")
        value /= divisor * (100 if text.endswith("%") else 1)
        if abs(value) > MAX_SIZE:
            raise PurelinError(f"{quoted(text)} is past the limit of 1e40 for hand calculations")
        _, digits, exponent = Decimal(top).as_tuple()
        decimals = None if bottom else -int(exponent) + 2 * text.endswith("%")
        return Written(value, decimals, len(digits), text.replace("-", "−"))

    def several(self, text: str) -> list[Written] | None:
        """A list of numbers, or None if the text holds anything else."""
        text = re.sub(r"(?<![\d.])([-+]) (?=[\d.])| (?=%)", r"\1", text.strip(" ,;|"))
        if len(text) > MAX_LIST_LENGTH:
            return None
        pieces = re.split(r"\s*[;|&]\s*|,?\s+|,(?=[-+.])", text)
        if ", " in text or not re.search(r"[\s;|&]", text):  # then a comma may part two numbers
            pieces = [part for piece in pieces for part in self._parted(piece, ", " not in text)]
        numbers = [self.one(piece.removesuffix(".")) for piece in pieces if piece]
        return [n for n in numbers if n] if numbers and all(numbers) else None

    def rows(self, text: str) -> list[list[Written]] | None:
        """The value at the start of a text: one number, a list or a matrix, always as rows."""
        text = text.strip()
        if turned := re.fullmatch(r"(.*[\])])\s*(?:\^\{?T\}?|\.T|')\.?", text):
            rows = self.rows(turned[1]) if self.transposes else None
            even = rows and len(set(map(len, rows))) == 1
            return list(map(list, zip(*rows))) if rows and even else None
        if root := re.match(rf"(\d{{1,9}})?[ ·*]?(?:√|sqrt) ?[({{]?({NUMBER})[)}}]?{_ENDS}", text):
            return self._root(int(root[1] or 1), root[2], root[0])
        if scaled := re.fullmatch(rf"\(?({NUMBER})\)?\s*[*·×]?\s*(\[.*\])\.?", text):
            return self._scaled(scaled[1], scaled[2])
        if scaled := re.fullmatch(r"(\[.*\])\s*/\s*(-?\d+)\.?", text):
            return self._scaled(f"1/{scaled[2]}", scaled[1])
        if mixed := re.match(rf"(-?)(\d{{1,9}}) (\d{{1,9}})/(\d{{1,9}}){_ENDS}", text):
            sign, whole, top, bottom = mixed[1], *map(int, mixed.groups()[1:])
            text = f"{sign}{whole * bottom + top}/{bottom}" if top < bottom else text
        if text[:1] in ("[", "(", "{"):
            return self._bracketed(text)
        if (listed := re.match(rf"{NUMBER}(?:(?:, |; ?|\s+(?![-+] )){NUMBER})+{_ENDS}", text)) and (
            numbers := self.several(listed[0])
        ):
            return [numbers]
        if single := re.match(rf"({NUMBER})(?:\.\.\.|…)?{_ENDS}", text):
            if single[1].count(",") and single[1].count(".") > 1:
                return [self.several(single[1]) or []]
            number = self.one(single[1])
            return [[number]] if number else None
        return None

    def _root(self, times: int, square: str, text: str) -> list[list[Written]] | None:
        """An exact answer such as 2√5."""
        if not (number := self.one(square)) or number.value < 0:
            return None
        return [[Written(Fraction(times * math.sqrt(number.value)), 12, 12, text)]]

    def _scaled(self, factor: str, matrix: str) -> list[list[Written]] | None:
        """As in 1/3 [[4, -1], [-5, 2]], the usual end of an inversion."""
        times, rows = self.one(factor), self._bracketed(matrix)
        if not (times and rows):
            return None

        def product(a: Written) -> Written:
            places = [n.decimals for n in (times, a) if n.decimals]
            return Written(
                times.value * a.value, min(places, default=None), 9, f"{times.text}·{a.text}"
            )

        return [list(map(product, row)) for row in rows]

    def _bracketed(self, text: str) -> list[list[Written]] | None:
        inside = re.match(r"[-+\d.,;/%eE\s|&\[\](){}]*", text)
        assert inside
        end = max(map(inside[0].rfind, ")]}")) + 1
        if not end or re.match(r"\s*[-+*·×/\d]|\s*\^(?!T)|(?!T)[^\W\d]", text[end:]):
            return None
        if re.search(r"[\])}]\s*[-+/\d.]", text[:end]):
            return None  # arithmetic, such as (1)(2) + 3
        parts = [part for part in re.split(r"[\[\](){}\n]", text[:end]) if part.strip(" ,;")]
        if len(parts) == 1 and ";" in parts[0]:
            parts = parts[0].split(";")
        rows = [self.several(part) for part in parts if part.strip()]
        if text.startswith("^T", end) and len(rows) > 1 < len(rows[0] or ()):
            return self.rows(text[: end + 2])
        return [row for row in rows if row] if rows and all(rows) else None

    def _parted(self, piece: str, alone: bool) -> list[str]:
        one_number = self.decimal_commas and piece.count(",") == 1 and "." not in piece
        return (
            [piece] if one_number or (not alone and _GROUPED.fullmatch(piece)) else piece.split(",")
        )

    def _with_point(self, text: str) -> str:
        if _GROUPED.fullmatch(text) and (
            "." in text or text.count(",") > 1 or not self.decimal_commas
        ):
            return text.replace(",", "")
        whole, comma, _ = text.partition(",")
        if _POINTED.fullmatch(whole) and (comma or self.grouping_points):
            text = text.replace(".", "")
        return text.replace(",", ".")
