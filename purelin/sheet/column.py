"""Long exact columns, kept as integers over one denominator.

Adding fractions costs a gcd each time; adding these integers does not, and is just as exact.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from decimal import Decimal, localcontext
from fractions import Fraction
from functools import cached_property
from itertools import repeat
from operator import add, mul, truediv
from typing import Any, overload
from weakref import WeakKeyDictionary

from purelin.errors import PurelinError
from purelin.sheet.number import UNLIMITED

MAX_DENOMINATOR_DIGITS = 2000


class Column(Sequence[Fraction]):
    """An immutable sequence of fractions."""

    def __init__(self, numerators: Sequence[int], denominator: int = 1) -> None:
        self.scaled = (numerators, denominator)

    @staticmethod
    def of(values: Sequence[Any]) -> Column:
        """From fractions and integers."""
        if isinstance(values, Column):
            return values
        denominator = 1
        for bottom in {value.denominator for value in values}:
            denominator = math.lcm(denominator, bottom)
            if denominator.bit_length() * math.log10(2) > MAX_DENOMINATOR_DIGITS:
                raise PurelinError(
                    "the fractions of a column have a common denominator past the limit of "
                    f"{MAX_DENOMINATOR_DIGITS:,} digits; write them as decimals"
                )
        return Column([v.numerator * (denominator // v.denominator) for v in values], denominator)

    @staticmethod
    def of_decimals(values: Sequence[Decimal]) -> Column:
        with localcontext(UNLIMITED):
            # An exact sum has as many decimals as its longest term.
            scale = 10 ** -int(sum(values, Decimal(0)).as_tuple().exponent)
            return Column(list(map(int, map(mul, values, repeat(Decimal(scale))))), scale)

    @cached_property
    def floats(self) -> Sequence[float]:
        numerators, denominator = self.scaled
        return list(map(truediv, numerators, repeat(denominator)))

    def dot(self, other: Column) -> Fraction:
        """Remembered on both sides: XᵀX is symmetric, and its diagonal is asked for again."""
        if other not in self._dots:
            (a, a_bottom), (b, b_bottom) = self.scaled, other.scaled
            product = Fraction(sum(map(mul, a, b)), a_bottom * b_bottom)
            self._dots[other] = other._dots[self] = product
        return self._dots[other]

    @cached_property
    def _dots(self) -> WeakKeyDictionary[Column, Fraction]:
        return WeakKeyDictionary()

    def times(self, other: Column) -> Column:
        (a, a_bottom), (b, b_bottom) = self.scaled, other.scaled
        return Column(list(map(mul, a, b)), a_bottom * b_bottom)

    def total(self) -> Fraction:
        return Fraction(sum(self.scaled[0]), self.scaled[1])

    @cached_property
    def largest(self) -> Fraction:
        """In size."""
        numerators, denominator = self.scaled
        return Fraction(max(max(numerators), -min(numerators)), denominator)

    def __abs__(self) -> Column:
        return Column(list(map(abs, self.scaled[0])), self.scaled[1])

    def __len__(self) -> int:
        return len(self.scaled[0])

    def __iter__(self) -> Iterator[Fraction]:
        return map(Fraction, self.scaled[0], repeat(self.scaled[1]))

    @overload
    def __getitem__(self, at: int) -> Fraction: ...
    @overload
    def __getitem__(self, at: slice) -> Column: ...
    def __getitem__(self, at: int | slice) -> Fraction | Column:
        numerators, denominator = self.scaled
        if isinstance(at, slice):
            return Column(numerators[at], denominator)
        return Fraction(numerators[at], denominator)


class FloatColumn(Column):
    """A column that came as floats. Its exact form is worked out only if a method asks."""

    def __init__(self, floats: Sequence[float]) -> None:
        self.floats = floats

    @cached_property
    def scaled(self) -> tuple[Sequence[int], int]:  # type: ignore[override]
        return Column.of_decimals(list(map(Decimal, map(repr, self.floats)))).scaled

    def __len__(self) -> int:
        return len(self.floats)


def combine(columns: Sequence[Column], weights: Sequence[Any]) -> Column:
    """Σ weight·column, exactly."""
    factors = [Fraction(weight) / column.scaled[1] for column, weight in zip(columns, weights)]
    denominator = math.lcm(*(factor.denominator for factor in factors))
    sums: Iterator[int] = repeat(0, len(columns[0]))
    for column, factor in zip(columns, factors):
        sums = map(add, sums, map(mul, column.scaled[0], repeat(int(factor * denominator))))
    return Column(list(sums), denominator)
