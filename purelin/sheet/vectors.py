"""Sums and products of vectors. Each function's last line is its meaning; the rest is speed."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from operator import mul, sub

from purelin.sheet.column import Column, Combination
from purelin.sheet.number import Number, Vector
from purelin.sheet.traced import Traced, plain

_BARE = frozenset({float, int})


def total(values: Iterable[Number]) -> Number:
    """Σ values."""
    if isinstance(values, Column):
        return values.total()
    terms = tuple(values)
    if any(issubclass(kind, Traced) for kind in set(map(type, terms))):
        # One flat node: a long sum traced as nested pairs would overflow the stack.
        return Traced(sum(map(plain, terms)), "sum", terms)
    return sum(terms, 0)


def dot(a: Vector, b: Vector) -> Number:
    """a·b = Σ a_i b_i."""
    if type(a[0]) in _BARE and type(b[0]) in _BARE:
        return sum(map(mul, a, b))  # type: ignore[no-any-return]
    if isinstance(a, Column) and isinstance(b, Column):
        return a.dot(b)
    return total(map(mul, a, b))


def multiply(a: Vector, b: Vector) -> Vector:
    """Entry by entry."""
    if isinstance(a, Column) and isinstance(b, Column):
        return a.times(b)
    return list(map(mul, a, b))


def subtract(a: Vector, b: Vector) -> Vector:
    if isinstance(a, Column) and isinstance(b, Column):
        return Combination([a, b], [1, -1])
    return list(map(sub, a, b))


def absolute(a: Vector) -> Vector:
    if isinstance(a, Column):
        return abs(a)
    return list(map(abs, a))


def quick_combination(columns: Sequence[Vector], weights: Vector) -> Vector | None:
    """Σ weight·column where the columns are long and exact; otherwise None."""
    long = [column for column in columns if isinstance(column, Column)]
    if len(long) == len(columns) and all(type(w) in (Fraction, int) for w in weights):
        return Combination(long, weights)
    return None
