"""Deciding how many mistakes a sheet has, and which values each accounts for."""

from typing import NamedTuple

from purelin.checking.accounts import Accounts
from purelin.checking.attempt import Attempt
from purelin.checking.judging import Fit
from purelin.checking.naming import covers, explaining, explaining_all, making, matters
from purelin.checking.reader.entries import Found
from purelin.checking.variants import Variant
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


class Diagnosis(Accounts):
    def __init__(self, problem: Problem, found: Found) -> None:
        super().__init__(problem, found)
        self.forgiven: list[int] = []  # wrong, but only in digits that do not count
        if not self.honest.failures:
            self.findings = self._outranking() or self._stopping_early()
            return
        self.findings = self._slips()
        if len(self.findings) > 1 and not all(finding.explanations for finding in self.findings):
            self._try_realigning()
        if not any(finding.explanations for finding in self.findings) and self._right_enough():
            self.forgiven, self.findings = self.honest.failures, []

    def _try_realigning(self) -> None:
        first, self.honest = self.honest, self.realigned()
        if self.honest is not first and len(fewer := self._slips()) < len(self.findings):
            self.findings = fewer
        else:
            self.honest = first

    def _slips(self) -> list[Finding]:
        """From the first failure on. A mistake that is named is assumed for the rest."""
        honest = current = self.honest
        findings: list[Finding] = []
        made: list[Variant] = []
        settled: set[int] = set()
        while left := [k for k in current.failures if k not in settled]:
            group = [k for k in current.same_slip(left[0]) if k not in settled]
            fits = {k: current.judged[k].fit for k in group if k in current.judged}
            doubtful = all(k in self.coarser or fits.get(k) == Fit.UNDECIDED for k in group)
            named = explaining(self, current, made, group) if len(findings) < MAX_SEARCHES else []
            # Against "it could be rounding", only the very numbers count.
            if doubtful and Fit.UNDECIDED in fits.values():
                named = [
                    a for a in named if not any(a.judged[k].fit for k in a.judged.keys() & group)
                ]
            if named:
                group = [k for k in left if k not in named[0].failures]
            findings.append(Finding(left[0], group, current, named, doubtful and not named))
            settled.update(group)
            if named:
                current = named[0]
                made.append(current.variants[-1])
        if len(findings) > 1 and (whole := explaining_all(self)):
            return [Finding(honest.failures[0], honest.failures, honest, whole)]
        sure = [f for f in findings if not (f.undecided or self._in_later_digits(f))]
        return sure or findings[:1]  # neither is ground for a second deduction

    def _in_later_digits(self, finding: Finding) -> bool:
        judged = map(finding.seen_in.judged.get, finding.entries)
        small = all(one and one.off * 2 * 10**self.decimals <= 1 for one in judged)
        return small and not finding.explanations

    def _outranking(self) -> list[Finding]:
        """A known mistake that gives the very numbers outranks "it could be rounding"."""
        honest = self.honest
        units = {
            k: min(one.off, honest.distance(k)) * 10**self.decimals
            for k, one in honest.judged.items()
            if one.fit == Fit.REACHABLE
        }
        loose = [k for k, off in units.items() if off > 0.75]
        # A lone answer that is one unit off is too little to go by.
        if len(loose) == 1 and units[loose[0]] < 1.5 and not honest.judged[loose[0]].located:
            return []
        fitting = [
            attempt
            for variant in (self.catalogue if loose else ())
            for attempt in making(self, [variant], loose[0], honest)
            if not attempt.rank.loose and not attempt.failures and covers(attempt, honest)
            if matters(attempt)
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
        fitting = [a for a in attempts if not (a.failures or a.missing) and covers(a, honest)]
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
