"""Finding the known mistakes that reproduce a student's numbers."""

from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from purelin.checking.accounts import Accounts
from purelin.checking.attempt import Attempt
from purelin.checking.judging import Fit
from purelin.checking.routes import rounding
from purelin.checking.variants import Key, Variant, key, spoils
from purelin.sheet import Number
from purelin.sheet.traced import plain


def explaining(
    accounts: Accounts, current: Attempt, made: list[Variant], group: list[int]
) -> list[Attempt]:
    """The accounts with one more mistake than `made` that mend these entries and spoil no other."""
    first, blamed = group[0], current.judged.get(group[0])
    tiers = [[v for v in accounts.catalogue if v.id not in {mistake.id for mistake in made}]]
    if blamed and blamed.located and blamed.cell.at("row"):  # or a mistake made just once
        once = [v for v in tiers[0] if v.cells and not (v.options or v.skip)]
        tiers.append([v._replace(only_at=blamed.cell.place) for v in once])
    right = _right_before(current, first)

    def mending(attempts: Iterator[Attempt]) -> Attempt | None:
        return next((a for a in attempts if _mends(a, current, group) and matters(a)), None)

    for variants in tiers:
        searches = [
            making(accounts, mistakes, first, current)
            for mistakes in ([*made, variant] for variant in variants)
            if not (right and spoils(accounts.problem, [*accounts.route, *mistakes], right))
        ]
        found = [mending(islice(search, len(accounts.layouts))) for search in searches]
        # Unusual routes and rounding are tried unless a usual one gives every number exactly.
        if not any(a and not a.failures and not a.rank.loose for a in found):
            found = [a or mending(search) for a, search in zip(found, searches)]
        if any(found):
            return _closest([attempt for attempt in found if attempt], group)
    return []


def explaining_all(accounts: Accounts) -> list[Attempt]:
    """Under a mistake the values may belong to other steps than they seemed to. So before several
    are reported, each known mistake gets a hearing without any shortcut."""
    honest = accounts.honest
    attempts = (
        accounts.attempt(reading, accounts.route, [accounts.habit], [variant])
        for variant in accounts.catalogue
        for reading in dict.fromkeys([*accounts.layouts, honest.reading])
    )
    fitting = [a for a in attempts if not a.failures and covers(a, honest) and matters(a)]
    return _closest(fitting, honest.failures)


def making(
    accounts: Accounts, mistakes: Sequence[Variant], first: int, rival: Attempt
) -> Iterator[Attempt]:
    """The ways of making these mistakes that come nearer to an entry than `rival` does.

    A name must reproduce the numbers, so only rounding like the student's own is allowed.
    """
    habit, usual, best_reading = accounts.habit, accounts.route, accounts.honest.reading
    # After an earlier slip no account is near, so only one that changes nothing is ruled out.
    later = rival.failures[:1] not in ([], [first]) or len(mistakes) > 1
    for reading in accounts.layouts:
        attempt = accounts.attempt(reading, usual, [habit], mistakes)
        own, other = attempt.distance(first), rival.distance(first)
        if own == other or (own > other and not later):
            continue
        yield attempt
        if best_reading != reading and best_reading[:2] == reading[:2]:
            yield accounts.attempt(best_reading, usual, [habit], mistakes)
        nearly = later and first in attempt.judged and attempt.judged[first].fit != Fit.WRONG
        if own * 4 < other or nearly:  # another route or rounding might close the gap
            yield accounts.attempt(reading, [*usual, rounding(habit)], [None], mistakes)
            for route in (route for route in [[], *accounts.routes] if route != usual):
                yield accounts.attempt(reading, route, [habit], mistakes)
                yield accounts.attempt(reading, [*route, rounding(habit)], [None], mistakes)


def covers(attempt: Attempt, current: Attempt) -> bool:
    """Whether it accounts for all that `current` does. No bias may be written as w0 = 0."""
    lost = (current.entries[k] for k in set(attempt.strays) - set(current.strays))
    return all(entry.meaning[:2] == ("w", (0,)) and entry.number.value == 0 for entry in lost)


def matters(attempt: Attempt) -> bool:
    """Whether its last mistake changes a value on the sheet. If not, a route or rounding did."""
    without = attempt.without_last_variant()
    return _values(without) != _values(attempt)


def _values(attempt: Attempt) -> dict[int, Number]:
    cells = {key(cell): cell for cell in attempt.run.cells}
    return {k: plain(cells[m.key].work) for k, m in attempt.matches.items() if m.key in cells}


def _mends(attempt: Attempt, current: Attempt, group: list[int]) -> bool:
    mended = attempt.judged.get(group[0])
    blamed = current.judged.get(group[0])
    if mended and blamed and mended.cell.work == blamed.cell.work and mended.fit:
        return False  # it changes nothing here, but for the room that it gives to rounding
    tight = mended is not None and mended.fit == Fit.TIGHT
    spoiled = set(attempt.failures) - (set(current.failures) - set(group))
    if mended and tight and mended.located:  # shown beyond doubt, whatever rounding did later
        spoiled -= {k for k, one in attempt.judged.items() if one.fit == Fit.UNDECIDED}
    if spoiled or not covers(attempt, current) or (attempt.variants[-1].only_at and not tight):
        return False
    # Very few digits suit many accounts, and the right one too: then only the very number counts.
    rest = map(current.judged.get, current.failures[current.failures.index(group[0]) :])
    too_coarse = all(one and one.fit == Fit.COARSE for one in rest)
    return not (too_coarse and mended and (mended.off or attempt.run.decimals))


def _right_before(current: Attempt, first: int) -> dict[Key, Number]:
    """The steps shown to be right before an entry. A mistake that changes them was not made."""
    earlier = (current.judged[k] for k in takewhile(first.__ne__, current.judged))
    shown = (one for one in earlier if one.located and one.fit == Fit.TIGHT and one.match.value)
    keys = (one.match.key for one in shown if not (one.cell.given or one.cell.kind == "w"))
    known = first in current.judged
    return {key: current.unaided[key].value for key in keys if known and key in current.unaided}


def _closest(attempts: list[Attempt], mended: list[int]) -> list[Attempt]:
    """Those that leave least unexplained, and mend without rounding if any does."""
    ranks = [
        (len(a.failures), any(a.judged[k].fit for k in mended if k in a.judged)) for a in attempts
    ]
    return [attempt for attempt, rank in zip(attempts, ranks) if rank == min(ranks)]
