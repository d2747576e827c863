"""What rounding really gives, found by trying it.

The bounds in `rounding` hold even if every error falls on the same side, and so let small slips
through. Before a value that is well off passes as rounded, the working is replayed many times with
random steps rounded, to see whether any replay comes near it.
"""

import math
import operator
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from random import Random
from typing import Any

from purelin.checking.judging import Fit, Judged
from purelin.checking.rounding import ROUNDED_ON_THE_WAY, Approximate, as_float
from purelin.sheet.recording import Cell
from purelin.sheet.traced import Traced

REPLAYS = 120
MAX_CELLS = 200  # in longer runs the errors average out, which the bounds allow for
MARGIN = 0.2  # of the replays' spread, since a sample misses the extremes
# The shares of the steps, and of the products and quotients inside steps, that a replay rounds.
_HABITS = [(1, 1), (1, 0), (0.5, 0), (0.5, 0.5), (0.8, 0.8), (0.3, 0.3), (1, 0.5), (0.8, 0)]
_OPERATIONS: dict[str, Callable[..., float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "^": math.pow,
    "neg": operator.neg,
    "abs": abs,
    "ln": math.log,
    "exp": math.exp,
    "sum": lambda *terms: sum(terms),
}


def out_of_reach(cells: Sequence[Cell], judged: Mapping[int, Judged], decimals: int) -> list[int]:
    """The entries that the bounds allow, but that no replay comes near."""
    suspects = {
        k: as_float(one.match.value)
        for k, one in judged.items()
        if one.fit == Fit.REACHABLE and one.off * 10**decimals > 1.5
    }
    seen: dict[int, list[float]] = {k: [as_float(judged[k].cell.work)] for k in suspects}
    random, shown = Random(0), {id(one.cell): one for one in judged.values()}
    for n in range(REPLAYS if len(cells) <= MAX_CELLS else 0):
        if not suspects:
            break
        replay = _Replay(shown, decimals, _HABITS[n % len(_HABITS)], random)
        with suppress(ArithmeticError, ValueError):  # such as a pivot that was rounded to 0
            for k, written in list(suspects.items()):
                seen[k].append(replay.value(judged[k].cell.work))
                low, high = min(seen[k]), max(seen[k])
                if max(low - written, written - high) <= MARGIN * (high - low) + judged[k].half:
                    del suspects[k]
    return list(suspects) if len(cells) <= MAX_CELLS else []


class _Replay:
    """One honest student's arithmetic, going on from the values that the sheet shows."""

    def __init__(
        self, shown: Mapping[int, Judged], decimals: int, habit: Sequence[float], random: Random
    ) -> None:
        self.shown, self.decimals, self.random = shown, decimals, random
        self.steps, self.inside = habit
        self.values: dict[int, float] = {}

    def value(self, node: Any, rounds: bool = False) -> float:
        if id(node) not in self.values:
            self.values[id(node)] = self._computed(node, rounds)
        return self.values[id(node)]

    def _computed(self, node: Any, rounds: bool) -> float:
        if isinstance(node, Cell):
            return self._step(node)
        if isinstance(node, Approximate):
            return as_float(node) + self.random.uniform(-node.half, node.half)
        if isinstance(node, Traced) and node.op == "unrounded":
            return self.value(node.args[0])
        if not isinstance(node, Traced) or node.op not in _OPERATIONS:
            return as_float(node)
        value = _OPERATIONS[node.op](*(self.value(arg, True) for arg in node.args))
        rounds = rounds and node.op in ROUNDED_ON_THE_WAY
        return self._rounded(value, self.inside) if rounds else value

    def _step(self, cell: Cell) -> float:
        own, one = self.value(cell.work), self.shown.get(id(cell))
        if not one:
            return own if cell.given else self._rounded(own, self.steps)
        written = as_float(one.match.value)
        if abs(own - written) > one.half:  # then we only know the calculator's value roughly
            own = written + self.random.uniform(-one.half, one.half)
        return written if self.random.random() < self.steps else own

    def _rounded(self, value: float, share: float) -> float:
        nudge = self.random.choice((-1e-11, 1e-11))  # students round a final 5 either way
        return round(value + nudge, self.decimals) if self.random.random() < share else value
