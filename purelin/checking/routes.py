"""Other valid ways to the same answer. They round differently, and have steps of their own."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from purelin.checking.variants import Variant, Varied
from purelin.gauss_jordan import augment, gauss_jordan
from purelin.loss import absolute_loss, residuals
from purelin.matrix import Matrix
from purelin.problem.definition import Problem
from purelin.problem.working import set_up, work
from purelin.sheet import PLAIN, Number, Vector
from purelin.sheet.number import exp
from purelin.sheet.vectors import absolute, multiply, total

MAX_COFACTOR_SIDE = 4


def routes_for(
    problem: Problem, kinds: set[str], final: Mapping[str, Fraction]
) -> Iterator[list[Variant]]:
    """`kinds` are the cells that the usual route writes; `final` has the student's weights."""
    fitting: list[list[Variant]] = [[]]
    if "sum_xy" in kinds:
        fitting += [[IN_PARTS], [_CENTRED]]
    if "inverse" in kinds:
        side = len(problem.options.A or problem.labels)
        fitting += [[BY_DETERMINANT], [_OTHER_PIVOTS], *[[_OTHER_SECOND_PIVOT]] * (side > 2)]
    if problem.options.method == "least-absolute" and _as_good(problem, final):
        theirs = {name: partial(lambda value, s: value, value) for name, value in final.items()}
        fitting.append([Variant("another minimum", cells=theirs)])
    yield from fitting[1:]
    if "odds" in kinds:
        yield from ([_ODDS_FROM_P, *route] for route in fitting)


def rounding(decimals: int, kinds: Sequence[str] = ("",)) -> Variant:
    """Rounding every step, or every step of these kinds."""
    return Variant("rounding", options={"round": dict.fromkeys(kinds, decimals)})


def _slope_in_parts(s: Varied) -> Number:
    numerator, denominator = s.value.args
    return s.write("numerator", numerator) / s.write("denominator", denominator)


def _centred_slope(s: Varied) -> Number:
    xy = [cell.work for cell in s.cells if cell.kind == "xy"]
    x, y = ([product.args[i] for product in xy] for i in (0, 1))  # type: ignore[attr-defined]
    mean_x, mean_y = s.write("mean_x", s["sum_x"] / s["N"]), s.write("mean_y", s["sum_y"] / s["N"])
    dx = s.write_column("dx", [x_j - mean_x for x_j in x])
    dy = s.write_column("dy", [y_j - mean_y for y_j in y])
    dxy, dxx = s.write_column("dxy", multiply(dx, dy)), s.write_column("dxx", multiply(dx, dx))
    return s.write("Sxy", total(dxy)) / s.write("Sxx", total(dxx))


def _by_determinant(s: Varied) -> Matrix:
    A = s.inverted.rows
    if len(A) > MAX_COFACTOR_SIDE:
        raise ValueError("nobody does this by hand")
    share = s.write("reciprocal", 1 / s.write("det", _determinant(A)))
    n = range(len(A))
    adjugate = s.write_matrix(
        "adjugate", Matrix.of_rows([_cofactor(A, j, i) for j in n] for i in n)
    )
    return Matrix.of_rows([share * entry for entry in row] for row in adjugate)


def _determinant(A: Sequence[Vector]) -> Number:
    if len(A) == 2:
        return A[0][0] * A[1][1] - A[0][1] * A[1][0]
    return total(a * _cofactor(A, 0, j) for j, a in enumerate(A[0])) if A else Fraction(1)


def _cofactor(A: Sequence[Vector], i: int, j: int) -> Number:
    minor = [[*row[:j], *row[j + 1 :]] for k, row in enumerate(A) if k != i]
    size = minor[0][0] if len(minor) == 1 else _determinant(minor)
    return -size if (i + j) % 2 else size


def _largest_pivot_first(direction: int, s: Varied) -> Matrix:
    first, *others = sorted(augment(s.inverted.rows), key=lambda row: -abs(float(row[0])))
    rows = [first, *others[::direction]]
    return Matrix.of_rows(row[len(rows) :] for row in gauss_jordan(rows, s))


def _as_good(problem: Problem, final: Mapping[str, Fraction]) -> bool:
    """Whether the absolute loss has many minima, and these weights are one, but for rounding."""
    if problem.evaluates_only or set(final) != set(problem.labels):
        return False
    best, X = work(problem, PLAIN), problem.X
    if not problem.method.remark(set_up(problem), best.weights):
        return False
    loss = absolute_loss(residuals(X, problem.data.y, [final[w] for w in problem.labels]))
    slack = total(total(absolute(x)) for x in X.columns) / (2 * 10**problem.options.decimals)
    return bool(loss <= best.loss + slack)


def _through_odds(s: Varied) -> Number:
    if abs(s["score"]) > 200:
        raise OverflowError
    odds = s.write("odds", exp(s["score"]))
    return odds / (1 + odds)


def _odds_from_p(s: Varied) -> Any:
    return s["p"] / (1 - s["p"]) if s.place[0][0] == "row" else s.value


def _net_and_loss(s: Varied) -> Number:
    net: Number = s.value
    if s.row == 0:
        s.write("loss", s.problem.method.loss(s.setup, s.w_before, PLAIN))
    return net


THROUGH_ODDS = Variant("probability from odds", cells={"prediction": _through_odds})
LOSS_EACH_EPOCH = Variant("loss before each epoch", cells={"net": _net_and_loss})
IN_PARTS = Variant("slope in parts", cells={"w1": _slope_in_parts})
BY_DETERMINANT = Variant("determinant", cells={"inverse": _by_determinant})
_OTHER_PIVOTS = Variant("other pivots", cells={"inverse": partial(_largest_pivot_first, 1)})
_OTHER_SECOND_PIVOT = Variant("other pivots", cells={"inverse": partial(_largest_pivot_first, -1)})
_ODDS_FROM_P = Variant("odds from p", cells={"odds": _odds_from_p})
_CENTRED = Variant(
    "centred sums",
    cells={"w1": _centred_slope, "w0": lambda s: s["mean_y"] - s["w1"] * s["mean_x"]},
)
