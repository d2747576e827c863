"""Judging each written value from the student's own earlier numbers."""

from collections.abc import Callable, Iterable, Mapping
from enum import IntEnum
from fractions import Fraction
from typing import NamedTuple

from purelin.checking.matching import Match
from purelin.checking.rounding import Doubt, Drift, as_float, bounds, drift_of, maybe_rounded, reach
from purelin.checking.variants import Key, Varied, key
from purelin.sheet import Number
from purelin.sheet.number import as_fraction
from purelin.sheet.recording import Cell

# Rounding "could explain almost any answer" where the values that it allows fill more than this.
WIDE_SHARE, WIDE_UNITS = 0.1, 20


class Fit(IntEnum):
    TIGHT = 0  # right to its last digit
    REACHABLE = 1  # right, if some earlier steps were rounded
    UNDECIDED = 2  # rounding could give it, but could give almost anything
    COARSE = 3  # right to its digits, but they are too few to tell
    WRONG = 4


class Judged(NamedTuple):
    match: Match
    cell: Cell
    fit: Fit
    unshown: int  # one bit for each step behind it that the sheet does not show
    located: bool  # all those steps belong to the same example
    tainted: bool  # it builds on a wrong value
    width: float  # of all the values that rounding could have given

    @property
    def off(self) -> float:
        return abs(as_float(self.match.value - as_fraction(self.cell.work)))


class _Trail(NamedTuple):
    drift: Drift
    unshown: int = 0
    places: frozenset[object] = frozenset()
    tainted: bool = False


Rivals = Callable[[Key], Iterable[Number]]  # the values that a coarse number must be told from


def widest(value: float, decimals: int) -> float:
    return max(WIDE_SHARE * abs(value), WIDE_UNITS / 10**decimals)


def judge(
    run: Varied,
    unaided: Mapping[Key, Cell],
    matches: Mapping[int, Match],
    rounded_to: int | None,
    rivals: Rivals,
) -> dict[int, Judged]:
    """`unaided` is the same run without the student's numbers. Steps that are not shown may have
    been rounded to `rounded_to` decimals or more; None means that they were not."""
    decimals, followed = run.problem.options.decimals, set(run.followed)
    shown: dict[Key, list[int]] = {}
    for k, match in sorted(matches.items()):
        shown.setdefault(match.key, []).append(k)
    trails: dict[int, _Trail] = {}
    previous: dict[str, Cell] = {}
    judged: dict[int, Judged] = {}
    parents: list[_Trail] = []

    def known(cell: Cell) -> Drift:
        parents.append(trails.get(id(cell), _Trail({})))
        return parents[-1].drift

    for position, cell in enumerate(run.cells):
        if len(judged) == len(matches):
            break
        here, unshown, inner = shown.get(key(cell), []), 0, rounded_to
        if inner is not None and here:
            inner = max(inner, *(matches[k].entry.number.decimals or 0 for k in here))
        parents.clear()
        drift = drift_of(cell.work, known, None if cell.kind.startswith("step") else inner)
        for parent in parents:
            unshown |= parent.unshown
        places = frozenset().union(*(parent.places for parent in parents))
        tainted = any(parent.tainted for parent in parents)
        if not here:
            if not cell.given:
                unshown, places = unshown | 1 << position, _few(places | {cell.place})
                drift = (
                    drift if rounded_to is None else maybe_rounded(cell.value, drift, rounded_to)
                )
            trails[id(cell)] = _Trail(drift, unshown, places, tainted)
        else:
            no_step = (
                [previous[cell.name]]
                if cell.kind in ("w", "loss") and cell.name in previous
                else []
            )
            value = _Value(cell, drift, unaided.get(key(cell)), decimals)
            for k in here:
                fit, width = value.fit(matches[k], lambda: [*no_step, *rivals(key(cell))])  # noqa: B023
                judged[k] = Judged(
                    matches[k], cell, fit, unshown, places <= {cell.place}, tainted, width
                )
            wrong = any(judged[k].fit > Fit.REACHABLE for k in here)
            # Where the run could not go on with a wrong number, all that follows is in doubt.
            lost = 1 << position if wrong and key(cell) not in followed else 0
            if lost:
                judged.update({k: judged[k]._replace(unshown=unshown | lost) for k in here})
            trails[id(cell)] = _Trail(
                value.afterwards([judged[k] for k in here]), lost, tainted=tainted or wrong
            )
        previous[cell.name] = cell
    return judged


def half_unit(match: Match, least_decimals: int = -99) -> float:
    """How far a value may be from what was written, with room for the last bits of a float."""
    places = match.entry.number.decimals
    half = 0.0 if places is None else 0.5 / 10.0 ** max(places, least_decimals)
    return half / abs(match.factor) * (1 + 1e-9) + 1e-13 * abs(as_float(match.value))


def _few(places: frozenset[object]) -> frozenset[object]:
    """All that matters is whether there is more than one."""
    return places if len(places) < 3 else frozenset({1, 2})


class _Value(NamedTuple):
    """A cell, with all that rounding could have made of it."""

    cell: Cell
    drift: Drift
    unaided: Cell | None
    decimals: int

    def fit(self, match: Match, rivals: Callable[[], Iterable[Number]]) -> tuple[Fit, float]:
        fit, width = self._within(match, half_unit(match, self.decimals))  # 0.2 counts as 0.20
        number, half = match.entry.number, half_unit(match)
        if fit <= Fit.REACHABLE or number.decimals is None or number.decimals >= self.decimals:
            return fit, width
        coarse, _ = self._within(match, half)
        if coarse > Fit.REACHABLE or self.cell.given or not number.value:
            return fit, width
        own, visible = as_fraction(self.cell.work), 0.5 / 10**self.decimals
        others = (rival for rival in map(as_fraction, rivals()) if abs(rival - own) > visible)
        if number.digits < 2 or any(abs(rival - match.value) <= half for rival in others):
            return Fit.COARSE if coarse == Fit.TIGHT else fit, width
        return coarse, width

    def afterwards(self, judged: list[Judged]) -> Drift:
        """The student went on with a number that they wrote, or with their calculator's."""
        now, work = as_fraction(self.cell), as_fraction(self.cell.work)
        low, high = (bound + as_float(work - now) for bound in bounds(self.drift))
        spans = {(0.0, 0.0)}
        for one in judged:
            at, half = as_float(one.match.value - now), half_unit(one.match)
            if one.fit == Fit.WRONG:
                half = half_unit(one.match, self.decimals)
            overlap = max(low, at - half), min(high, at + half)
            spans |= {(at, at), overlap if overlap[0] <= overlap[1] else (at - half, at + half)}
            if (
                self.unaided is not None
                and abs((true := as_float(as_fraction(self.unaided) - now)) - at) <= half
            ):
                spans.add((true, true))
        return {Doubt(*spans): 1.0} if len(spans) > 1 else {}

    def _within(self, match: Match, half: float) -> tuple[Fit, float]:
        off = as_float(match.value - as_fraction(self.cell.work))
        true_off = (
            off if self.unaided is None else as_float(match.value - as_fraction(self.unaided))
        )
        low, high = bounds(self.drift)
        if min(abs(off), abs(true_off)) <= half:
            return Fit.TIGHT, high - low
        if not low - half <= off <= high + half:
            return Fit.WRONG, high - low
        spans = reach(self.drift, half)
        width = sum(b - a for a, b in spans) - 2 * half
        if not any(a <= off <= b for a, b in spans):
            return Fit.WRONG, width
        near = min(abs(off), abs(true_off)) <= Fraction(3, 10**self.decimals)
        # A row operation that is shown is judged as it stands, however rough the numbers.
        shown_step = self.cell.kind.startswith("step")
        narrow = shown_step or width <= widest(as_float(self.cell.work), self.decimals)
        return Fit.REACHABLE if near or narrow else Fit.UNDECIDED, width
