"""The accounts that can be given of one sheet, and the best of those without a mistake."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations, product
from typing import Any

from purelin.checking.attempt import Attempt, answers
from purelin.checking.catalogue import mistakes_for
from purelin.checking.costs import Reading
from purelin.checking.elimination import elimination_entries, own_elimination
from purelin.checking.judging import Fit, widest
from purelin.checking.matching import factors, match_all
from purelin.checking.reader.entries import Found
from purelin.checking.rounding import as_float
from purelin.checking.routes import LOSS_EACH_EPOCH, THROUGH_ODDS, rounding, routes_for
from purelin.checking.variants import Key, Variant, key, unaided_run
from purelin.problem.definition import Problem
from purelin.sheet import Number
from purelin.sheet.number import as_fraction, round_by_hand

_OTHER_STEPS = 3  # how many are tried for a wrong value that has no label
_HABITUAL_DECIMALS = 4  # more than this are a calculator's, and say nothing of how steps were kept


class Accounts:
    def __init__(self, problem: Problem, found: Found) -> None:
        self.problem, self.decimals = problem, problem.options.decimals
        self.reference = unaided_run(problem)
        self.true = {key(cell): cell for cell in self.reference.cells}
        self.eliminations = found.eliminations if "inverse" in self.reference.latest else []
        steps = elimination_entries(self.eliminations, found.entries, problem.first_weight)
        self.entries = sorted([*found.entries, *steps], key=lambda entry: entry.line)
        self.layouts = self._layouts(found.bias_last)
        self.route: list[Variant] = []
        self.too_few_digits = False  # in every value, so that none is a longer one ending in 0
        self.habit = self._habit()  # the decimals that this student rounds to
        self.assumed = (
            self.habit if self.habit <= max(_HABITUAL_DECIMALS, self.decimals) else self.decimals
        )
        self.coarser: set[int] = set()  # wrong, unless unshown steps had fewer decimals than that
        self.honest = self._best_honest()

    def attempt(
        self,
        reading: Reading,
        route: Sequence[Variant],
        rounded_to: Sequence[int | None],
        mistakes: Sequence[Variant] = (),
    ) -> Attempt:
        variants = list(route)
        if self.problem.method.steps == "row" and self._has("loss"):
            variants.append(LOSS_EACH_EPOCH)
        if self.predicts_by_odds:
            variants.append(THROUGH_ODDS)
        if self.eliminations:
            variants.append(own_elimination(self.eliminations, self.decimals, reading.bias_last))
        rivals = self._true_value if mistakes else self._mistaken_values
        variants += mistakes
        return Attempt(self.problem, self.entries, reading, variants, rounded_to, rivals)

    @cached_property
    def predicts_by_odds(self) -> bool:
        """Whether any odds come after the weights."""
        families = [e.meaning.family for e in self.entries if e.meaning.family in ("w", "odds")]
        return "w" in families and families[-1] == "odds"

    @property
    def catalogue(self) -> Sequence[Variant]:
        return mistakes_for(self.problem)

    @cached_property
    def routes(self) -> list[list[Variant]]:
        weights = (entry for entry in self.entries if entry.meaning.family == "w")
        final = {f"w{entry.meaning.at[0]}": entry.number.value for entry in weights}
        return list(routes_for(self.problem, {cell.kind for cell in self.true.values()}, final))

    def ends_near(self, attempt: Attempt) -> bool:
        """Whether the answers on the sheet are close to the true ones."""
        for answer, k in attempt.answered.items():
            if k is not None and answer in self.true:
                true = as_fraction(self.true[answer])
                if abs(attempt.matches[k].value - true) > widest(as_float(true), self.decimals) / 2:
                    return False
        return True

    def realigned(self) -> Attempt:
        """A slip can leave later values looking like other steps, and so pass for several slips."""
        honest, first = self.honest, self.honest.failures[0]

        def reread(**change: Any) -> Attempt:
            return self.attempt(honest.reading._replace(**change), self.route, honest.rounded_to)

        line = self.entries[first].line
        attempts = [honest, reread(twice=line), *(reread(**c) for c in self._rereadings())]
        moved = honest
        for _ in range(_OTHER_STEPS if self.entries[first].unplaced else 0):
            if match := moved.matches.get(first):
                moved = reread(twice=line, ruled_out=(*moved.reading.ruled_out, (first, match.key)))
                attempts += [moved] * (len(moved.failures) < len(honest.failures))
        usable = (a for a in attempts if a.failures and len(a.strays) <= len(honest.strays))
        return min(usable, key=lambda attempt: (attempt.slips, len(attempt.failures)))

    def _best_honest(self) -> Attempt:
        """Each further possibility is tried only while something is still unaccounted for."""
        finest = max((min(entry.number.decimals or 0, 8) for entry in self.entries), default=0)
        allowed: Sequence[int | None] = range(self.assumed, max(self.assumed, finest) + 1)
        if self.too_few_digits:
            allowed = [None]
        best = min((self.attempt(r, [], allowed) for r in self.layouts), key=lambda a: a.rank)
        for route in self.routes if best.failures or best.strays else ():
            for reading in self.layouts:
                attempt = self.attempt(reading, route, allowed)
                better = (*attempt.rank[:2], attempt.wrong) < (*best.rank[:2], best.wrong)
                if better and attempt.unaided_run.outcome:
                    best, self.route = attempt, route
        for change in self._rereadings() if len(best.failures) > 1 else ():
            for layout in self.layouts:
                reading = best.reading._replace(
                    before=layout.before, bias_last=layout.bias_last, **change
                )
                attempt = self.attempt(reading, self.route, allowed)
                best = attempt if attempt.rank[:2] < best.rank[:2] else best
            if len(best.failures) < 2:
                break
        if any(one.fit in (Fit.REACHABLE, Fit.UNDECIDED) for one in best.judged.values()):
            others = [route for route in [[], *self.routes] if route != self.route]
            for route in [self.route, *others * bool(best.failures and self.ends_near(best))]:
                replay = self.attempt(best.reading, [*route, rounding(self.assumed)], [None])
                if not replay.failures and replay.rank < best.rank and self.ends_near(replay):
                    self.route = route
                    return replay
        return self._with_coarser_steps(best) if best.failures else best

    def _with_coarser_steps(self, best: Attempt) -> Attempt:
        """Four decimals in the answer do not rule out two in some step that is not shown. And
        where rounding could give anything, one way of rounding may give just these numbers."""
        failing = [best.judged[k] for k in best.failures if k in best.judged]
        if self.assumed > self.decimals and any(one.unshown for one in failing):
            loosest = self.attempt(best.reading, self.route, [self.decimals]).judged
            self.coarser = {
                k for k in best.failures if k in loosest and loosest[k].fit <= Fit.UNDECIDED
            }
        undecided = {k for k, one in best.judged.items() if one.fit == Fit.UNDECIDED}
        if self.coarser | undecided != set(best.failures) or not self.ends_near(best):
            return best
        shown = {match.key for match in best.matches.values()}
        unshown = [cell for cell in best.run.cells if key(cell) not in shown and not cell.at("end")]
        for decimals in range(self.decimals, self.assumed + 1):
            kinds = sorted({c.kind for c in unshown if round_by_hand(c, decimals) != c.value})
            sizes = range(1, len(kinds) + 1) if len(kinds) < 5 else (1, 2, len(kinds))
            for some in (some for size in sizes for some in combinations(kinds, size)):
                route = [*self.route, rounding(decimals, some)]
                if not (attempt := self.attempt(best.reading, route, [self.assumed])).failures:
                    return attempt
        return best

    def _has(self, family: str) -> bool:
        return any(entry.meaning.family == family for entry in self.entries)

    def _layouts(self, stated: set[bool]) -> list[Reading]:
        problem, weights = self.problem, [e for e in self.entries if e.meaning.family == "w"]
        in_rows = [e for e in weights if e.context.table and e.context.row and not e.context.start]
        before = problem.method.steps == "row" and any(
            e.number.value * e.meaning.sign in problem.start or e.context[:2] != (1, 1)
            for e in in_rows
            if e.line == in_rows[0].line
        )
        listed = (
            problem.method.run and problem.options.bias and any(e.by_position for e in self.entries)
        )
        orders = (stated or {False, True}) if listed else {False}
        return [Reading(*layout) for layout in product({False, before}, orders)]

    def _rereadings(self) -> Iterator[dict[str, Any]]:
        """After a large slip the values no longer say which step they are, or in which sign."""
        yield {"by_order": True}
        for family in filter(self._has, ("error", "sum")):
            yield from ({family: factor} for factor in factors(family, self.problem))
        yield {"twice": math.inf}
        yield {"by_order": False, "twice": math.inf}

    def _habit(self) -> int:
        """Values that come out exact say nothing, and a short one may only lack its last zeros."""
        inexact, longest, near = [], 0, 0
        for match in match_all(self.entries, self.reference, self.layouts[0]).matches.values():
            off = abs(match.value - (true := as_fraction(self.true[match.key])))
            if off and (places := match.entry.number.decimals) is not None:
                inexact.append((min(8, max(self.decimals, places)), off))
                longest = max(longest, places)
                near += off <= widest(as_float(true), self.decimals)  # the rest are slips
        self.too_few_digits = near >= 3 and longest < self.decimals
        if not inexact:
            return self.decimals
        usual = sorted(inexact)[len(inexact) // 2][0]
        plainly_rounded = (p for p, off in inexact if 2 * 10**-usual < off <= 0.5 * 10**-p)
        return min([usual, *plainly_rounded])

    @cached_property
    def _mistaken_runs(self) -> list[dict[Key, Number]]:
        runs: list[dict[Key, Number]] = []
        for variant in self.catalogue:
            cells = unaided_run(self.problem, variant).cells
            final = {cell.name: cell for cell in cells if cell.kind == "w"}
            runs.append({key(cell): cell for cell in cells})
            runs[-1].update(
                {key(c): final[c.name] for c in answers(self.reference) if c.name in final}
            )
        return runs

    def _mistaken_values(self, at: Key) -> list[Number]:
        return [run[at] for run in self._mistaken_runs if at in run]

    def _true_value(self, at: Key) -> list[Number]:
        return [self.true[at]] if at in self.true else []
