"""Turning a name and its value, whether one number, a list or a matrix, into entries."""

import re
from fractions import Fraction
from functools import cached_property

from purelin.checking.reader.entries import Context, Entry, Found, Meaning, Written
from purelin.checking.reader.numbers import Numbers
from purelin.checking.reader.vocabulary import GIVEN, MATRICES, PER_WEIGHT, Vocabulary
from purelin.errors import PurelinError
from purelin.problem.definition import Problem

MAX_ENTRIES = 5000


class Collector:
    def __init__(self, problem: Problem, numbers: Numbers) -> None:
        self.problem = problem
        self.vocabulary, self.numbers = Vocabulary(problem), numbers
        self.found = Found([], [], [], [], [], set())
        self.line = 0
        self.context = Context()
        self.last_table_row = (1, 0)  # epoch and row, where the next table goes on
        self.without_value: list[tuple[int, Meaning, str]] = []  # formulas, or unfinished sums
        self.outputs: list[tuple[int, str, list[list[Written]]]] = []  # "y = 3": target or answer?

    def table_position(self) -> tuple[int, int]:
        """The epoch and row after which a new table begins."""
        epoch, row = self.last_table_row
        return (epoch, row) if self.context.epoch in (None, epoch) else (self.context.epoch or 1, 0)

    def starts_are_over(self, since: int) -> bool:
        """Whether the values under a heading such as "Start" have stopped being starting values."""
        entries = self.found.entries
        started = [entry.meaning[:2] for entry in entries[:since] if entry.context.start]
        over = False
        for k in range(since, len(entries)):
            meaning = entries[k].meaning
            over = over or meaning[:2] in started or meaning.family not in ("w", "loss")
            if over:
                entries[k] = entries[k]._replace(context=Context())
            started.append(meaning[:2])
        return over

    def are_final(self, since: int) -> None:
        """The weights on a line that calls them the answer, wherever on the sheet it stands."""
        entries = self.found.entries
        last = {
            e.meaning.at: k for k, e in enumerate(entries[since:], since) if e.meaning.family == "w"
        }
        for k in last.values():
            entries[k] = entries[k]._replace(meaning=entries[k].meaning._replace(when="final"))

    def are_prose(self, since: int) -> None:
        entries = self.found.entries
        entries[since:] = [entry._replace(in_prose=True) for entry in entries[since:]]

    def note_leftovers(self, line: str, since: int) -> None:
        """Keeps a line that has a number which is no value, no arithmetic and not the problem's."""
        used = [abs(entry.number.value) for entry in self.found.entries[since:]]
        clauses = re.split(r"[,;] |\. ", line)
        for clause in clauses:
            if self._sounds_like_an_answer(clause, used):
                self.unused(clause)
        for text in re.findall(r"\d*\.\d+%?|\d+%", " ".join(c.rpartition("=")[2] for c in clauses)):
            if (number := self.numbers.one(text)) and number.value not in (*used, *self._stated):
                self.found.leftovers.append((self.line, " ".join(line.split())[:120]))
                return

    def _sounds_like_an_answer(self, clause: str, used: list[Fraction]) -> bool:
        """As in "the bias settles at 0.5": an answer's name, some words, and a number."""
        said = re.fullmatch(r"([^=≈:|]* [a-z]+) -?(\d*\.?\d+)\.?\s*", clause)
        if not said or (number := self.numbers.one(said[2])) is None or number.value in used:
            return False
        *words, last = said[1].split()
        meanings = [m for word in words if len(word) > 1 and (m := self.vocabulary(word))]
        named = any(m.family == "prediction" or m.family == "w" and m.at for m in meanings)
        return named and last not in ("row", "example", "epoch", "step")

    @cached_property
    def _stated(self) -> set[object]:
        problem, options = self.problem, self.problem.options
        lists = [
            *(options.A or ()),
            *(options.B or ()),
            options.x,
            *problem.data.inputs,
            problem.data.y,
        ]
        lists += [*problem.queries, problem.start] if problem.method.run else []
        settings = filter(None, [options.rate, options.penalty, options.shrink])
        return {abs(value) for values in [*lists, settings] for value in values}

    def finished(self) -> Found:
        entries = self.found.entries
        if any(entry.name == "a" for entry in entries):  # y = ax + b, or y = a + bx
            entries[:] = [
                e._replace(by_position=True) if e.name in ("a", "b") else e for e in entries
            ]
        weights = max((entry.line for entry in entries if entry.meaning.family == "w"), default=0)
        answered = any(entry.meaning.family in ("prediction", "p") for entry in entries)
        for line, name, rows in self.outputs:
            self.line = line
            if line > weights > 0 and self.problem.queries and not answered:
                self.add(name, Meaning("prediction"), rows, Context())
            elif line > weights > 0:
                self.unused(f"{name} = {rows[0][0].text}")
        last_value = {entry.meaning[:2]: entry.line for entry in entries}
        for line, meaning, text in self.without_value:
            self.line = line
            if last_value.get(meaning[:2], 0) < line and not _is_rule(text):
                self.unused(f"{text} (it does not end in a number)")
        entries.sort(key=lambda entry: entry.line)
        self.found.unused.sort()
        return self.found

    def unused(self, what: str) -> None:
        what = " ".join(what.split())
        self.found.unused.append((self.line, what if len(what) <= 120 else what[:117] + "…"))

    def add(self, name: str, meaning: Meaning, rows: list[list[Written]], context: Context) -> None:
        if meaning is GIVEN:
            return
        if len(self.found.entries) > MAX_ENTRIES:
            raise PurelinError(f"the sheet is past the limit of {MAX_ENTRIES:,} values")
        numbers = [number for row in rows for number in row]
        vector = meaning.sign < 0 or name.strip() == "b" and not self.problem.method.steps
        if vector and len(numbers) == len(self.problem.labels) > 1:
            meaning = Meaning(meaning.family)  # here θ or b is not the bias, but all the weights
        if meaning.family not in MATRICES and min(len(rows), len(rows[0])) > 1 and meaning.at:
            self.unused(f"{name}, which is a matrix here")
            return
        if (
            meaning.family == "error"
            and self.problem.method.target == "class"
            and name.strip().endswith("s")
            and len(numbers) == 1
        ):
            self.unused(f"{name} = {numbers[0].text} (taken for a count)")
            return
        first = Entry(meaning, numbers[0], self.line, name.strip(), context)
        if meaning.family in MATRICES and not meaning.at:
            self._matrix(first, rows)
        elif meaning.family in PER_WEIGHT and not meaning.at:
            self._per_weight(first, numbers)
        else:
            one_per_row = 1 < len(numbers) == len(self.problem.data.y) and not meaning.at
            for row, number in enumerate(numbers, 1):
                where = meaning._replace(row=row) if one_per_row else meaning
                self.found.entries.append(first._replace(meaning=where, number=number))

    def _matrix(self, first: Entry, rows: list[list[Written]]) -> None:
        if len(set(map(len, rows))) > 1:
            raise PurelinError(f"the rows of {first.name} are not all equally long")
        shape = len(rows), len(rows[0])
        self.found.entries.extend(
            Entry(first.meaning._replace(at=(i, j)), number, *first[2:5], True, shape)
            for i, row in enumerate(rows, 1)
            for j, number in enumerate(row, 1)
        )

    def _per_weight(self, first: Entry, numbers: list[Written]) -> None:
        problem = self.problem
        weights = [i + problem.first_weight for i in range(len(problem.labels))]
        whole = len(numbers) == len(weights)
        if not whole and len(numbers) == len(problem.update):
            weights = [weights[i] for i in problem.update]
        elif not whole and problem.options.bias and len(numbers) == len(weights) - 1:
            weights = weights[1:]
        elif len(numbers) == 1 and numbers[0].value == problem.start[0] and problem.method.steps:
            return  # "w = 0": the start, in short
        elif not whole:
            self.unused(f"{first.name}, with {len(numbers)} numbers for {len(weights)} weights")
            return
        for i, number in zip(weights, numbers):
            meaning = first.meaning._replace(at=(i,))
            self.found.entries.append(
                first._replace(meaning=meaning, number=number, by_position=whole)
            )


def _is_rule(text: str) -> bool:
    """A general formula, such as w = (XᵀX)⁻¹Xᵀy, is no attempt at an answer."""
    formula = re.sub(r"sqrt|exp|ln|log|e\^", "", text.partition("=")[2])
    return bool(re.search(r"[^\W\d]", formula) and re.search(r"[-+·*/(^]", formula))
