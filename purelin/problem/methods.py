"""The table of methods. `fit`, `--steps`, `check` and `grade` know a method from its row here."""

import math
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from purelin import loss
from purelin.closed_form import closed_form
from purelin.delta_rule import delta_rule
from purelin.errors import unknown
from purelin.gradient_descent import gradient_descent
from purelin.logit import log_odds, logit, probability
from purelin.matrix import Matrix
from purelin.normal_equation import normal_equation
from purelin.norms import norm
from purelin.perceptron import fires, perceptron
from purelin.problem.options import Options
from purelin.ridge import ridge
from purelin.sheet import Number, Sheet, Vector
from purelin.sheet.traced import plain
from purelin.sheet.vectors import dot, subtract


class Setup(NamedTuple):
    """A problem's numbers, in the arithmetic of one run."""

    X: Matrix
    y: Vector
    trials: Vector
    start: Vector
    rate: Number
    epochs: int
    update: tuple[int, ...]
    shrink: Number | None
    penalty: Number
    options: Options


def _squared_loss(s: Setup, w: Vector, sheet: Sheet) -> Number:
    return loss.squared_loss(loss.residuals(s.X, s.y, w, sheet), sheet)


class Method(NamedTuple):
    title: str
    formula: str
    run: Callable[[Setup, Sheet], Any] | None = None  # the weights, or weights after each epoch
    options: str = ""  # which of the options that only some methods have
    loss: Callable[[Setup, Vector, Sheet], Number] = _squared_loss
    loss_name: str = "sum of squared residuals"
    predict: Callable[[Vector, Vector, Options, Sheet], Number] = (
        lambda w, x, options, sheet: loss.predict(w, x, sheet)  # noqa: E731
    )
    target: str = "number"  # or "class" (0 or 1), "counts" (k of n), "groups" (k of n, grouped)
    steps: str = ""  # how often an iterative method updates: each "epoch" or each "row"
    least_squares: bool = False  # whether it aims at the least squared loss
    p: int = 0  # of the L_p in its cost
    unique: bool = True  # whether it needs independent columns
    arithmetic: str = "either"  # or it runs only on "exact" numbers, or gives only "float"s
    symbols: tuple[str, str] = ("α", "y")  # the slide's letters for the rate and the target
    remark: Callable[[Setup, Vector], str] = lambda s, w: ""  # noqa: E731
    exercise: Callable[[Any, Any, Sheet], Any] | None = None  # instead of `run`, without data

    def __reduce__(self) -> tuple[Any, ...]:
        """Lambdas cannot be pickled, so a row is pickled as its name."""
        return method_named, (next(name for name, row in METHODS.items() if row is self),)


def _closed_form(s: Setup, sheet: Sheet) -> Vector:
    return closed_form(s.X.columns[1], s.y, sheet)


def _descent(s: Setup, sheet: Sheet) -> Iterator[Vector]:
    mean = s.options.gradient == "mean"
    return gradient_descent(
        s.X, s.y, s.start, s.rate, s.epochs, sheet, update=s.update, mean=mean, shrink=s.shrink
    )


def _perceptron(s: Setup, sheet: Sheet) -> Iterator[Vector]:
    at_zero = s.options.threshold == "ge"
    return perceptron(s.X, s.y, s.start, s.rate, s.epochs, sheet, at_zero=at_zero)


def _classify(w: Vector, x: Vector, options: Options, sheet: Sheet) -> Number:
    net = sheet.write("score", dot(w, x))
    return sheet.write("prediction", fires(net, options.threshold == "ge"))


def _misclassified(s: Setup, w: Vector, sheet: Sheet) -> Number:
    outputs = [fires(plain(net), s.options.threshold == "ge") for net in s.X @ w]
    return loss.squared_loss(subtract(list(map(plain, s.y)), outputs), sheet)


def _logit(s: Setup, sheet: Sheet) -> Vector:
    counts = sheet.write_column("successes", s.y), sheet.write_column("trials", s.trials)
    return logit(s.X, *counts, sheet)


def _logit_loss(s: Setup, w: Vector, sheet: Sheet) -> Number:
    return sheet.write(
        "loss", plain(loss.squared_loss(loss.residuals(s.X, log_odds(s.y, s.trials), w)))
    )


def _probability(w: Vector, x: Vector, options: Options, sheet: Sheet) -> Number:
    return probability(w, x, sheet)


def _bare(s: Setup) -> tuple[Matrix, Vector, Vector]:
    """X, y and the trials without their tracing, for the solvers that show no steps."""
    if plain(s.y[0]) is s.y[0] or isinstance(s.y[0], Fraction):
        return s.X, s.y, s.trials
    X = Matrix.of_rows(list(map(plain, column)) for column in s.X.columns).T
    return X, list(map(plain, s.y)), list(map(plain, s.trials))


# The solvers are imported when they are used, which keeps the command quick to start.


def _lasso(s: Setup, sheet: Sheet) -> Vector:
    from purelin.lasso import lasso

    X, y, _ = _bare(s)
    return sheet.write_all("w", lasso(X, y, plain(s.penalty), free_bias=s.options.free_bias))


def _least_absolute(s: Setup, sheet: Sheet) -> Vector:
    from purelin.least_absolute import least_absolute

    return sheet.write_all("w", least_absolute(*_bare(s)[:2]))


def _other_minima(s: Setup, w: Vector) -> str:
    from purelin.least_absolute import is_only_minimum

    if s.options.round or is_only_minimum(s.X, s.y, w):
        return ""
    return "The minimum is not unique: other weights have exactly the same loss."


def _logistic(s: Setup, sheet: Sheet) -> Vector:
    from purelin.solvers.likelihood import maximum_likelihood

    return sheet.write_all("w", maximum_likelihood(*_bare(s)))


def _log_loss(s: Setup, w: Vector, sheet: Sheet) -> Number:
    from purelin.logistic import log_loss

    z, k, n = (list(map(float, column)) for column in (s.X @ w, s.y, s.trials))
    return sheet.write("loss", log_loss(z, k, n))


def _norm(x: Vector, p: Any, sheet: Sheet) -> Number:
    return sheet.write("norm", max(map(abs, x))) if p == math.inf else norm(x, p, sheet)


METHODS = {
    "normal-equation": Method(
        "Normal equation",
        "w = (XᵀX)⁻¹ Xᵀy",
        lambda s, sheet: normal_equation(s.X, s.y, sheet),
        least_squares=True,
    ),
    "closed-form": Method(
        "Closed form",
        "w1 = (N·Σxy − Σx·Σy) / (N·Σx² − (Σx)²), and then w0 = (Σy − w1·Σx) / N",
        _closed_form,
        least_squares=True,
    ),
    "gradient-descent": Method(
        "Gradient descent",
        "w_i ← w_i + α·Σ x_i·(y − h)",
        _descent,
        "rate epochs start update gradient shrink",
        steps="epoch",
        least_squares=True,
        unique=False,
    ),
    "delta-rule": Method(
        "Delta rule",
        "Δw_i = c·(t − net)·x_i",
        lambda s, sheet: delta_rule(s.X, s.y, s.start, s.rate, s.epochs, sheet),
        "rate epochs start",
        steps="row",
        least_squares=True,
        unique=False,
        symbols=("c", "t"),
    ),
    "perceptron": Method(
        "Perceptron",
        "w_i ← w_i + α·(y − output)·x_i",
        _perceptron,
        "rate epochs start threshold",
        _misclassified,
        "rows misclassified",
        _classify,
        target="class",
        steps="row",
        unique=False,
    ),
    "logit": Method(
        "Logit regression",
        "logit = ln(p / (1 − p)), and then the least-squares line through the logits",
        _logit,
        "trials",
        _logit_loss,
        "sum of squared residuals of the logits",
        _probability,
        target="groups",
        arithmetic="float",
    ),
    "ridge": Method(
        "Ridge regression",
        "w = (XᵀX + λI)⁻¹ Xᵀy",
        lambda s, sheet: ridge(s.X, s.y, s.penalty, sheet, free_bias=s.options.free_bias),
        "penalty free_bias",
        p=2,
        unique=False,
    ),
    "lasso": Method(
        "Lasso",
        "the weights with the least Loss + λ·Σ|w_i|",
        _lasso,
        "penalty free_bias",
        p=1,
        unique=False,
        arithmetic="exact",
    ),
    "least-absolute": Method(
        "Least absolute deviations",
        "the weights with the least Σ|y − h|",
        _least_absolute,
        loss=lambda s, w, sheet: loss.absolute_loss(loss.residuals(s.X, s.y, w, sheet), sheet),
        loss_name="sum of absolute residuals",
        arithmetic="exact",
        remark=_other_minima,
    ),
    "logistic": Method(
        "Logistic regression",
        "the weights under which the outcomes are likeliest",
        _logistic,
        "trials",
        _log_loss,
        "negative log likelihood",
        _probability,
        target="counts",
        arithmetic="float",
    ),
    "product": Method(
        "Matrix product",
        "entry (i, j) of AB is row i of A dotted with column j of B",
        options="A B",
        exercise=lambda A, B, sheet: sheet.write_matrix("product", A @ B),
    ),
    "transpose": Method(
        "Transpose",
        "row i of A becomes column i of Aᵀ",
        options="A",
        exercise=lambda A, _, sheet: sheet.write_matrix("transpose", A.T),
    ),
    "inverse": Method(
        "Inverse",
        "row operations turn [A | I] into [I | A⁻¹]",
        options="A",
        exercise=lambda A, _, sheet: sheet.write_matrix("inverse", A.inverse(sheet)),
    ),
    "norm": Method("Norm", "‖x‖_p = (Σ|x_i|^p)^(1/p)", options="x p", exercise=_norm),
}


def method_named(name: str) -> Method:
    if name not in METHODS:
        raise unknown("method", name, METHODS)
    return METHODS[name]
