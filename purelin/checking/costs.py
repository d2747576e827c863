"""How badly a value on the sheet suits a step of the run, by its size, labels and position."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from purelin.checking.reader.entries import Entry
from purelin.checking.variants import Key, Varied
from purelin.problem.definition import Problem
from purelin.sheet.recording import Cell

# Costs of an alignment. A wrong value costs at most 1.
_CERTAIN, _LABEL, _GUESS = 10.0, 1.2, 0.25
BACKWARDS, RESTATED, CONTRADICTED = 1.0, 0.05, 1.5


class Reading(NamedTuple):
    """The layouts between which only the numbers can decide."""

    before: bool = False  # a table row shows the weights before its update
    bias_last: bool = False
    by_order: bool = False  # go by order and labels, and hardly by the values
    twice: float = 0  # match again, with what follows from the student's values up to this line
    error: Fraction | None = None  # what residuals are multiplied by; None: whatever fits best
    sum: Fraction | None = None  # the same for the gradient
    ruled_out: tuple[tuple[int, Key], ...] = ()  # entries, each with a step that it is not


def distances(entry: Entry, factor: Fraction, values: Sequence[float]) -> list[float]:
    """0 where the entry is a value to its last digit; from 0.3 if it is near, to 1 if far off."""
    places, scale = entry.number.decimals, float(factor) * entry.meaning.sign
    written = float(entry.number.value) / scale
    half = 1e-9 if places is None else 0.5001 * 10.0 ** -max(places, 2) / abs(scale)
    size = max(abs(written), 0.1)
    gaps = (abs(written - value) for value in values)
    return [0.0 if gap <= half else 0.3 + 0.7 * gap / (gap + size / 4) for gap in gaps]


def _blocks(entries: Sequence[Entry], problem: Problem) -> dict[int, tuple[int, float]]:
    """Unlabelled lines fall into blocks, each from net to the weights. If there is a block for
    every update, this gives each entry (by its id) its update, and the cost of another."""
    online = problem.method.steps == "row"
    stages = {"net": 0, "h": online, "error": 2 * online, "sum": 3, "dw": 3, "w": 3}
    blocks: list[list[Entry]] = [[]]
    for entry in (e for e in entries if e.meaning.family in stages and not e.context.table):
        block, stage = blocks[-1], stages[entry.meaning.family]
        again = (online or stage) and any(entry.meaning[:2] == e.meaning[:2] for e in block)
        again = again or (
            stage == 3 and any(e.meaning[:2] == ("w", entry.meaning.at) for e in block)
        )
        if again or (block and stage < stages[block[-1].meaning.family]):
            blocks.append([])
        blocks[-1].append(entry)
    if all(
        e.meaning.family == "w" and e.number.value * e.meaning.sign in problem.start
        for e in blocks[0]
    ):
        del blocks[0]
    updates = (problem.options.epochs or 0) * (len(problem.data.y) if online else 1)
    if not updates <= len(blocks) <= updates + 2:
        return {}
    # Outputs of 0 or 1 fit anywhere, so where every block has the same steps, they are binding.
    steps = {tuple(e.meaning[:2] for e in b if e.meaning.family != "w") for b in blocks[:updates]}
    binding = problem.method.target == "class" and len(steps) == 1 and steps != {()}
    cost = _LABEL if binding else _GUESS / 2
    return {id(e): (n, cost) for n, block in enumerate(blocks[:updates], 1) for e in block}


class Costs:
    """How badly an entry suits a cell."""

    def __init__(self, entries: Sequence[Entry], run: Varied, reading: Reading) -> None:
        self.problem, self.reading = run.problem, reading
        self.N, self.online = len(run.problem.data.y), run.problem.method.steps == "row"
        self.last_weight = max((e.line for e in entries if e.meaning.family == "w"), default=0)
        labelled = [
            e for e in entries if not e.context.table and e.meaning.family not in ("w", "loss")
        ]
        self.blocks = _blocks(entries, run.problem) if run.problem.method.steps else {}
        self.row_shift = int(any(0 in (e.context.row, e.meaning.row) for e in labelled))
        self.epoch_shift = int(any(e.context.epoch == 0 for e in labelled))

    def stream(self, entry: Entry) -> str:
        """Values are in order only among their like: a table may repeat the lines above it, and
        the start or the answer may be stated anywhere."""
        meaning, context = entry.meaning, entry.context
        if meaning.family == "w" and meaning.when == "final":
            return "final"
        if context.table:
            return "table"
        said = meaning.family == "w" and (context.start or meaning.when in ("start", "before"))
        iterative = self.problem.method.steps
        return (
            "start"
            if said and iterative and entry.number.value * meaning.sign in self.problem.start
            else "lines"
        )

    def row(
        self, entry: Entry, cells: list[Cell], values: list[float], factor: Fraction, is_last: bool
    ) -> list[float]:
        weight = 0.04 if self.reading.by_order else 1.0
        costs = [weight * distance for distance in distances(entry, factor, values)]
        if is_last and cells and (final := self._final(entry, cells, costs)):
            return [cost if ends else math.inf for cost, ends in zip(costs, final)]
        place = self._weight if entry.meaning.family == "w" else self._other
        block, elsewhere = self.blocks.get(id(entry), (0, 0.0))
        return [
            cost + place(entry, cell) + elsewhere * (block != self._step(cell))
            for cost, cell in zip(costs, cells)
        ]

    def _step(self, cell: Cell) -> int:
        """How many updates there have been, once this cell's own is done."""
        epoch = cell.at("epoch") or 0
        return (epoch - 1) * self.N + (cell.at("row") or 1) if epoch and self.online else epoch

    def _final(self, entry: Entry, cells: list[Cell], costs: list[float]) -> list[bool] | None:
        """Which cells the last value under a name may be, if it has to be a final one."""
        meaning, context = entry.meaning, entry.context
        late = entry.line >= self.last_weight
        if meaning.when in ("start", "before") or context.start and not costs[0]:
            return None
        if context.table and (context.row is not None or meaning.family != "w"):
            return None
        if meaning.family == "w" or meaning.family in ("loss", "cost") and late:
            return [cell is cells[-1] for cell in cells]
        asked = (
            meaning.family == "prediction" or meaning.family == "p" and late and self.last_weight
        )
        if asked and self.problem.queries and not (meaning.inputs or meaning.row or context.row):
            return [bool(cell.at("query")) for cell in cells]
        return None

    def _weight(self, entry: Entry, cell: Cell) -> float:
        context, when, N = entry.context, entry.meaning.when, self.N if self.online else 1
        if not self.problem.method.steps:
            return 0.0 if cell.at("later") else RESTATED
        step = self._step(cell)
        if when == "start" or context.start and not context.table:
            return _LABEL * (step > 0) / (1 if when else 2)
        row, epoch = self._row(entry), self._epoch(entry)
        if row is None or not self.online:
            if context.table and context.step:
                return _LABEL * (context.step != step)
            if epoch is None:
                return RESTATED * (context.step not in (None, step)) + RESTATED / 2 * (step == 0)
            return _GUESS * ((step != epoch * N) + (not (epoch - 1) * N <= step <= epoch * N))
        row -= when == "before" or (
            not when and context.table and self.reading.before and not context.start
        )
        off = (step - row) % N or (step == 0 and row > 0) * N
        if off:
            return _CERTAIN if context.table else _GUESS if off == N - 1 else _LABEL
        return 1.8 * _GUESS * (epoch is not None and step != (epoch - 1) * N + row)

    def _other(self, entry: Entry, cell: Cell) -> float:
        meaning, context = entry.meaning, entry.context
        row, epoch, cost = self._row(entry), self._epoch(entry), 0.0
        if meaning.inputs:
            if not self._has_inputs(cell, meaning.inputs):
                return math.inf
            cost += RESTATED * (not cell.at("query"))
        elif row is not None and row != cell.at("row") and (cell.at("row") or cell.at("query")):
            cost += _CERTAIN if context.table else _LABEL if cell.at("row") else _GUESS
        if epoch is not None and cell.at("epoch") not in (None, epoch):
            cost += 1.8 * _GUESS
        afterwards = bool(cell.at("end") or cell.at("query"))
        if self.last_weight and afterwards != (entry.line > self.last_weight):
            cost += _GUESS
        if meaning.family in ("prediction", "net") and (meaning.family == "net") == (
            cell.kind == "prediction"
        ):
            cost += _GUESS / 2
        return cost

    def _has_inputs(self, cell: Cell, inputs: tuple[Fraction, ...]) -> bool:
        data, row = self.problem.data, cell.at("row")
        if query := cell.at("query"):
            own = self.problem.queries[query - 1]
        elif row:
            own = tuple(column[row - 1] for column in data.inputs)
        else:
            return True
        by_number = len(data.inputs) > 1 and list(inputs) == [row]
        return by_number or inputs in (own, (1, *own), (*own, 1))

    def _row(self, entry: Entry) -> int | None:
        row = entry.context.row if entry.meaning.row is None else entry.meaning.row
        if row is None or entry.context.table:
            return row
        row += self.row_shift
        return (row - 1) % self.N + 1 if row > self.N > 0 else row

    def _epoch(self, entry: Entry) -> int | None:
        epoch = entry.context.epoch
        return epoch if epoch is None or entry.context.table else epoch + self.epoch_shift
