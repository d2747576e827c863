"""Deciding which step of the run each value on the sheet belongs to.

Steps may be left out, so the values under one name are aligned with that name's cells: in order,
where the labels and table rows say, and otherwise where they come closest.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from purelin.checking.elimination import STEP, column_of
from purelin.checking.reader.entries import Entry
from purelin.checking.reader.vocabulary import FAMILIES
from purelin.checking.rounding import as_float
from purelin.checking.variants import Key, Varied, key
from purelin.errors import PurelinError
from purelin.problem.definition import Problem
from purelin.sheet.recording import Cell

MAX_PAIRS = 400_000
# Costs of an alignment. A wrong value costs at most 1.
_CERTAIN, _LABEL, _GUESS = 10.0, 1.2, 0.25
_BACKWARDS, _RESTATED, _CONTRADICTED = 1.0, 0.05, 1.5


class Reading(NamedTuple):
    """The layouts between which only the numbers can decide."""

    before: bool = False  # a table row shows the weights before its update
    bias_last: bool = False
    by_order: bool = False  # go by order and labels, and hardly by the values
    twice: bool = False  # match again, with the values that follow from the student's own
    error: Fraction | None = None  # what residuals are multiplied by; None: whatever fits best
    sum: Fraction | None = None  # the same for the gradient


class Match(NamedTuple):
    entry: Entry
    key: Key
    factor: Fraction  # what is written, divided by what the cell holds

    @property
    def value(self) -> Fraction:
        value = self.entry.number.value
        return value if self.factor == 1 else value / self.factor


class Matching(NamedTuple):
    matches: dict[int, Match]  # by the entry's position
    misshapen: dict[int, tuple[int, ...]]  # entries of a matrix that should have this shape


def match_all(entries: Sequence[Entry], run: Varied, reading: Reading) -> Matching:
    cells: dict[tuple[str, tuple[int, ...]], list[Cell]] = {}
    order = {id(cell): k for k, cell in enumerate(run.cells)}
    for cell in run.cells:
        cells.setdefault((cell.kind, cell.index), []).append(cell)
    result = Matching({}, {})
    groups: dict[tuple[str, tuple[int, ...]], list[int]] = {}
    for k, entry in enumerate(entries):
        matrix = run.latest.get(entry.meaning.family) if entry.shape else None
        if matrix and matrix.shape != entry.shape:
            result.misshapen[k] = matrix.shape
        else:
            groups.setdefault((entry.meaning.family, _index(entry, run, reading)), []).append(k)
    chosen: dict[str, Fraction] = {}
    costs = _Costs(entries, run, reading)
    for (family, index), members in groups.items():
        found = [cell for kind in _kinds(family, run) for cell in cells.get((kind, index), ())]
        found.sort(key=lambda cell: order[id(cell)])
        if len(found) * len(members) > MAX_PAIRS or len(members) > 4 * len(found) + 60:
            line = entries[members[-1]].line
            raise PurelinError(f"line {line}: {entries[members[-1]].name} has far too many values")
        if family not in chosen:
            chosen[family] = getattr(reading, family, None) or _factor(family, entries, run)
        factor = chosen[family]
        for in_table in (False, True):  # a table may repeat what the lines above it said
            stream = [k for k in members if entries[k].context.table == in_table]
            rows = {k: costs.row(entries[k], found, factor, k == members[-1]) for k in stream}
            rows = {k: row for k, row in rows.items() if min(row, default=math.inf) < math.inf}
            for k, at in zip(rows, _align(list(rows.values()), [entries[k] for k in rows])):
                result.matches[k] = Match(
                    entries[k], key(found[at]), factor * entries[k].meaning.sign
                )
    return result


def _kinds(family: str, run: Varied) -> Sequence[str]:
    kinds, target = FAMILIES.get(family, (family,)), run.problem.method.target
    if target == "number":
        return kinds
    # Here the weighted sum and the output are different things.
    return [k for k in kinds if k not in (("output", "prediction") if family == "net" else ["net"])]


def _index(entry: Entry, run: Varied, reading: Reading) -> tuple[int, ...]:
    index, family = entry.meaning.at, entry.meaning.family
    if not (entry.by_position and reading.bias_last):
        return index
    n = len(run.problem.labels)
    if len(index) == 1:
        return ((index[0] + 1) % n,)
    over_weights = {"X": (False, True), "Xt": (True, False)}.get(family, (True, True))
    if family.startswith(STEP):
        return index[0], column_of(index[1], *entry.shape)
    return tuple(i % n + 1 if moves else i for i, moves in zip(index, over_weights))


def factors(family: str, problem: Problem) -> list[Fraction]:
    """Residuals come with either sign, and a gradient with or without its −2 and its 1/N."""
    usual = list(map(Fraction, {"error": (1, -1), "sum": (1, -1, -2, 2)}.get(family, (1,))))
    averaged = family == "sum" and problem.options.gradient == "mean"
    return usual + [factor / len(problem.data.y) for factor in usual if averaged]


def _factor(family: str, entries: Sequence[Entry], run: Varied) -> Fraction:
    if len(factors(family, run.problem)) == 1:
        return Fraction(1)
    cells = [cell for cell in run.cells if cell.kind in _kinds(family, run)]
    written = [entry for entry in entries if entry.meaning.family == family][:40]

    def misfit(factor: Fraction) -> float:
        pairs = ((e, [c for c in cells if c.index == e.meaning.at]) for e in written)
        return sum(
            min((_distance(e, factor, as_float(c.work)) for c in own), default=0)
            for e, own in pairs
        )

    return min(factors(family, run.problem), key=misfit)


def _distance(entry: Entry, factor: Fraction, value: float) -> float:
    """0 for a value that is right to its digits, and up to 1 for one that is far off."""
    written, value = float(entry.number.value), value * float(factor) * entry.meaning.sign
    gap, places = abs(written - value), entry.number.decimals
    if gap <= (0.5001 * 10.0 ** -max(places, 2) if places is not None else 1e-9):
        return 0.0
    return (
        0.1
        + 0.9 * min(1.0, gap / (0.5 * max(abs(written), abs(value), 0.1)))
        + 1e-6 * math.log1p(gap)
    )


def _align(costs: list[list[float]], entries: list[Entry]) -> list[int]:
    """The cheapest choice of a cell for each entry, by dynamic programming."""
    if not costs:
        return []
    best, back = costs[0], []
    for row, entry, previous in zip(costs[1:], entries[1:], entries):
        places = min(
            n.decimals if n.decimals is not None else 9 for n in (entry.number, previous.number)
        )
        agrees = abs(entry.number.value - previous.number.value) * 2 <= Fraction(10) ** -max(
            places, 1
        )
        stay = _RESTATED if agrees else _CONTRADICTED
        if agrees and entry is entries[-1] and entry.meaning.family == "w":
            stay = 0.0  # the final answer, said again
        ranked = list(zip(best, range(len(best))))
        earlier, anywhere = [(math.inf, 0), *accumulate(ranked, min)], min(ranked)
        steps = [min(earlier[j], (best[j] + stay, j)) for j in range(len(row))]
        later = [*accumulate(reversed(ranked), min)][::-1][1:] + [(math.inf, anywhere[1])]
        steps = [min(step, (cost + _BACKWARDS, j)) for step, (cost, j) in zip(steps, later)]
        best = [cost + step[0] for cost, step in zip(row, steps)]
        back.append([step[1] for step in steps])
    chosen = [best.index(min(best))]
    for pointers in reversed(back):
        chosen.append(pointers[chosen[-1]])
    return chosen[::-1]


def _blocks(entries: Sequence[Entry], problem: Problem) -> dict[int, int]:
    """Unlabelled lines fall into blocks, each from net to the weights. If there is a block for
    every update, this says which update an entry (by its id) belongs to."""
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
    return {id(entry): n for n, block in enumerate(blocks[:updates], 1) for entry in block}


class _Costs:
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

    def row(self, entry: Entry, cells: list[Cell], factor: Fraction, is_last: bool) -> list[float]:
        weight = 0.04 if self.reading.by_order else 1.0
        costs = [weight * _distance(entry, factor, as_float(cell.work)) for cell in cells]
        if is_last and cells and (final := self._final(entry, cells, costs)):
            return [cost if ends else math.inf for cost, ends in zip(costs, final)]
        place = self._weight if entry.meaning.family == "w" else self._other
        block = self.blocks.get(id(entry))
        return [
            cost + place(entry, cell) + 1.2 * _GUESS * (block not in (None, self._step(cell)))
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
            return 0.0 if cell.at("later") else _RESTATED
        step = self._step(cell)
        if when == "start" or context.start and not context.table:
            return _LABEL * (step > 0) / (1 if when else 2)
        row, epoch = self._row(entry), self._epoch(entry)
        if row is None or not self.online:
            if epoch is None:
                return _RESTATED * (context.step not in (None, step)) + _RESTATED / 2 * (step == 0)
            return (
                0.0
                if step == epoch * N
                else _GUESS
                if (epoch - 1) * N <= step < epoch * N
                else 2 * _GUESS
            )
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
            cost += _RESTATED * (not cell.at("query"))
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
