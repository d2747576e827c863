"""Running the real algorithm with something changed: a mistake, or another valid route."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from purelin.errors import PurelinError
from purelin.matrix import Matrix
from purelin.problem.arithmetic import runs_in_floats
from purelin.problem.data import Data
from purelin.problem.definition import Problem
from purelin.problem.methods import Setup
from purelin.problem.working import Numbers, Outcome, last, set_up, work
from purelin.sheet import Item, Number, Sheet, Vector
from purelin.sheet.recording import Cell, Place, Recording
from purelin.sheet.traced import plain

Key = tuple[str, Place]  # names a cell in every run of a problem
_MAX_KEPT_CELLS = 300


class Variant(NamedTuple):
    """One way to depart from the algorithm. The functions are given the sheet, as it stands."""

    id: str
    cause: str = ""  # said to the student, also as a hint, so it holds no values
    cells: Mapping[str, Callable[[Varied], Any]] = {}  # by name or kind: computed another way
    options: Mapping[str, Any] = {}
    data: Callable[[Data], Data] | None = None
    weights: Callable[[Vector], Vector] | None = None  # what becomes of the final weights
    skip: int | None = None  # a row that is never visited
    detail: Callable[[Varied], str] | None = None  # the cause again, with values
    route: Variant | None = None  # a route that has to be taken to make this mistake
    only_at: Place | None = None

    def __hash__(self) -> int:
        return hash((self.id, self.only_at))


def key(cell: Cell) -> Key:
    return cell.name, cell.place


class Varied(Recording):
    """The checking sheet: it applies the variants, and gives back what the student wrote."""

    value: Any  # what the algorithm has just computed: a number, or a whole matrix
    i: int  # and which weight it belongs to

    def __init__(
        self, problem: Problem, variants: Sequence[Variant], written: Mapping[Key, Number] = {}
    ) -> None:
        routes = [v.route for v in variants if v.route and v.route not in variants]
        variants = [*routes, *variants]
        for variant in variants:
            if variant.options or variant.data:
                source = variant.data(problem.source) if variant.data else problem.source
                problem = Problem(problem.options._replace(**variant.options), source)
        super().__init__(problem.options.round, problem.first_weight)
        self.problem, self.variants, self.written = problem, variants, written
        self.numbers = Numbers(runs_in_floats(problem), traced=True)
        self.latest: dict[str, Any] = {}
        self.w_before: Vector = ()  # the weights as the epoch began
        self.epochs = 0
        self.outcome: Outcome | None = None
        self.followed: list[Key] = []  # the cells at which it went on with the student's number

    def run(self) -> Varied:
        """`outcome` stays None if the numbers lead nowhere, as after a division by zero."""
        try:
            self.outcome = work(self.problem, self, self.numbers, self._train)
        except (PurelinError, ArithmeticError, ValueError):
            self.outcome = None
        return self

    # What a variant may look at.

    def __getitem__(self, name: str) -> Any:
        """The latest cell or matrix of that name."""
        if name not in self.latest:
            raise ValueError(f"another mistake has done away with {name}")
        return self.latest[name]

    @cached_property
    def setup(self) -> Setup:
        return set_up(self.problem, self.numbers)

    @property
    def row(self) -> int:
        return dict(self.place)["row"] - 1

    @property
    def x(self) -> Vector:
        return self.setup.X[self.row]

    @property
    def inverted(self) -> Matrix:
        """The matrix whose inverse is being written."""
        found = self.latest.get("penalised") or self.latest.get("XtX") or self.problem.options.A
        assert found
        return found

    def each_weight(self, kind: str) -> list[Number]:
        """The latest value of that kind for every weight; 0 where there is none."""
        return [self.latest.get(kind + label[1:], 0) for label in self.problem.labels]

    # The sheet.

    def each(self, loop: str, items: Iterable[Item]) -> Iterator[Item]:
        for item in super().each(loop, items):
            if loop == "epoch":
                self.epochs += 1
                self.place, self.w_before = (("epoch", self.epochs),), self.each_weight("w")
            if not (loop == "row" and self._skipping()):
                yield item

    def enter(self, cell: Cell) -> Number:
        if len(cell.index) < 2 and not (cell.given or cell.at("later")):
            i = cell.index[0] - self.first_weight if cell.index else 0
            cell.work = self._varied(cell.work, i, cell.name, cell.kind)
            cell.value = plain(cell.work)
        super().enter(cell)
        if (own := self.written.get(key(cell))) is not None:
            cell.value = float(own) if self.numbers.floats else own
            self.followed.append(key(cell))
        self.latest[cell.name] = cell
        return cell

    def write_matrix(self, name: str, matrix: Matrix) -> Matrix:
        self.latest[name] = super().write_matrix(name, self._varied(matrix, 0, name))
        return self.latest[name]  # type: ignore[no-any-return]

    def _varied(self, value: Any, i: int, *names: str) -> Any:
        for variant in self.variants:
            if variant.only_at not in (None, self.place):
                continue
            for name in names:
                if name in variant.cells:
                    self.value, self.i = value, i
                    value = variant.cells[name](self)
                    break
        return value

    def _skipping(self) -> bool:
        online = self.problem.method.steps == "row" and self.place[0][0] == "epoch"
        return online and any(variant.skip == self.row + 1 for variant in self.variants)

    def _train(self, setup: Setup, sheet: Sheet) -> Vector:
        method = self.problem.method
        assert method.run
        if "Xᵀ" in method.formula:  # students often begin by writing these out
            setup = setup._replace(X=sheet.write_matrix("X", setup.X))
            sheet.write_matrix("Xt", setup.X.T)
        if method.target == "class":
            # Never stop early: after a slip, the student may need epochs that we do not.
            w = setup.start
            for _ in range(setup.epochs):
                w = last(method.run(setup._replace(start=w, epochs=1), sheet))
        else:
            w = last(method.run(setup, sheet)) if method.steps else method.run(setup, sheet)
        for change in sheet.each("later", [v.weights for v in self.variants if v.weights]):
            w = sheet.write_all("w", change(w))
        return w


def unaided_run(problem: Problem, *variants: Variant) -> Varied:
    """Without any student's numbers, so a short one is kept for every sheet on the problem."""
    is_short = not variants or len(_kept_run(problem).cells) <= _MAX_KEPT_CELLS
    return _kept_run(problem, *variants) if is_short else Varied(problem, variants).run()


@lru_cache(128)
def _kept_run(problem: Problem, *variants: Variant) -> Varied:
    return Varied(problem, variants).run()


class _Departs(Exception):
    pass


class _Probe(Varied):
    keep: dict[Key, Number]

    def enter(self, cell: Cell) -> Number:
        super().enter(cell)
        if (value := self.keep.pop(key(cell), None)) is not None:
            if abs(cell.value - value) * 10**self.problem.options.decimals > 3:
                raise _Departs
            if not self.keep:
                raise ArithmeticError  # ends the run: there is nothing more to see
        return cell


def spoils(problem: Problem, variants: Sequence[Variant], keep: Mapping[Key, Number]) -> bool:
    """A quick test: whether these variants visibly change one of the values to `keep`."""
    probe = _Probe(problem, variants)
    probe.keep = dict(keep)
    try:
        probe.run()
    except _Departs:
        return True
    return False


def outcome_of(problem: Problem, variant: Variant) -> Outcome | None:
    """The bare numbers that a mistake leads to, or None if it leads nowhere on this problem."""
    try:
        run = Varied(problem, [variant]).run()
    except PurelinError:
        return None
    if not (outcome := run.outcome):
        return None
    weights, result = list(map(plain, outcome.weights)), plain(outcome.result)
    if isinstance(result, Matrix):
        result = Matrix.of_rows(tuple(map(plain, row)) for row in result)
    else:
        weights = [0] * (run.first_weight - problem.first_weight) + weights
    predictions = list(map(plain, outcome.predictions))
    return Outcome(weights, plain(outcome.loss), plain(outcome.cost), predictions, result)
