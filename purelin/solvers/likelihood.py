"""Around logistic regression: making it safe in floats, and knowing when it has no answer."""

from fractions import Fraction

from purelin.errors import PurelinError
from purelin.logistic import logistic
from purelin.matrix import Matrix
from purelin.sheet import Vector
from purelin.sheet.column import Column
from purelin.sheet.number import exact, sqrt, to_digits
from purelin.sheet.vectors import dot, total
from purelin.solvers.simplex import flat_direction, independent

_SUSPICIOUS_LOGIT = 20  # under separation Newton's method runs far past this before floats stall


def maximum_likelihood(X: Matrix, successes: Vector, trials: Vector) -> Vector:
    """`logistic` on uncorrelated columns of one size, so that units and offsets cost no digits."""
    T = _whitening(X.T @ X, len(X))
    Q = Matrix.of_rows(Column.of(X @ t).floats for t in T.columns).T
    try:
        v = logistic(Q, list(map(float, successes)), list(map(float, trials)))
    except PurelinError:
        _refuse_separation(X, successes, trials)
        raise PurelinError(
            "the classes are so nearly separated that floats cannot find the maximum likelihood; "
            "use fewer inputs or more rows"
        ) from None
    if max(map(abs, Q @ v)) > _SUSPICIOUS_LOGIT:
        _refuse_separation(X, successes, trials)
    return T @ [v_i if abs(v_i) > 1e-15 else 0 for v_i in v]


def separation(X: Matrix, successes: Vector, trials: Vector) -> str | None:
    """Gives "complete" if a plane has each class strictly on its own side, "quasi-complete" if that
    holds but for rows on the plane, and None if the classes overlap."""
    rows = [tuple(x) for x, k in zip(X, successes) if k > 0]
    rows += [tuple(-x_i for x_i in x) for x, k, n in zip(X, successes, trials) if k < n]
    rows, found = list(dict.fromkeys(rows)), None
    while rows:
        Z = Matrix.of_rows(map(Column.of, zip(*rows))).T
        useful = [Z.columns[i] for i in independent(Z.T @ Z)]
        if not useful:
            return found
        # Σ|z·v| = Σ z·v just when no row is on the wrong side of v.
        Z = Matrix.of_rows(useful).T
        if (v := flat_direction(Z, list(map(total, useful)))) is None:
            return found
        rows, found = [row for row, side in zip(rows, Z @ v) if side == 0], "quasi-complete"
    return "complete"


def _refuse_separation(X: Matrix, successes: Vector, trials: Vector) -> None:
    if all(k == 0 for k in successes) or list(successes) == list(trials):
        raise PurelinError("every row has the same outcome, so there is nothing to tell apart")
    if kind := separation(X, successes, trials):
        apart = "" if kind == "complete" else ", apart from rows on the boundary itself"
        raise PurelinError(
            f"the classes are separated ({kind} separation): a boundary has all the 1s on one "
            f"side and all the 0s on the other{apart}. A steeper sigmoid always fits better, so "
            "no finite maximum of the likelihood exists. "
            + ("Use --method perceptron to find a boundary." if not apart else "Use fewer inputs.")
        )


def _whitening(XtX: Matrix, rows: int) -> Matrix:
    """T such that the columns of XT are orthogonal with entries near 1: exact Gram-Schmidt."""
    basis: list[tuple[Vector, Vector]] = []
    for t in Matrix.identity(len(XtX)):
        for other, image in basis:
            share = dot(t, image) / dot(other, image)
            t = [a - share * b for a, b in zip(t, other)]
        basis.append((t, XtX @ t))
    return Matrix.of_rows(
        [Fraction(to_digits(a / exact(sqrt(dot(t, image) / rows)), 60)) for a in t]
        for t, image in basis
    ).T
