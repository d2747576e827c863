"""Running an iterative method: at what rate, for how long, and how it ended."""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from purelin.errors import PurelinError, Singular, counted
from purelin.loss import residuals, squared_loss
from purelin.matrix import Matrix
from purelin.normal_equation import normal_equation
from purelin.problem.definition import Problem
from purelin.problem.methods import Setup
from purelin.sheet import PLAIN, Number, Sheet, Vector
from purelin.sheet.column import Column
from purelin.sheet.display import show
from purelin.sheet.vectors import dot

MAX_DEFAULT_EPOCHS = 100_000
MAX_DEFAULT_PERCEPTRON_EPOCHS = 10_000
DEFAULT_WORK = 10_000_000  # rows × weights × epochs: a few seconds
_SETTLED = 1e-13


def safe_rate(problem: Problem) -> Fraction:
    """Descent is stable below 2 / (largest eigenvalue of XᵀX), and Σ‖x‖² is above that eigenvalue.

    The perceptron converges at any rate. The delta rule needs only c‖x‖² < 2 for every row, but
    ends nearer the least-squares line at a smaller rate.
    """
    if problem.method.target == "class":
        return Fraction(1)
    sizes = _row_sizes(problem)
    bound = sum(sizes) or 1.0
    if problem.method.steps == "row":
        bound = min(bound, 100 * max(sizes)) or 1.0
    elif problem.options.gradient == "mean":
        bound /= len(sizes)
    if not 1e-300 < bound < 1e300:
        raise PurelinError("these inputs are too large or small for floats; give --standardize")
    unit = Fraction(10) ** math.floor(-math.log10(bound))
    return max(1, int(1 / bound / unit)) * unit


def epoch_cap(problem: Problem) -> int:
    most = MAX_DEFAULT_PERCEPTRON_EPOCHS if problem.method.target == "class" else MAX_DEFAULT_EPOCHS
    affordable = max(10, DEFAULT_WORK // (len(problem.data.y) * len(problem.terms)))
    return min(most, int(float(f"{affordable:.0e}")))


class Training:
    """Called as `work`'s `train`. It keeps the path, and stops an open-ended run when it can."""

    def __init__(self, problem: Problem, open_ended: bool) -> None:
        self.problem, self.open_ended = problem, open_ended
        self.path: list[tuple[int, Vector]] = []  # (epoch, weights); thinned after epoch 1,000
        self.epochs = 0
        self.settled = self.cycles = False
        self.previous: Vector = ()

    def __call__(self, setup: Setup, sheet: Sheet) -> Vector:
        w, seen = setup.start, set()
        self.path.append((0, w))
        sizes = [math.hypot(*Column.of(x).floats) for x in self.problem.X.columns]
        for self.epochs, after in enumerate(self._epochs(setup, sheet), 1):  # noqa: B020
            self.previous, w = w, after
            if not all(abs(w_i) < 1e300 for w_i in w):
                raise self.overflow()
            if self.epochs % 10 ** max(0, len(str(self.epochs)) - 3) == 0:
                self.path.append((self.epochs, w))
            if not self.open_ended:
                continue
            if self.problem.method.target == "class":
                self.cycles = tuple(w) in seen
                seen.add(tuple(w))
            else:
                moved = sum(abs(a - b) * size for a, b, size in zip(w, self.previous, sizes))
                self.settled = moved <= _SETTLED * dot(list(map(abs, w)), sizes) < math.inf
            if self.settled or self.cycles:
                break
        if self.path[-1][0] != self.epochs:
            self.path.append((self.epochs, w))
        return w

    def overflow(self) -> PurelinError:
        return PurelinError(
            f"the run diverged: its numbers overflowed in epoch {self.epochs:,}. {self._advice()}"
        )

    def verdict(self, setup: Setup, loss: Number) -> tuple[bool | None, list[str]]:
        """Whether the run converged, where that is known, and what the user should hear."""
        if self.problem.method.target == "class":
            return loss == 0, [self._perceptron_verdict(loss)]
        if not self.epochs:
            return None, []
        if before := self._loss_before_rising(setup, loss):
            rose = f"the loss rose from {show(before)} to {show(loss)}"
            return False, [f"The run is diverging: {rose}. {self._advice()}"]
        if not self.open_ended:
            return None, []
        after, least = counted(self.epochs, "epoch"), self._least_loss()
        margin = 1 if self.problem.method.steps == "row" else 1e-9
        gap = "" if least is None else f" The least possible loss is {show(least)}."
        floor = 1e-18 * float(dot(setup.y, setup.y))
        if self.settled and (least is None or loss <= least * (1 + margin) + floor):
            if least is not None and loss > least * (1 + 1e-6) + floor:
                gap += " At a fixed rate the delta rule ends near it; a smaller rate ends nearer."
                return True, [f"Converged after {after}.{gap}"]
            return True, [f"Converged after {after}."]
        why = "the steps became too small to count" if self.settled else "that is the cap"
        fix = "more --epochs" if self.problem.scaling else "--standardize, or more --epochs"
        return False, [f"Not converged: it stopped after {after}, as {why}.{gap} Try {fix}."]

    def _epochs(self, setup: Setup, sheet: Sheet) -> Iterator[Vector]:
        method = self.problem.method
        assert method.run
        if method.target != "class" or setup.options.round or isinstance(setup.rate, float):
            yield from method.run(setup, sheet)
            return
        # Only the sign of net matters, so X and w may be scaled to integers: as exact, far faster.
        columns = [Column.of(x).scaled for x in setup.X.columns]
        x_unit = math.lcm(*(bottom for _, bottom in columns))
        (rate, *start), w_unit = Column.of([setup.rate / x_unit, *setup.start]).scaled
        X = Matrix.of_rows([x * (x_unit // bottom) for x in top] for top, bottom in columns).T
        y = [int(float(y_j)) for y_j in setup.y]
        w: Any
        for w in method.run(setup._replace(X=X, y=y, start=start, rate=rate), sheet):
            yield [Fraction(w_i, w_unit) for w_i in w]

    def _perceptron_verdict(self, wrong: Number) -> str:
        after = counted(self.epochs, "epoch")
        if wrong == 0:
            return f"Converged: after {after} every row is classified rightly."
        left = f"{int(float(wrong)):,} of {counted(len(self.problem.data.y), 'row')} misclassified"
        if self.cycles:
            return (
                f"The perceptron did not converge, and never will: after {after} its weights "
                f"repeat, with {left}. No line separates these classes"
                + ("." if self.problem.options.quadric else "; --quadric lets the boundary curve.")
            )
        cap = ", the cap" if self.open_ended else ""
        return (
            f"The perceptron did not converge in {after}{cap}: {left}. Either it needs more "
            "--epochs, or no line separates these classes."
        )

    def _loss_before_rising(self, setup: Setup, loss: Number) -> Number | None:
        """At a stable rate, descent's loss never rises. The delta rule's may, a little."""
        online = self.problem.method.steps == "row"
        if online and setup.rate * max(_row_sizes(self.problem)) <= 2:
            return None
        floor = 1e-18 * float(dot(setup.y, setup.y))
        for w in [setup.start] if online else [setup.start, self.previous]:
            before = self.problem.method.loss(setup, w, PLAIN)
            if float(loss) > float(before) * (1 + 1e-9) + floor:
                return (
                    None
                    if setup.options.round and setup.rate <= safe_rate(self.problem)
                    else before
                )
        return None

    def _least_loss(self) -> Number | None:
        X, y = self.problem.X, self.problem.data.y
        if self.problem.update or len(X.columns) > 30:
            return None
        try:
            return squared_loss(residuals(X, y, normal_equation(X, y)))
        except Singular:
            return None

    def _advice(self) -> str:
        scale = "" if self.problem.scaling else ", or --standardize"
        rate = show(safe_rate(self.problem)).replace("−", "-")
        return f"The rate is too large for this data; try --rate {rate}{scale}."


def _row_sizes(problem: Problem) -> list[float]:
    """‖x‖² of each row, over the weights that change."""
    columns = [Column.of(x).floats for x in problem.X.columns]
    columns = [columns[i] for i in problem.update] or columns
    return [size * size for size in map(math.hypot, *columns)]
