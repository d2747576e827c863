"""Reading a student's sheet. Its text is matched against patterns, and never evaluated."""

import csv
import re

from purelin.checking.reader.asides import is_correction
from purelin.checking.reader.collector import Collector
from purelin.checking.reader.entries import Augmented, Context, Found, Meaning, Written
from purelin.checking.reader.lines import read_labels, read_line, stated_orders
from purelin.checking.reader.markup import plain_lines
from purelin.checking.reader.numbers import NUMBER, Numbers
from purelin.checking.reader.tables import Table, cells_of, is_rule
from purelin.checking.reader.vocabulary import GIVEN, MATRICES, PER_WEIGHT
from purelin.errors import PurelinError
from purelin.problem.definition import Problem

MAX_CHARACTERS = 500_000
MAX_LINES = 10_000
MAX_LINE_LENGTH = 4_000
_RATIO = r"(?<![a-z] )(?<![\w.])(\d{1,6}):(\d{1,6})(?![\w.]?\d)"  # odds of 1:4
_NUMERIC = r"[-+\d.,;/eE\s]+"


def read_sheet(problem: Problem, text: str) -> Found:
    raw = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").split("\n")
    size = 0
    for number, line in enumerate(raw, 1):
        size += len(line) + 1
        if len(line) > MAX_LINE_LENGTH or number > MAX_LINES or size > MAX_CHARACTERS:
            raise PurelinError(
                f"line {number}: the work is past the limit of {MAX_LINE_LENGTH:,} characters a "
                f"line, {MAX_LINES:,} lines or {MAX_CHARACTERS:,} characters in all"
            )
        if "\0" in line:
            raise PurelinError(f"line {number}: this is not text; save the work as plain UTF-8")
    lines = list(plain_lines(raw))
    if problem.method.target in ("counts", "groups"):
        lines = [re.sub(_RATIO, r"\1/\2", line) for line in lines]
    _lift_names(lines)
    numbers = Numbers("\n".join(lines), transposes=problem.options.method != "transpose")
    reader = _Reader(lines, Collector(problem, numbers))
    try:
        return reader.read()
    except (PurelinError, csv.Error) as error:
        raise PurelinError(f"line {reader.collector.line}: {error}") from None


def _lift_names(lines: list[str]) -> None:
    """A matrix's name may stand beside any of its rows. This moves it up beside the first."""
    for k in range(len(lines) - 1, 0, -1):
        named = re.fullmatch(r"([^\[]*=\s*)(\[[^\[]*)", lines[k])
        if named and lines[k - 1].find("[") == len(named[1]) and _is_matrix_row(lines[k - 1]):
            lines[k - 1], lines[k] = named[1] + lines[k - 1].lstrip(), named[2]


class _Reader:
    def __init__(self, lines: list[str], collector: Collector) -> None:
        self.lines, self.collector = lines, collector
        self.at = 0  # the next line to read
        self.pending: list[list[Written]] = []  # the rows of an augmented matrix so far
        self.value_column: int | None = None  # in a table whose rows begin with a name
        problem = collector.problem
        self.side = len(problem.options.A or ()) if problem.method.exercise else len(problem.labels)

    def read(self) -> Found:
        collector, found = self.collector, self.collector.found
        for number, line in enumerate(self.lines, 1):
            found.corrections.extend([number] * is_correction(line))
            found.bias_last.update(stated_orders(line, collector))
        while self.at < len(self.lines):
            line = self._take()
            if line.strip() and not is_rule(line):
                readers = self._augmented, self._named_row, self._table, self._text
                any(read(line) for read in readers)  # the first that takes the line
        if self.pending:
            collector.unused("an augmented matrix that lacks rows")
        return collector.finished()

    def _take(self) -> str:
        self.at += 1
        self.collector.line = self.at
        return self.lines[self.at - 1]

    def _next_filled(self) -> int:
        """The position of the next line that holds anything."""
        ahead = range(self.at, min(self.at + 20, len(self.lines)))
        filled = (k for k in ahead if self.lines[k].strip(" ,;\t") and not is_rule(self.lines[k]))
        return next(filled, len(self.lines))

    def _peek(self) -> str:
        return self.lines[k] if (k := self._next_filled()) < len(self.lines) else ""

    def _augmented_rows(self, line: str) -> list[list[Written]]:
        if "|" not in line or self.collector.problem.method.steps:
            return []
        found = re.findall(rf"(?:^|[\[(])({_NUMERIC})\|({_NUMERIC})(?=$|[\])])", line.strip())
        halves = [[self.collector.numbers.several(half) or [] for half in row] for row in found]
        return [a + b for a, b in halves if len(a) == self.side and len(b) in (1, self.side)]

    def _augmented(self, line: str) -> bool:
        if not (rows := self._augmented_rows(line)):
            return False
        following = self.lines[self.at - 1 : self.at - 1 + self.side]
        whole = sum(bool(self._augmented_rows(row)) for row in following) == self.side
        if self.pending and whole and not self._augmented_rows(self.lines[self.at - 2]):
            self.collector.unused("the rows before this, which are not a whole matrix")
            self.pending = []
        for row in rows:
            self.pending.append(row)
            if len(self.pending) == self.side:
                earlier = self.collector.found.eliminations
                if len({len(r) for r in [*self.pending, *(e.rows[0] for e in earlier[:1])]}) > 1:
                    raise PurelinError(
                        "the rows of the augmented matrices are not all equally long"
                    )
                earlier.append(Augmented(self.pending, self.collector.line))
                self.pending = []
        return True

    def _named_row(self, line: str) -> bool:
        """A row such as `| w1 | 0.35 |`, `w1,0.35` or `w1  0.35`."""
        separator = next((s for s in ("|", "\t", ";", ",", "  ", " ") if s in line.strip()), None)
        if not separator or re.search("[=≈:←]", line):
            return False
        name, *cells = cells_of(line, separator)
        if "value" in (words := [cell.casefold() for cell in cells]):
            self.value_column = words.index("value")
            return True
        meaning = self.collector.vocabulary(name)
        if self.value_column is not None and len(cells) > self.value_column and separator in "|  ":
            cells = [cells[self.value_column]]
        numbers = [self.collector.numbers.one(cell) for cell in cells if cell]
        if not (meaning and numbers and all(numbers)):
            return False
        self.collector.add(name, meaning, [[n for n in numbers if n]], self.collector.context)
        return True

    def _table(self, line: str) -> bool:
        if not (table := Table.under(line, self._peek(), self.collector)):
            return False
        while (k := self._next_filled()) < len(self.lines):
            after_gap = any(not line.strip() for line in self.lines[self.at : k])
            before, self.at = self.at, k
            row = self._take()
            starts_another = after_gap and table.rows and not re.match(r"[\s|,;]*[-+.\d]", row)
            if (
                starts_another
                or cells_of(row, table.separator) == table.names
                or not table.read_row(row)
            ):
                self.at = before
                break
        table.finish()
        if self.collector.context.start:
            self.collector.context = Context()
        return True

    def _text(self, line: str) -> bool:
        collector = self.collector
        collector.context = read_labels(line, collector.context)
        if _is_matrix_row(line):
            self._unnamed(self._with_rows(line))
            return True
        name = re.split("[=≈:]", line)[0].strip()
        meaning = collector.vocabulary(name) or collector.vocabulary(name.rpartition(" ")[2])
        holds_rows = (
            meaning is GIVEN
            or meaning
            and meaning.family in (*MATRICES, *PER_WEIGHT)
            and not meaning.at
        )
        if not meaning and self._announces_answer(line):
            return True
        head, tail = re.match(r"(.*[=≈:])?(.*)", line).groups("")  # type: ignore[union-attr]
        if (
            (holds_rows or (head and not meaning))
            and _is_matrix_row(self._peek())
            and (not head or _is_matrix_row(tail or "0") or not tail.strip(" [("))
        ):
            line = f"{head or line + '='}{self._with_rows(tail if head else '')}"
        number = collector.line
        below = self._peek().strip()
        if head and not tail.strip(" _") and re.fullmatch(NUMBER, below):
            line, self.at = head + below, self._next_filled() + 1  # the value is on the next line
        while re.match(r"\s*[=≈]", self._peek()) and self._next_filled() == self.at:
            line += self._take()  # a calculation that goes on over several lines
        collector.line = number
        # A remark in brackets is read on its own, so that it cannot end the value before it.
        remark = re.search(r"(?<=\d)\s\(([^()=]*[a-z]{2} [^()]*=[^()]*)\)", line)
        self._assignments(line.replace(remark[0], "") if remark else line)
        if remark:
            self._assignments(remark[1], is_remark=True)
        return True

    def _announces_answer(self, line: str) -> bool:
        """As in "A is 2×3, so the transpose is 3×2:", above a matrix."""
        words = rf"\b(?:{self.collector.problem.options.method}|answer|result)\b[^=]*:\s*$"
        announces = re.search(words, line, re.I) and not re.search("check|verif", line, re.I)
        return bool(
            announces and self.collector.problem.method.exercise and _is_matrix_row(self._peek())
        )

    def _assignments(self, line: str, is_remark: bool = False) -> None:
        collector, count = self.collector, len(self.collector.found.entries)
        read_line(line, collector)
        collector.note_leftovers(line, count)
        if re.match(r"[^=≈]*\b(?:answers?|final)\b", line, re.IGNORECASE):
            collector.are_final(count)
        if collector.context.start and collector.starts_are_over(count):
            collector.context = Context()
        if len(collector.found.entries) > count and not is_correction(line):
            words = [
                w for w in re.findall(r"\b[A-Za-z]{2,}\b", line) if not collector.vocabulary(w)
            ]
            if (
                is_remark
                or len(words) >= 4
                or re.match(r"\W*(?:check|verif|note|using|with )", line, re.I)
            ):
                collector.are_prose(count)

    def _with_rows(self, first: str) -> str:
        """A matrix that runs over several lines, as one bracketed text."""
        number, rows = self.collector.line, [first] if first.strip(" [(") else []
        while _is_matrix_row(self._peek()):
            k = self._next_filled()
            if rows and not all(line.strip() for line in self.lines[self.at : k]):
                break
            if self._augmented_rows(self.lines[k]):
                break
            self.at = k
            rows.append(self._take())
        self.collector.line = number
        return "".join(f"[{row}]" for row in rows)

    def _unnamed(self, text: str) -> None:
        collector, options = self.collector, self.collector.problem.options
        rows = collector.numbers.rows(text)
        values = [[number.value for number in row] for row in rows or ()]
        if not rows or any(m and values == list(map(list, m)) for m in (options.A, options.B)):
            return
        if collector.problem.method.exercise:
            collector.add("the answer", Meaning(options.method), rows, collector.context)
        else:
            collector.unused(f"numbers without a name: {text}")


def _is_matrix_row(line: str) -> bool:
    return bool(
        re.fullmatch(r"[-+\d.,;/eE\s|&\[\]()]*", line) and re.search(NUMBER, line)
    ) and not re.search(r"\d\)?\s[-+]\s|\)\(", line)
