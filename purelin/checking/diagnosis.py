"""Counting a sheet's mistakes, and naming those that a known mistake reproduces."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from purelin.checking.accounts import Accounts
from purelin.checking.attempt import Attempt
from purelin.checking.judging import Fit
from purelin.checking.reader.entries import Found
from purelin.checking.routes import rounding
from purelin.checking.variants import Variant, spoils
from purelin.problem.definition import Problem
from purelin.sheet import Number
from purelin.sheet.number import as_fraction, round_by_hand

MAX_SEARCHES = 3  # later slips are still found, but no name is sought for them
_STOPS_EARLY = ("epoch-too-few", "example-skipped")


class Finding(NamedTuple):
    """One mistake."""

    first: int  # the entry where it first shows
    entries: list[int]  # and all that it accounts for
    seen_in: Attempt  # the account under which those are wrong
    explanations: list[Attempt] = []  # each ends with a mistake that gives the student's numbers
    undecided: bool = False  # it may be rounding after all


def _closest(attempts: list[Attempt]) -> list[Attempt]:
    """Those that leave least unexplained, and need no rounding if any does without."""
    ranks = [(len(attempt.failures), attempt.rank[3] > 0) for attempt in attempts]
    return [attempt for attempt, rank in zip(attempts, ranks) if rank == min(ranks)]


class Diagnosis(Accounts):
    def __init__(self, problem: Problem, found: Found) -> None:
        super().__init__(problem, found)
        self.forgiven: list[int] = []  # wrong, but only in digits that do not count
        self.findings = (
            self._slips() if self.honest.failures else self._outranking() or self._stopping_early()
        )
        if (
            self.honest.failures
            and not any(f.explanations for f in self.findings)
            and self._right_enough()
        ):
            self.forgiven, self.findings = self.honest.failures, []

    def _slips(self) -> list[Finding]:
        current = self.honest
        findings: list[Finding] = []
        made: list[Variant] = []
        while left := [k for k in current.failures if not any(k in f.entries for f in findings)]:
            group = [k for k in current.same_slip(left[0]) if k in left]
            one = current.judged.get(left[0])
            doubtful = one is not None and all(
                k in self.coarser or current.judged[k].fit == Fit.UNDECIDED for k in group
            )
            fitting = (
                self._explaining(current, made, group, bool(findings))
                if len(findings) < MAX_SEARCHES
                else []
            )
            if fitting:
                findings.append(
                    Finding(
                        left[0], [k for k in left if k not in fitting[0].failures], current, fitting
                    )
                )
                current = fitting[0]
                made.append(current.variants[-1])
            else:
                findings.append(Finding(left[0], group, current, [], doubtful))
        if len(findings) > 1 and (whole := self._explaining_all()):
            return [Finding(self.honest.failures[0], self.honest.failures, self.honest, whole)]
        sure = [finding for finding in findings if not finding.undecided]
        return sure or findings[:1]  # doubt is no ground for a second deduction

    def _explaining_all(self) -> list[Attempt]:
        """Under a mistake the values may belong to other steps than they seemed to, so before
        several are reported, each known mistake gets a hearing without any shortcut."""
        readings = dict.fromkeys([*self.layouts, self.honest.reading])
        attempts = (
            self.attempt(reading, self.route, [self.habit], [variant])
            for variant in self.catalogue
            for reading in readings
        )
        return _closest([a for a in attempts if not a.failures and self._covers(a, self.honest)])

    def _explaining(
        self, current: Attempt, made: list[Variant], group: list[int], later: bool
    ) -> list[Attempt]:
        """The accounts with one more mistake that mend these entries and spoil no other."""
        first, may_fail = group[0], set(current.failures) - set(group)
        blamed = current.judged.get(first)
        # Very few digits suit many accounts, and the right one too.
        rest = current.failures[current.failures.index(first) :]
        too_coarse = blamed and all(current.judged[k].fit == Fit.COARSE for k in rest)
        tiers = [[v for v in self.catalogue if v.id not in {mistake.id for mistake in made}]]
        if blamed and blamed.located and blamed.cell.at("row"):  # or a mistake made just once
            once = [v for v in tiers[0] if v.cells and not (v.options or v.skip)]
            tiers.append([v._replace(only_at=blamed.cell.place) for v in once])
        earlier = takewhile(lambda one: one is not blamed, current.judged.values())
        shown = (j for j in earlier if j.located and j.fit == Fit.TIGHT and not j.cell.given)
        right = {
            j.match.key: current.unaided.get(j.match.key, j.cell).value
            for j in shown
            if j.match.value and j.cell.kind != "w"
        }
        for variants in tiers:
            fitting = []
            for variant in variants:
                if right and not later and spoils(self.problem, [*self.route, variant], right):
                    continue
                for attempt in self._making([*made, variant], first, current, later):
                    mended, spoiled = attempt.judged.get(first), set(attempt.failures) - may_fail
                    if mended and mended.fit == Fit.TIGHT and mended.located:
                        spoiled -= {k for k, j in attempt.judged.items() if j.fit == Fit.UNDECIDED}
                    if spoiled or not self._covers(attempt, current):
                        continue
                    if not mended or not (
                        too_coarse
                        and (mended.off or attempt.run.decimals)
                        or variant.only_at
                        and mended.fit != Fit.TIGHT
                    ):
                        fitting.append(attempt)
                        break
            if fitting:
                return _closest(fitting)
        return []

    def _making(
        self, mistakes: Sequence[Variant], first: int, rival: Attempt, later: bool = False
    ) -> Iterator[Attempt]:
        """A name must reproduce the numbers, so only rounding like the student's own is allowed."""
        for reading in self.layouts:
            attempt = self.attempt(reading, self.route, [self.habit], mistakes)
            # After an earlier slip no account is near, so only one that changes nothing is out.
            own, other = attempt.distance(first), rival.distance(first)
            if own == other or (own > other and not later):
                continue
            yield attempt
            if self.honest.reading not in self.layouts and self.honest.reading[:2] == reading[:2]:
                yield self.attempt(self.honest.reading, self.route, [self.habit], mistakes)
            if own * 4 >= other and not later:
                continue
            for route in [
                self.route,
                *(route for route in [[], *self.routes] if route != self.route),
            ]:
                if route != self.route:
                    yield self.attempt(reading, route, [self.habit], mistakes)
                yield self.attempt(reading, [*route, rounding(self.habit)], [None], mistakes)

    def _covers(self, attempt: Attempt, current: Attempt) -> bool:
        """Whether it accounts for all that `current` does. No bias may be written as w0 = 0."""
        lost = (self.entries[k] for k in set(attempt.strays) - set(current.strays))
        return all(entry.meaning[:2] == ("w", (0,)) and entry.number.value == 0 for entry in lost)

    def _outranking(self) -> list[Finding]:
        """A known mistake that gives the very numbers outranks "it could be rounding"."""
        honest = self.honest
        loose = [
            k
            for k, one in honest.judged.items()
            if one.fit == Fit.REACHABLE
            and min(one.off, honest.distance(k))
            > (0.75 if one.located else 1.5) / 10**self.decimals
        ]
        fitting = [
            attempt
            for variant in (self.catalogue if loose else ())
            for attempt in self._making([variant], loose[0], honest)
            if not attempt.rank[3] and not attempt.failures and self._covers(attempt, honest)
        ]
        return [Finding(loose[0], loose, honest, fitting)] if fitting else []

    def _stopping_early(self) -> list[Finding]:
        """A table that is right as far as it goes, but is an example or an epoch short."""
        honest = self.honest
        weights = [
            k for k, one in honest.judged.items() if one.cell.kind == "w" and not one.cell.given
        ]
        short = {honest.judged[k].cell.name for k in weights} & {name for name, _ in honest.missing}
        attempts = (
            self.attempt(honest.reading, self.route, [self.habit], [variant])
            for variant in self.catalogue
            if short and variant.id in _STOPS_EARLY
        )
        fitting = [a for a in attempts if not (a.failures or a.missing) and self._covers(a, honest)]
        return [Finding(weights[-1], weights[-1:], honest, fitting)] if fitting else []

    def _right_enough(self) -> bool:
        """A value right to the problem's decimals is enough, so long as the answers are too."""
        honest = self.honest

        def agree(k: int, true: Number) -> bool:
            value, true = honest.matches[k].value, as_fraction(true)
            alike = round_by_hand(value, self.decimals) == round_by_hand(true, self.decimals)
            return alike or abs(value - true) * 2 * 10**self.decimals <= 1

        if honest.misshapen:
            return False
        given = {k: self.true.get(answer) for answer, k in honest.answered.items() if k is not None}
        if all(honest.judged[k].fit == Fit.UNDECIDED and k not in given for k in honest.failures):
            return self.ends_near(honest)  # doubtful steps, vouched for by what came of them
        steps = [(k, honest.judged[k].cell.work) for k in honest.failures if k not in given]
        return all(true is not None and agree(k, true) for k, true in [*steps, *given.items()])
