"""One run of a problem on a sheet, from the start to the predictions.

Solving, showing the steps, checking and grading all come through `work`.
"""

from collections import deque
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from purelin.matrix import Matrix
from purelin.norms import cost
from purelin.problem.definition import Problem
from purelin.problem.methods import Setup
from purelin.sheet import Number, Sheet, Vector
from purelin.sheet.column import Column
from purelin.sheet.traced import Traced


class Outcome(NamedTuple):
    weights: Vector = ()  # for X as the method saw it, so standardised if that was asked for
    loss: Number = 0
    cost: Number | None = None
    predictions: Vector = ()
    result: Any = None  # an exercise's matrix or number


class Numbers(NamedTuple):
    """The arithmetic of a run."""

    floats: bool = False
    traced: bool = False

    def one(self, value: Any, name: str) -> Number:
        number = float(value) if self.floats else value
        return Traced(number, name=name) if self.traced else number

    def column(self, values: Vector, name: str) -> Vector:
        if self.traced:
            return [self.one(value, name) for value in values]
        return Column.of(values).floats if self.floats else values

    def matrix(self, matrix: Matrix, name: str) -> Matrix:
        return Matrix.of_rows([self.one(entry, name) for entry in row] for row in matrix)


EXACT = Numbers()


def set_up(problem: Problem, numbers: Numbers = EXACT) -> Setup:
    options, data = problem.options, problem.data
    rate, target = problem.method.symbols
    start = problem.start if problem.method.steps or problem.evaluates_only else []
    if problem.scaling and start:
        start = problem.scaling.to_standard(start)
    return Setup(
        Matrix.of_rows(map(numbers.column, problem.X.columns, _input_symbols(problem))).T,
        numbers.column(data.y, target),
        numbers.column(data.trials, "n") if data.trials else (),
        list(map(numbers.one, start, problem.labels)),
        numbers.one(options.rate or Fraction(1), rate),
        options.epochs or 0,
        problem.update,
        options.shrink and numbers.one(options.shrink, "T"),
        numbers.one(options.penalty or Fraction(0), "λ"),
        options,
    )


def last(epochs: Iterator[Vector]) -> Vector:
    return deque(epochs, maxlen=1)[0]


def work(
    problem: Problem,
    sheet: Sheet,
    numbers: Numbers = EXACT,
    train: Callable[[Setup, Sheet], Vector] | None = None,
) -> Outcome:
    """`train` replaces the method's own run, to watch it or to cut it short."""
    method, options = problem.method, problem.options
    if method.exercise:
        first = numbers.matrix(options.A, "a") if options.A else numbers.column(options.x, "x")
        second = numbers.matrix(options.B, "b") if options.B else options.p
        return Outcome(result=method.exercise(first, second, sheet))

    setup = set_up(problem, numbers)
    for _ in sheet.each("start", [None]):
        setup = setup._replace(start=sheet.write_all("w", setup.start))
    w = setup.start if problem.evaluates_only else (train or _to_the_end(problem))(setup, sheet)

    for _ in sheet.each("end", [None]):
        loss, total = method.loss(setup, w, sheet), None
        if method.p:
            penalised = w[1:] if options.free_bias else w
            total = cost(loss, setup.penalty, penalised, Fraction(method.p), sheet)
    queries = sheet.each("query", problem.queries)
    return Outcome(w, loss, total, [predict(problem, w, x, sheet, numbers) for x in queries])


def predict(problem: Problem, w: Vector, inputs: Vector, sheet: Sheet, numbers: Numbers) -> Number:
    x = list(map(numbers.one, problem.row_for(inputs), _input_symbols(problem)))
    return problem.method.predict(w, x, problem.options, sheet)


def _input_symbols(problem: Problem) -> list[str]:
    if problem.labels == ["w0", "w1"] and not problem.method.steps:
        return ["x0", "x"]
    return [label.replace("w", "x") for label in problem.labels]


def _to_the_end(problem: Problem) -> Callable[[Setup, Sheet], Vector]:
    run = problem.method.run
    assert run
    return (lambda setup, sheet: last(run(setup, sheet))) if problem.method.steps else run
