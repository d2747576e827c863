"""Finding the account that fits a sheet best: honest work, or which mistakes."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from purelin.checking.attempt import Attempt, answers
from purelin.checking.catalogue import mistakes_for
from purelin.checking.elimination import elimination_entries, own_elimination
from purelin.checking.judging import Fit, half_unit, widest
from purelin.checking.matching import Reading
from purelin.checking.reader.entries import Found
from purelin.checking.rounding import as_float
from purelin.checking.routes import LOSS_EACH_EPOCH, rounded_throughout, routes_for
from purelin.checking.variants import Key, Variant, Varied, key
from purelin.problem.definition import Problem
from purelin.sheet import Number
from purelin.sheet.number import as_fraction, round_by_hand

MAX_SEARCHES = 4  # later slips are still found, but no name is sought for them
_STOPS_EARLY = ("epoch-too-few", "example-skipped")


class Finding(NamedTuple):
    """One mistake."""

    first: int  # the entry where it first shows
    entries: list[int]  # and all that it accounts for
    seen_in: Attempt  # the account under which those are wrong
    explanations: list[Attempt] = []  # each ends with a mistake that gives the student's numbers


class Diagnosis:
    def __init__(self, problem: Problem, found: Found) -> None:
        self.problem, self.decimals = problem, problem.options.decimals
        self.reference = Varied(problem, []).run()
        self.true = {key(cell): cell for cell in self.reference.cells}
        self.eliminations = found.eliminations if "inverse" in self.reference.latest else []
        self.entries = sorted(
            [
                *found.entries,
                *elimination_entries(self.eliminations, found.entries, problem.first_weight),
            ],
            key=lambda entry: entry.line,
        )
        places = sorted(min(8, max(e.number.decimals or 0, self.decimals)) for e in self.entries)
        self.usual = places[(len(places) - 1) // 2] if places else self.decimals
        self.finest = max(places, default=self.decimals)
        self.route: list[Variant] = []
        self.honest = self._honest()
        self.forgiven: list[int] = []  # wrong, but only in digits that do not count
        self.findings = self._findings()

    # Honest work

    @cached_property
    def _readings(self) -> list[Reading]:
        start = (
            dict(zip(self.problem.labels, self.problem.start)) if self.problem.method.steps else {}
        )
        in_rows = [
            e for e in self.entries if e.meaning.family == "w" and e.context.table and e.context.row
        ]
        top = [e for e in in_rows if e.line == in_rows[0].line and not e.context.start]
        shows_start = any(e.number.value * e.meaning.sign in start.values() for e in top)
        shows_start |= any(e.context.row != 1 or e.context.epoch != 1 for e in top)
        listed = self.problem.options.bias and not self.problem.method.exercise
        listed = listed and any(entry.by_position for entry in self.entries)
        return [
            Reading(before, last) for before in range(1 + shows_start) for last in range(1 + listed)
        ]  # type: ignore[arg-type]

    def _attempts(
        self, variants: Sequence[Variant], rounded_to: Sequence[int | None], honest: bool
    ) -> Iterator[Attempt]:
        losses = [entry for entry in self.entries if entry.meaning.family == "loss"]
        for reading in self._readings:
            base = [LOSS_EACH_EPOCH] if losses and self.problem.method.steps == "row" else []
            if self.eliminations:
                base.append(own_elimination(self.eliminations, self.decimals, reading.bias_last))
            all_variants = [*variants, *base] if honest else [*self.route, *base, *variants]
            rivals = self._mistaken_values if honest else self._true_value
            yield Attempt(self.problem, self.entries, reading, all_variants, rounded_to, rivals)

    def _honest(self) -> Attempt:
        """The best account without mistakes. Other routes are tried only if they are needed."""
        allowed = range(self.decimals, self.finest + 1)
        best = min(self._attempts([], allowed, True), key=lambda attempt: attempt.rank)
        final = {
            f"w{e.meaning.index[0]}": e.number.value
            for e in self.entries
            if e.meaning.family == "w"
        }
        for route in routes_for(self.problem, {cell.kind for cell in self.reference.cells}, final):
            if not (best.failures or best.strays):
                break
            for attempt in self._attempts(route, allowed, True):
                if attempt.rank[:2] < best.rank[:2] and attempt.unaided_run.outcome:
                    best, self.route = attempt, route
        if any(one.fit in (Fit.REACHABLE, Fit.UNDECIDED) for one in best.judged.values()):
            for decimals in {self.decimals, self.usual}:
                for attempt in self._attempts(
                    [*self.route, rounded_throughout(decimals)], [None], True
                ):
                    if (
                        not attempt.failures
                        and attempt.rank < best.rank
                        and self._ends_near(attempt)
                    ):
                        best = attempt
        return best

    def _ends_near(self, attempt: Attempt) -> bool:
        """Whether the answers on the sheet are close to the true ones."""
        given = [
            (attempt.matches[k].value, self.true[a])
            for a, k in attempt.answered.items()
            if k is not None and a in self.true
        ]
        return all(
            abs(value - as_fraction(true)) <= widest(as_float(true), self.decimals) / 2
            for value, true in given
        )

    @cached_property
    def _catalogue(self) -> list[Variant]:
        return mistakes_for(self.problem)

    @cached_property
    def _mistaken_runs(self) -> list[dict[Key, Number]]:
        runs = []
        for variant in self._catalogue:
            run = Varied(self.problem, [variant]).run()
            final = {cell.name: cell for cell in run.cells if cell.kind == "w"}
            ends = {key(c): final[c.name] for c in answers(self.reference) if c.name in final}
            runs.append({key(cell): cell for cell in run.cells} | ends)
        return runs  # type: ignore[return-value]

    def _mistaken_values(self, at: Key) -> list[Number]:
        return [run[at] for run in self._mistaken_runs if at in run]

    def _true_value(self, at: Key) -> list[Number]:
        return [self.true[at]] if at in self.true else []

    # Mistakes

    def _findings(self) -> list[Finding]:
        current, findings = self.honest, []
        if not current.failures:
            return self._outranking() or self._stopping_early()
        made: list[Variant] = []
        settled: set[int] = set()
        while left := [k for k in current.failures if k not in settled]:
            group = [k for k in current.same_slip(left[0]) if k not in settled]
            fitting = (
                self._explaining(current, made, group, bool(findings))
                if len(findings) < MAX_SEARCHES
                else []
            )
            if fitting:
                group = [k for k in left if k not in fitting[0].failures]
            findings.append(Finding(left[0], group, current, fitting))
            settled.update(group)
            if fitting:
                current = fitting[0]
                made.append(current.variants[-1])
        if not made and self._right_where_it_counts():
            self.forgiven = current.failures
            return []
        return findings

    def _explaining(
        self, current: Attempt, made: list[Variant], group: list[int], after_another: bool
    ) -> list[Attempt]:
        """The accounts with one more mistake that mend these entries and spoil no other."""
        first, may_fail = group[0], set(current.failures) - set(group)
        blamed = current.judged.get(first)
        only_coarse = blamed and all(current.judged[k].fit == Fit.COARSE for k in group)
        tiers = [[v for v in self._catalogue if v.id not in {m.id for m in made}]]
        if blamed and blamed.located and blamed.cell.at("row"):  # or a mistake made just once
            once = [v for v in tiers[0] if v.cells and not (v.options or v.skip)]
            tiers.append([v._replace(only_at=blamed.cell.place) for v in once])
        for variants in tiers:
            fitting = []
            for variant in variants:
                for attempt in self._with_mistakes(
                    [*made, variant], first, None if after_another else current
                ):
                    if only_coarse and attempt.distance(first):
                        continue  # so few digits suit many accounts, and the right one too
                    if set(attempt.failures) <= may_fail and self._covers(attempt, current):
                        if not variant.only_at or attempt.judged[first].fit == Fit.TIGHT:
                            fitting.append(attempt)
            if fitting:
                best = min((len(a.failures), a.rank[3] > 0) for a in fitting)
                return [a for a in fitting if (len(a.failures), a.rank[3] > 0) == best]
        return []

    def _with_mistakes(
        self, mistakes: list[Variant], first: int, rival: Attempt | None
    ) -> Iterator[Attempt]:
        """A name must reproduce the numbers, so only rounding like the student's own is allowed."""
        for attempt in self._attempts(mistakes, [self.usual], False):
            if rival and attempt.distance(first) >= rival.distance(first):
                continue
            yield attempt
            if any(one.fit in (Fit.REACHABLE, Fit.UNDECIDED) for one in attempt.judged.values()):
                yield from self._attempts(
                    [rounded_throughout(self.usual), *mistakes], [None], False
                )

    def _covers(self, attempt: Attempt, current: Attempt) -> bool:
        """Whether it accounts for every entry that `current` does. No bias may be written w0 = 0."""
        lost = (self.entries[k] for k in set(attempt.strays) - set(current.strays))
        return all(entry.meaning[:2] == ("w", (0,)) and entry.number.value == 0 for entry in lost)

    def _outranking(self) -> list[Finding]:
        """A known mistake that gives the very numbers outranks "it could be rounding"."""
        honest = self.honest
        loose = [
            k
            for k, one in honest.judged.items()
            if one.fit == Fit.REACHABLE
            and min(one.off, honest.distance(k)) > 3 * half_unit(one.match, self.decimals)
        ]
        fitting = [
            attempt
            for variant in (self._catalogue if loose else ())
            for attempt in self._with_mistakes([variant], loose[0], honest)
            if not attempt.rank[3] and not attempt.failures and self._covers(attempt, honest)
        ]
        return [Finding(loose[0], loose, honest, fitting)] if fitting else []

    def _stopping_early(self) -> list[Finding]:
        """A table that is right as far as it goes, but is an example or an epoch short."""
        honest = self.honest
        weights = [
            k for k, one in honest.judged.items() if one.cell.kind == "w" and not one.cell.given
        ]
        if not weights or any(
            k is not None
            for (name, _), k in honest.answered.items()
            if name[0] == "w" and len(honest.missing) < 2
        ):
            return []
        fitting = [
            attempt
            for variant in self._catalogue
            if variant.id in _STOPS_EARLY and any(name[0] == "w" for name, _ in honest.missing)
            for attempt in self._attempts([variant], [self.usual], False)
            if not (attempt.failures or attempt.missing) and self._covers(attempt, honest)
        ]
        return [Finding(weights[-1], weights[-1:], honest, fitting)] if fitting else []

    def _right_where_it_counts(self) -> bool:
        """A value right to the problem's decimals is enough, if the answers are right too."""
        honest = self.honest

        def agree(k: int, true: Number) -> bool:
            value, true = honest.matches[k].value, as_fraction(true)
            alike = round_by_hand(value, self.decimals) == round_by_hand(true, self.decimals)
            return alike or abs(value - true) * 2 * 10**self.decimals <= 1

        if honest.misshapen:
            return False
        given = [(k, self.true.get(a)) for a, k in honest.answered.items() if k is not None]
        undecided = [k for k in honest.failures if honest.judged[k].fit == Fit.UNDECIDED]
        if undecided == honest.failures and not set(undecided) & {k for k, _ in given}:
            return self._ends_near(honest)  # doubtful steps, vouched for by what came of them
        steps = [(k, honest.judged[k].cell.work) for k in honest.failures]
        return all(true is not None and agree(k, true) for k, true in [*steps, *given])
