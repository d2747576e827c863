"""Deciding which step of the run each value on the sheet belongs to.

Steps may be left out, so the values under one name are aligned with that name's cells: in order,
where the labels and table rows say, and otherwise where they come closest.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from purelin.checking.costs import BACKWARDS, CONTRADICTED, RESTATED, Costs, Reading, distances
from purelin.checking.elimination import STEP, column_of
from purelin.checking.reader.entries import Entry
from purelin.checking.reader.vocabulary import FAMILIES
from purelin.checking.rounding import as_float
from purelin.checking.variants import Key, Varied, key
from purelin.errors import PurelinError
from purelin.problem.definition import Problem
from purelin.sheet.recording import Cell

MAX_PAIRS = 400_000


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
    costs = Costs(entries, run, reading)
    for (family, index), members in groups.items():
        found = [cell for kind in _kinds(family, run) for cell in cells.get((kind, index), ())]
        found.sort(key=lambda cell: order[id(cell)])
        if len(found) * len(members) > MAX_PAIRS or len(members) > 4 * len(found) + 60:
            line = entries[members[-1]].line
            raise PurelinError(f"line {line}: {entries[members[-1]].name} has far too many values")
        if family not in chosen:
            chosen[family] = getattr(reading, family, None) or _factor(family, entries, run)
        factor = chosen[family]
        values = [as_float(cell.work) for cell in found]
        streams: dict[str, list[int]] = {}
        for k in members:
            streams.setdefault(costs.stream(entries[k]), []).append(k)
        last = max((ks[-1] for name, ks in streams.items() if name != "start"), default=None)
        for name, stream in streams.items():
            final: Sequence[int | None] = (
                stream if name == "final" else [last] * ("final" not in streams)
            )
            rows = {k: costs.row(entries[k], found, values, factor, k in final) for k in stream}
            for k, step in (pair for pair in reading.ruled_out if pair[0] in rows):
                rows[k] = [math.inf if key(c) == step else cost for c, cost in zip(found, rows[k])]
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
    values: dict[tuple[int, ...], list[float]] = {}
    for cell in run.cells:
        if cell.kind in _kinds(family, run):
            values.setdefault(cell.index, []).append(as_float(cell.work))
    written = [e for e in entries if e.meaning.family == family and e.meaning.at in values][:24]

    def misfit(factor: Fraction) -> float:
        return sum(min(distances(entry, factor, values[entry.meaning.at])) for entry in written)

    return min(factors(family, run.problem), key=misfit)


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
        stay = RESTATED if agrees else CONTRADICTED
        if agrees and entry is entries[-1] and entry.meaning.family == "w":
            stay = 0.0  # the final answer, said again
        ranked = list(zip(best, range(len(best))))
        earlier, anywhere = [(math.inf, 0), *accumulate(ranked, min)], min(ranked)
        steps = [min(earlier[j], (best[j] + stay, j)) for j in range(len(row))]
        later = [*accumulate(reversed(ranked), min)][::-1][1:] + [(math.inf, anywhere[1])]
        steps = [min(step, (cost + BACKWARDS, j)) for step, (cost, j) in zip(steps, later)]
        best = [cost + step[0] for cost, step in zip(row, steps)]
        back.append([step[1] for step in steps])
    chosen = [best.index(min(best))]
    for pointers in reversed(back):
        chosen.append(pointers[chosen[-1]])
    return chosen[::-1]
