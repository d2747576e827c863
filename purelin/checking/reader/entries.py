"""What the reader finds on a student's sheet."""

from fractions import Fraction
from typing import NamedTuple


class Written(NamedTuple):
    """A number as the student wrote it."""

    value: Fraction
    decimals: int | None  # None for a fraction, which is meant exactly
    digits: int  # significant ones
    text: str


class Meaning(NamedTuple):
    """What a name stands for."""

    family: str  # a kind of cell, or one of the vocabulary's FAMILIES
    at: tuple[int, ...] = ()  # the weight's number, or a matrix entry's row and column
    sign: int = 1  # −1 for the threshold θ = −w0
    inputs: tuple[Fraction, ...] = ()  # as in p(10)
    row: int | None = None  # as in net2
    when: str = ""  # "start", "before", "after" or "final", where the sheet says so


class Context(NamedTuple):
    """Where on the sheet a value stands, going by headings, labels and table rows."""

    epoch: int | None = None
    row: int | None = None
    step: int | None = None  # a count of updates, which may or may not be ours
    start: bool = False
    table: bool = False


class Entry(NamedTuple):
    meaning: Meaning
    number: Written
    line: int
    name: str  # as written
    context: Context = Context()
    by_position: bool = False  # it had no name of its own, so the bias may be first or last
    shape: tuple[int, ...] = ()  # of the matrix that it stands in
    in_prose: bool = False

    @property
    def unplaced(self) -> bool:
        """Whether only its value and its order say which step it is."""
        return self.context.row is None and self.meaning.row is None and not self.meaning.inputs


class Augmented(NamedTuple):
    """One matrix [L | R] of an elimination."""

    rows: list[list[Written]]
    line: int


class Found(NamedTuple):
    entries: list[Entry]
    eliminations: list[Augmented]
    unused: list[tuple[int, str]]  # line, and what looked like an answer there
    leftovers: list[tuple[int, str]]  # lines with some other number, which may be a missing answer
    corrections: list[int]  # the lines that say that something was wrong
    bias_last: set[bool]  # the orders that the sheet states for its lists
