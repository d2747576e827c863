"""One exact linear program: the least Σ|y − Xw|. It also serves the test for separation."""

from collections.abc import Iterable
from fractions import Fraction
from random import Random
from typing import Any

from purelin.loss import absolute_loss, residuals
from purelin.matrix import Matrix
from purelin.sheet import Vector
from purelin.sheet.column import Column, Combination
from purelin.sheet.number import exact


def best_corner(X: Matrix, y: Vector) -> Vector:
    """The exact minimum, for X with independent columns.

    Ties between corners can make the simplex method go round in circles, so y is nudged by tiny
    unequal amounts. The corner found is then proved best for the true y, or the nudge shrinks.
    """
    X = Matrix.of_rows(map(Column.of, X.columns)).T
    target = Column.of(y if isinstance(y, Column) else list(map(exact, y)))
    corner = independent(zip(*X.columns))
    random = Random(0)
    size = Fraction(1, target.scaled[1] * 10**30)
    while True:
        nudge = Column([random.getrandbits(64) for _ in range(len(y))])
        corner, signs = _descend(X, Combination([target, nudge], [1, size]), corner)
        w = _rows(X, corner).inverse() @ [target[j] for j in corner]
        if all(r * sign >= 0 for r, sign in zip(_numerators(residuals(X, target, w)), signs)):
            return w
        size *= size


def _descend(X: Matrix, y: Column, corner: list[int]) -> tuple[list[int], list[int]]:
    """Swap one row of the corner at a time, until letting go of none lowers the loss."""
    while True:
        inverse = _rows(X, corner).inverse()
        r = _numerators(residuals(X, y, inverse @ [y[j] for j in corner]))
        signs = [(r_j > 0) - (r_j < 0) for r_j in r]
        # Letting go of a row costs 1 per unit there, and gains this much at the other rows.
        gains = inverse.T @ (X.T @ Column(signs))
        leaving = max(range(len(corner)), key=lambda i: abs(gains[i]))
        if abs(gains[leaving]) <= 1:
            return corner, signs
        way = 1 if gains[leaving] > 0 else -1
        moves, unit = Column.of(X @ [way * d for d in inverse.columns[leaving]]).scaled
        slope = (1 - abs(gains[leaving])) * unit
        crossed = [j for j, move in enumerate(moves) if move * signs[j] > 0]
        scale = max(map(abs, moves)) ** 2  # makes the integer quotients below sort exactly
        for j in sorted(crossed, key=lambda j: r[j] * scale // moves[j]):
            slope += 2 * abs(moves[j])
            if slope >= 0:
                corner = [*corner[:leaving], j, *corner[leaving + 1 :]]
                break


def flat_direction(Z: Matrix, g: Vector) -> Vector | None:
    """Given that Σ|z·v| ≥ g·v for every v, a v ≠ 0 at which the two are equal, if there is one.

    Σ|z·v| + 2|g·v − 1| is at least 1, and is 1 just at such a v, scaled to g·v = 1.
    """
    X = Matrix([*Z, [2 * g_i for g_i in g]])
    y = Column([0] * len(Z) + [2])
    X = Matrix.of_rows(map(Column.of, X.columns)).T
    v = best_corner(X, y)
    return v if absolute_loss(residuals(X, y, v)) == 1 else None


def independent(vectors: Iterable[Vector]) -> list[int]:
    """The positions of the vectors that are no combination of earlier ones."""
    kept: dict[int, tuple[int, Vector]] = {}
    for position, vector in enumerate(vectors):
        for lead, other in kept.values():
            if factor := vector[lead] / other[lead]:
                vector = [a - factor * b for a, b in zip(vector, other)]
        if any(vector):
            kept[position] = next(i for i, a in enumerate(vector) if a), vector
            if len(kept) == len(vector):
                break
    return list(kept)


def _rows(X: Matrix, picked: list[int]) -> Matrix:
    return Matrix.of_rows([column[j] for column in X.columns] for j in picked)


def _numerators(values: Vector) -> Any:
    return Column.of(values).scaled[0]
