"""How a student gets from one step to the next: rounding, a slip, and what is kept on the page."""

from fractions import Fraction
from typing import NamedTuple

SMALLEST_SLIP = 5  # in units of the student's last decimal


class Stuck(Exception):
    """The student cannot go on, and so hands nothing in."""


class Step(Fraction):
    """The number that a student carries on with.

    `written` is what goes on the page. `key` is (kind, index, place), such as
    ("change", 1, (2, 3)) for Δw1 in epoch 2, row 3. `arithmetic` is a template and its operands.
    """


class Row(NamedTuple):
    place: tuple  # (epoch, example); the epoch is 0 for a method that has none
    givens: dict
    steps: list
    before: dict = {}  # the weights, where each row changes them


class Rows(NamedTuple):
    rows: list


class Lines(NamedTuple):
    steps: list


class Grid(NamedTuple):
    kind: str
    rows: list


class Augmented(NamedTuple):
    stage: tuple
    rows: list


def rounded(value, decimals):
    """Halves go away from zero, as taught in school."""
    units = int(abs(value) * 10**decimals + Fraction(1, 2))
    return Fraction(-units if value < 0 else units, 10**decimals)


def written(value):
    return getattr(value, "written", value)


class Pen:
    """One student's pass through one problem.

    `rounds(key)` says whether a step goes on from its rounded value, and `slips` maps a key to
    the wrong value put in its place. `variant` tells apart the forms that one mistake takes.
    """

    def __init__(self, route, decimals, rounds, slips=None, mistake=None, variant=None):
        self.route, self.decimals, self.rounds = route, decimals, rounds
        self.slips, self.mistake, self.variant = slips or {}, mistake, variant
        self.steps = {}
        self.page = []  # the working: Rows, Lines, Grid and Augmented
        self.weights = {}  # the final ones
        self.closing = []  # what follows them: the loss, the prediction, or an exercise's result

    def step(self, kind, value, *arithmetic, index=None, place=()):
        key = (kind, index, place)
        on_page = self.slips.get(key, rounded(value, self.decimals))
        step = Step(on_page if key in self.slips or self.rounds(key) else value)
        step.key, step.written, step.arithmetic = key, on_page, arithmetic
        self.steps[key] = step
        return step

    def matrix(self, kind, rows):
        return [
            [self.step(kind, value, index=(i, j)) for j, value in enumerate(row)]
            for i, row in enumerate(rows)
        ]

    def answers(self):
        """The final answers alone, by label."""
        found = {("final", i): weight for i, weight in self.weights.items()}
        for block in self.closing:
            found |= labelled(block)
        return {k: v for k, v in found.items() if k[0] not in ("loss", "query logit")}

    def everything(self):
        """Every number that could go on the page, by label."""
        found = self.answers()
        for block in self.page + self.closing:
            found |= labelled(block)
        return found


def labelled(block):
    """A block's numbers, under labels that mean the same on every student's sheet."""
    if isinstance(block, Rows):
        return {step.key: step for row in block.rows for step in row.steps}
    if isinstance(block, Lines):
        return {step.key: step for step in block.steps}
    name, rows = block
    return {(name, i, j): value for i, row in enumerate(rows) for j, value in enumerate(row)}


def slipped(step, decimals, random):
    """A wrong value for a step: a wrong digit, two digits swapped, a lost sign or a near miss."""
    right, unit = step.written, Fraction(1, 10**decimals)
    if step.key[0] in ("output", "class"):
        return 1 - right
    digits = str(abs(right) / unit).zfill(decimals + 1)
    used = max(len(digits.rstrip("0")), len(digits) - decimals)  # nobody miswrites padding
    while True:
        kind, changed = random.choice(["digit", "digit", "swap", "sign", "near"]), list(digits)
        at = random.randrange(used)
        if kind == "digit":
            changed[at] = str((int(digits[at]) + random.choice([-3, -2, -1, 1, 2, 3])) % 10)
        if kind == "swap" and at:
            changed[at - 1], changed[at] = changed[at], changed[at - 1]
        wrong = int("".join(changed)) * unit * (-1 if right < 0 and kind != "sign" else 1)
        if kind == "near":
            wrong += random.choice([-1, 1]) * random.randint(SMALLEST_SLIP, 30) * unit
        if abs(wrong - right) >= SMALLEST_SLIP * unit:
            return wrong
