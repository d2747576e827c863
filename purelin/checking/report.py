"""The result of a check, for a program and for a person."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from purelin.errors import counted, unknown
from purelin.render.document import Block, Heading, Table, Text, write
from purelin.sheet.display import show


class CheckedCell(NamedTuple):
    name: str
    given: Fraction | None
    expected: Fraction | None  # without any rounding or mistake
    verdict: str  # correct, rounded, follow-through, mistake or missing
    required: bool = False  # it is one of the final answers
    copied: bool = False  # it only repeats the problem, as a starting weight does
    line: int | None = None
    written: str = ""  # the name and the number as they stand on the sheet


class Mistake(NamedTuple):
    id: str
    where: str
    message: str
    hint: str  # the same without any values
    alternatives: tuple[str, ...]  # other known mistakes that give the same numbers
    located: bool  # false for a slip somewhere in steps that are not shown


class Report(NamedTuple):
    """Print it to read it."""

    correct: bool
    cells: list[CheckedCell]
    mistakes: list[Mistake]
    notes: list[str]
    layout: list[str]  # how the sheet was understood
    unused: list[str]  # what looked like an answer, but was not used
    undecided: bool  # rounding could explain the numbers, but could explain almost any

    def text(self, format: str = "text", hint: bool = False) -> str:
        """With `hint`, it points to the first wrong step and gives no values away."""
        if format not in (formats := ("text", "markdown", "latex")):
            raise unknown("format", format, formats)
        return write(list(self._blocks(hint)), format)

    def as_dict(self, hint: bool = False) -> dict[str, Any]:
        """What `purelin check --json` prints."""
        fields = self._asdict()
        fields["cells"] = [c._asdict() | ({"expected": None} if hint else {}) for c in self.cells]
        mistakes = (
            [m._replace(message=m.hint) for m in self.mistakes[:1]] if hint else self.mistakes
        )
        return fields | {
            "mistakes": [m._asdict() for m in mistakes],
            "notes": [] if hint else self.notes,
        }

    def __bool__(self) -> bool:
        return self.correct

    def __str__(self) -> str:
        return self.text()

    def _repr_markdown_(self) -> str:
        return self.text("markdown")

    def _blocks(self, hint: bool) -> Iterator[Block]:
        missing = [cell.name for cell in self.cells if cell.verdict == "missing"]
        given = [cell for cell in self.cells if cell.given is not None]
        yield Heading(self._headline(bool(given)), 1)
        for mistake in self.mistakes[:1] if hint else self.mistakes:
            yield Text(mistake.hint if hint else mistake.message)
        if not hint and any(cell.verdict == "follow-through" for cell in self.cells):
            yield Text("Values marked follow-through come from that, and are not further mistakes.")
        if missing:
            yield Text(f"Still needed: {', '.join(missing)}.")
        if not given:
            yield Text(
                "Write one value to a line, as in w1 = 0.35, or fill in `purelin worksheet`."
            )
        yield from (Text(note) for note in ([] if hint else self.notes))
        if given:
            yield Heading("How your sheet was read")
            yield from map(Text, self.layout)
            rows = [
                [
                    str(cell.line),
                    cell.written,
                    cell.name,
                    cell.verdict,
                    "" if cell.expected is None else show(cell.expected, 6, 4),
                ]
                for cell in given
            ]
            header = ["line", "you wrote", "read as", "verdict", "exactly"][: 3 if hint else 5]
            yield Table(header, [row[: len(header)] for row in rows], words=4)
        if self.unused:
            yield Heading("Not used")
            yield from map(Text, self.unused)

    def _headline(self, anything: bool) -> str:
        if self.correct:
            return "Correct"
        if self.undecided:
            return "Cannot tell: more digits or more steps are needed"
        if self.mistakes:
            return f"Not correct: {counted(len(self.mistakes), 'mistake')}"
        return "Not complete" if anything else "No answers found"
