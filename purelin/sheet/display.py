"""Numbers as a person would write them."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from purelin.sheet.number import UNLIMITED, Number, to_digits
from purelin.sheet.traced import plain


def show(value: Number, digits: int = 6, decimals: int = 2) -> str:
    """A short decimal in full; any other number to `digits`, keeping at least `decimals`.

    >>> show(Fraction("16447.4964")), show(Fraction(-2, 3)), show(1.5e-9), show(0.1 + 0.2)
    ('16447.4964', '−0.666667', '1.5e−9', '0.3')
    """
    if isinstance(plain(value), float):
        digits = min(digits, 17)  # a float has no more
    number = to_digits(value, max(10, digits))
    if number != plain(value):
        if number.adjusted() < 12:
            digits = max(digits, number.adjusted() + 1 + decimals)
        number = to_digits(value, digits)
    number = number.normalize(UNLIMITED)
    text = f"{number:f}" if -6 <= number.adjusted() < 16 else f"{number:e}".replace("e+", "e")
    return text.replace("-", "−")


def short_fraction(value: Number) -> str:
    """The exact fraction where it is short and the decimal is not; otherwise nothing."""
    number = plain(value)
    if not isinstance(number, Fraction) or to_digits(number, 10) == number:
        return ""
    return fraction(number).replace("-", "−") if _size(number) < 10**12 else ""


def show_exact(value: Number, digits: int = 6, decimals: int = 2) -> str:
    """A short fraction where there is one, or else the decimal."""
    return short_fraction(value) or show(value, digits, decimals)


def equals(value: Number, digits: int = 6, decimals: int = 2) -> str:
    """The end of a line of working, honest about whether it is exact.

    >>> equals(Fraction(1, 4)), equals(Fraction(1, 3)), equals(2**0.5)
    ('= 0.25', '= 1/3 ≈ 0.333333', '≈ 1.41421')
    """
    text = show(value, digits, decimals)
    if short := short_fraction(value):
        return f"= {short} ≈ {text}"
    printed = Decimal(text.replace("−", "-"))
    whole = to_digits(value, 15) if isinstance(plain(value), float) else plain(value)
    return f"= {text}" if printed == whole else f"≈ {text}"


def fraction(value: Fraction) -> str:
    """`str(value)`, without Python's limit on the length of an integer."""
    return f"{Decimal(value.numerator)}/{Decimal(value.denominator)}".removesuffix("/1")


def bracketed(rows: Sequence[Sequence[str]]) -> str:
    """Entries lined up as a matrix."""
    widths = [max(map(len, column)) for column in zip(*rows)]
    return "\n".join("[ " + "  ".join(map(str.rjust, row, widths)) + " ]" for row in rows)


def _size(number: Fraction) -> int:
    return abs(number.numerator) * number.denominator
