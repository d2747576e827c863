"""An axis: what it spans, and its round ticks."""

import math
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from purelin.sheet.number import UNLIMITED, to_digits

Range = tuple[Fraction, Fraction]
_MOST_STEPS = 8
_MARGIN = Fraction(6, 100)


class View(NamedTuple):
    """The ranges that the user asked for, if any."""

    x: Range | None = None
    y: Range | None = None


class Axis(NamedTuple):
    name: str
    low: Fraction
    high: Fraction
    whole: bool = False  # ticks only at whole numbers
    log: bool = False  # the values are logarithms, and are labelled as powers of ten

    def share(self, value: Any) -> Fraction:
        """How far along the value is: 0 at the low end, 1 at the high end."""
        return (Fraction(value) - self.low) / (self.high - self.low)

    def at(self, share: Fraction) -> Fraction:
        return self.low + share * (self.high - self.low)

    def evenly(self, steps: int) -> list[Fraction]:
        return [self.at(Fraction(i, steps)) for i in range(steps + 1)]

    def ticks(self) -> tuple[dict[Fraction, str], str]:
        """The label at each tick, and what the axis's name must add for them to be true.

        >>> labels, added = spanning("time", [1700000000, 1700000003]).ticks()
        >>> print(*labels.values(), "|" + added)
        0 0.5 1 1.5 2 2.5 3 | − 1,700,000,000
        """
        step = _round_step((self.high - self.low) / _MOST_STEPS)
        step = max(step, Fraction(1)) if self.whole or self.log else step
        first, last = math.ceil(self.low / step), math.floor(self.high / step)
        places = [i * step for i in range(first, last + 1)]
        if self.log:
            powers = {place: Fraction(10) ** place.numerator for place in places}
            short = all(-4 <= place < 7 for place in places)
            return {at: written(power, short) for at, power in powers.items()}, " (log scale)"
        origin, added = Fraction(0), ""
        if max(abs(first), abs(last)) > 10_000:  # the labels would differ only in a late digit
            origin = min(places, key=lambda place: len(_decimal(place).as_tuple().digits))
            size = written(abs(origin), 1e-7 < abs(origin) < 1e21)
            added = f" {'−' if origin > 0 else '+'} {size}"
        short = 1e-3 <= max((abs(place - origin) for place in places), default=0) < 1e6
        return {place: written(place - origin, short) for place in places}, added


def spanning(name: str, values: Iterable[Any], asked: Range | None = None) -> Axis:
    """An axis with room for the values, unless the user asked for a range."""
    if asked:
        return Axis(name, *asked)
    seen = list(values)
    low, high = Fraction(min(seen)), Fraction(max(seen))
    margin = (high - low) * _MARGIN or abs(low) / 2 or Fraction(1)
    return Axis(name, low - margin, high + margin)


def written(value: Fraction, in_full: bool) -> str:
    """A round number, in full or with an exponent.

    >>> written(Fraction(-2500), True), written(Fraction(2500), False)
    ('−2,500', '2.5e3')
    """
    text = f"{_decimal(value):,f}" if in_full or not value else f"{_decimal(value):e}"
    return text.replace("e+", "e").removesuffix("e0").replace("-", "−")


def _round_step(least: Fraction) -> Fraction:
    unit = Fraction(10) ** to_digits(least, 20).adjusted()
    return next(unit * n for n in (1, 2, 5, 10) if unit * n >= least)


def _decimal(value: Fraction) -> Decimal:
    return to_digits(value, 200).normalize(UNLIMITED)
