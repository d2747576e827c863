"""One account of what a student did, held against their sheet."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from purelin.checking.costs import Reading
from purelin.checking.judging import Fit, Judged, Rivals, judge
from purelin.checking.matching import Match, match_all
from purelin.checking.reader.entries import Entry
from purelin.checking.rounding import as_float
from purelin.checking.sampling import out_of_reach
from purelin.checking.variants import Key, Variant, Varied, key, unaided_run
from purelin.problem.definition import Problem
from purelin.sheet.number import as_fraction
from purelin.sheet.recording import Cell

# Their entries are only moved, so several wrong ones are one misunderstanding.
_REARRANGED = ("X", "Xt", "transpose", "adjugate")


def answers(run: Varied) -> list[Cell]:
    """The cells that may not be left out: the weights that change, and what is asked for."""
    problem, cells = run.problem, run.cells
    if problem.method.exercise:
        return [cell for cell in cells if cell.kind == problem.options.method]
    asked = ["prediction", *["cost" if "cost" in run.latest else "loss"] * problem.evaluates_only]
    final = {cell.name: cell for cell in cells if cell.kind == "w"}
    start = {cell.name: cell for cell in cells if cell.kind == "w" and cell.given}
    changed = [
        cell for name, cell in sorted(final.items()) if name not in start or cell != start[name]
    ]
    return changed + [cell for cell in cells if cell.kind in asked]


class Rank(NamedTuple):
    """How many entries an account leaves in each state. Lower is better."""

    strays: int
    failures: int
    missing: int
    loose: int


class Attempt:
    """That the student read the layout this way, took this route, and made these mistakes."""

    def __init__(
        self,
        problem: Problem,
        entries: Sequence[Entry],
        reading: Reading,
        variants: Sequence[Variant],
        rounded_to: Sequence[int | None],
        rivals: Rivals,
    ) -> None:
        """Unshown steps were rounded to the first of `rounded_to` that does not allow too much."""
        self.problem, self.entries, self.reading = problem, entries, reading
        self.variants, self.rounded_to, self.rivals = variants, rounded_to, rivals
        self.unaided_run = unaided_run(problem, *variants)
        self.unaided = {key(cell): cell for cell in self.unaided_run.cells}
        self.matches, self.misshapen = match_all(entries, self.unaided_run, reading)
        if reading.twice:
            again = reading._replace(by_order=False)
            self.matches, self.misshapen = match_all(entries, self._following(reading.twice), again)

    def without_last_variant(self) -> "Attempt":
        rest = self.variants[:-1]
        return Attempt(self.problem, self.entries, self.reading, rest, self.rounded_to, self.rivals)

    @cached_property
    def run(self) -> Varied:
        return self._following()

    def _following(self, last_line: float = math.inf) -> Varied:
        """The run that goes on from the student's numbers, as far as they allow."""
        written = {k: m.value for k, m in self._go_on_with().items() if m.entry.line <= last_line}
        for _ in range(12):
            run = Varied(self.problem, self.variants, written).run()
            if run.outcome or not self.unaided_run.outcome or not run.followed:
                return run
            del written[run.followed[-1]]  # such as a pivot that was rounded to 0
        return self.unaided_run

    @cached_property
    def judged(self) -> dict[int, Judged]:
        """In the order of the run."""
        first, *finer = self.rounded_to
        judged = judge(self.run, self.unaided, self.matches, first, self.rivals)
        for decimals in finer:
            if undecided := [k for k, one in judged.items() if one.fit == Fit.UNDECIDED]:
                again = judge(self.run, self.unaided, self.matches, decimals, self.rivals)
                judged.update({k: again[k] for k in undecided if again[k].fit <= Fit.REACHABLE})
        if first is not None:
            for k in out_of_reach(self.run.cells, judged, first):
                judged[k] = judged[k]._replace(fit=Fit.WRONG)
        return judged

    @cached_property
    def failures(self) -> list[int]:
        return [*self.misshapen, *(k for k, one in self.judged.items() if one.fit > Fit.REACHABLE)]

    @cached_property
    def strays(self) -> list[int]:
        """The entries that belong to no step of this run."""
        return [
            k for k in range(len(self.entries)) if k not in self.judged and k not in self.misshapen
        ]

    @cached_property
    def answered(self) -> dict[Key, int | None]:
        """For each answer, the entry that gives it. A weight counts from its last change on."""
        shown = {one.match.key: k for k, one in sorted(self.judged.items())}
        found = {}
        for answer in answers(self.unaided_run):
            own = [c for c in self.run.cells if c.name == answer.name] if answer.kind == "w" else []
            found[key(answer)] = shown.get(key(answer))
            for cell, following in zip(own[-2::-1], own[::-1]):
                if found[key(answer)] is None and cell == following:
                    found[key(answer)] = shown.get(key(cell))
                else:
                    break
        return found

    @property
    def missing(self) -> list[Key]:
        return [answer for answer, k in self.answered.items() if k is None]

    @property
    def rank(self) -> Rank:
        loose = sum(one.fit != Fit.TIGHT for one in self.judged.values())
        return Rank(len(self.strays), len(self.failures), len(self.missing), loose)

    def same_slip(self, first: int) -> list[int]:
        """The failures that one slip, in or behind this entry, could account for."""
        if first in self.misshapen:
            return [k for k in self.misshapen if self.entries[k].line == self.entries[first].line]
        one, group = self.judged[first], [first]
        suspects = one.unshown
        for k in self.failures[self.failures.index(first) + 1 :]:
            other = self.judged[k]
            worked_together = one.cell.kind.startswith("step") or one.unshown or other.unshown
            worked_together = worked_together or one.cell.kind in _REARRANGED
            same_matrix = len(one.cell.index) == 2 and other.cell.kind == one.cell.kind
            same_matrix = same_matrix and bool(worked_together)
            too_coarse = one.fit == other.fit == Fit.COARSE
            if other.unshown & suspects or other.cell is one.cell or same_matrix or too_coarse:
                group.append(k)
                suspects |= other.unshown if same_matrix else 0
        return group

    @cached_property
    def slips(self) -> int:
        """How few slips could account for all the failures."""
        count, settled = 0, set[int]()
        for k in self.failures:
            if k not in settled:
                count += 1
                settled.update(self.same_slip(k))
        return count

    @property
    def wrong(self) -> int:
        """The failures that rounding cannot explain at all."""
        return len(self.failures) - sum(one.fit == Fit.UNDECIDED for one in self.judged.values())

    def distance(self, k: int) -> float:
        """Between an entry and what this account gives without the student's numbers."""
        own = self.matches.get(k)
        cell = own and self.unaided.get(own.key)
        return abs(as_float(as_fraction(cell) - own.value)) if own and cell else float("inf")

    def _go_on_with(self) -> dict[Key, Match]:
        """Of a value written twice, the last, unless it is only the first with fewer digits, or
        it comes after the prediction or loss that went on from the first."""
        chosen: dict[Key, Match] = {}
        ends = ("query", "end")
        used = [m.entry.line for m in self.matches.values() if any(p[0] in ends for p in m.key[1])]
        last_use = max(used, default=0)
        for _, own in sorted(self.matches.items()):
            earlier, places = chosen.get(own.key), own.entry.number.decimals
            if earlier and earlier.entry.line < last_use < own.entry.line:
                continue
            if (
                not earlier
                or places is None
                or abs(earlier.value - own.value) * 2 * 10.0**places > 1
            ):
                chosen[own.key] = own
        return chosen
