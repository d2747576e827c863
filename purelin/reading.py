"""Reading a fit: how well it follows the data, how sure its weights are, which inputs matter."""

from purelin.matrix import Matrix
from purelin.sheet import Number, Vector
from purelin.sheet.number import sqrt
from purelin.sheet.vectors import dot, total


def spread(y: Vector) -> Number:
    """Σ (y − ȳ)². Give it exact numbers: in floats this form cancels."""
    return dot(y, y) - total(y) ** 2 / len(y)


def r_squared(y: Vector, loss: Number, bias: bool) -> Number | None:
    """R² = 1 − Loss / Σ(y − ȳ)². Without a bias the baseline is 0, not ȳ: 1 − Loss / Σy².

    >>> r_squared([1, 2, 3], loss=0.5, bias=True)
    0.75
    """
    baseline = spread(y) if bias else dot(y, y)
    return 1 - loss / baseline if baseline else None


def residual_sd(loss: Number, rows: int, weights: int) -> Number | None:
    """s = √(Loss / (N − number of weights)): the typical miss."""
    return sqrt(loss / (rows - weights)) if rows > weights else None


def standard_errors(inverse: Matrix, s: Number) -> Vector:
    """s √((XᵀX)⁻¹_ii): how far each least-squares weight would move with fresh noise."""
    return [s * sqrt(inverse[i, i]) for i in range(len(inverse))]


def standardized(w_i: Number, x: Vector, y: Vector) -> Number:
    """w_i · sd(x) / sd(y). Unlike the raw weights, these can be compared between inputs.

    >>> float(standardized(2, [1, 2, 3], [2, 4, 6]))
    1.0
    """
    return w_i * sqrt(spread(x) / spread(y))
