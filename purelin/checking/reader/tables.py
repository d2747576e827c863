"""Reading tables: Markdown, CSV, or pasted with tabs or spaces."""

import csv
import re
from collections.abc import Sequence

from purelin.checking.reader.collector import Collector
from purelin.checking.reader.entries import Context, Meaning, Written
from purelin.checking.reader.vocabulary import GIVEN, squeeze
from purelin.errors import PurelinError

MAX_COLUMNS = 200
_SEPARATORS = ("|", "\t", ";", ",", "  ", " ")
_COUNTERS = {
    "epoch": "epoch|pass",
    "row": "row|example|pattern|sample|j|i|#|no\\.?|step|iter(?:ation)?",
}
_TOTALS = {
    "xy": "sum_xy",
    "xx": "sum_xx",
    "dxx": "Sxx",
    "dxy": "Sxy",
    "logit": "sum_y",
    "absolute": "loss",
}


def is_rule(line: str) -> bool:
    return bool(re.fullmatch(r"[-=|:+\s]*", line)) and ("-" in line or "=" in line)


def cells_of(line: str, separator: str) -> list[str]:
    if separator == "|":
        line = re.sub(r"\|(residual|error|r|e)\|", r"abs \1", line.strip())
        cells = line.removeprefix("|").removesuffix("|").split("|")
    elif separator.strip(" "):
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    else:
        cells = re.split(separator + "+", line.strip())
    return [cell.strip() for cell in cells]


def _counter(name: str) -> str:
    """What a column counts, if it is one of "epoch" or "row" numbers."""
    return next(
        (loop for loop, names in _COUNTERS.items() if re.fullmatch(names, squeeze(name))), ""
    )


class Table:
    """A table being read. Feed it lines until `read_row` says that it has ended."""

    def __init__(self, names: list[str], separator: str, collector: Collector) -> None:
        self.names, self.separator, self.collector = names, separator, collector
        self.header_line = collector.line
        self.rows: list[tuple[int, list[str]]] = []
        self.meanings = self._meanings()

    @staticmethod
    def under(line: str, below: str, collector: Collector) -> "Table | None":
        """The table that this line heads, if it is a header."""
        if re.search("[=≈]", line) and not re.fullmatch(r"\s*\|.*\|\s*", line):
            return None
        for separator in (s for s in _SEPARATORS if s in line.strip(" ")):
            names = cells_of(line, separator)
            if len(names) > MAX_COLUMNS:
                continue
            if any(
                collector.numbers.rows(name)
                for name in names
                if name[:1].isdigit() or name[:1] in "-."
            ):
                return None
            known = [name for name in names if collector.vocabulary(name) or _counter(name)]
            enough = 1 if separator in ("|", "\t") else max(2, len(names) / 2)
            table = Table(names, separator, collector) if len(known) >= enough else None
            if table and table._cells(below) is not None:
                return table
        return None

    def read_row(self, line: str) -> bool:
        if is_rule(line):
            return True
        if (cells := self._cells(line)) is None:
            return False
        if (named := self.collector.vocabulary(cells[0])) and named.family not in (
            "given",
            "trials",
        ):
            return False  # such as "prediction, 0.5" right under the table
        weights = [j for j, m in enumerate(self.meanings) if m and m.family == "w"]
        if self.separator.strip(" "):
            if any(cells[len(self.names) :]):
                raise PurelinError(
                    f"this row has {len(cells)} cells, but its header has {len(self.names)}"
                )
        elif len(cells) != len(self.names):  # blank cells leave no trace between spaces
            numbers = [cell for cell in cells if re.search(r"\d", cell)]
            if len(numbers) != len(weights):
                raise PurelinError(
                    f"this row has {len(cells)} values for {len(self.names)} columns, so it is not "
                    "clear which is which. Write - in empty cells, or put | between the columns"
                )
            cells = [dict(zip(weights, numbers)).get(j, "") for j in range(len(self.names))]
        self.rows.append((self.collector.line, cells + [""] * (len(self.names) - len(cells))))
        return True

    def finish(self) -> None:
        collector, meanings = self.collector, self.meanings
        for j, (name, meaning) in enumerate(zip(self.names, meanings)):
            column = [cells[j] for _, cells in self.rows if cells[j]]
            if (
                squeeze(name) in ("bias", "b")
                and set(column) <= {"1", "1.0", "+1"}
                and self._is_input(j)
            ):
                meanings[j] = GIVEN
            elif (
                not meaning
                and column
                and not _counter(self.names[j])
                and re.search(r"\d", "".join(column))
            ):
                collector.line = self.header_line
                collector.unused(f"the column {name or '(unnamed)'}")
        sums = [self.rows.pop()] if self._ends_in_totals() else []
        for (collector.line, cells), context in zip(self.rows + sums, [*self._contexts(), None]):
            totals = context is None
            for name, meaning, cell in zip(self.names, meanings, cells):
                if totals:
                    family = _TOTALS.get(meaning.family if meaning else "")
                    meaning = Meaning(family) if family else collector.vocabulary(f"sum {name}")
                if not meaning or meaning is GIVEN or re.fullmatch(r"[-_?.…—\s]*|same|n/?a", cell):
                    continue
                if rows := collector.numbers.rows(re.split("[=≈→]", cell)[-1]):
                    collector.add(name, meaning, rows, context or Context(table=True))
                elif not totals:
                    collector.unused(f"{name}: {cell}")

    def _ends_in_totals(self) -> bool:
        """The last row says so, or is one too many and is neither an example nor a prediction."""
        problem, cells = self.collector.problem, self.rows[-1][1] if self.rows else [""]
        if re.match(r"(?:sum|total)s?(?:$|[=:])", squeeze(cells[0])):
            return True
        direct = problem.method.run and not problem.method.steps
        if not direct or len(self.rows) != len(problem.data.y) + 1:
            return False
        inputs = self._inputs(cells)
        return inputs not in problem.queries and not self.collector.vocabulary.rows_at(inputs)

    def _cells(self, line: str) -> list[str] | None:
        """A line's cells, if it is a row of this table."""
        if self.separator == "|":
            return cells_of(line, "|") if "|" in line else None
        if (
            self.separator.strip(" ")
            and self.separator not in line
            or re.match(r"\s*[^\W\d][^\t,;]*[=≈:]", line)
        ):
            return None
        cells = cells_of(line, self.separator if self.separator != "  " else " ")
        if self.separator == "  " and len(wide := cells_of(line, "  ")) == len(self.names):
            cells = wide
        numeric = sum(bool(re.fullmatch(r"[-+(\[]?[\d.].*", cell)) for cell in cells)
        filled = sum(bool(cell.strip("-_?")) for cell in cells)
        return cells if 2 * numeric >= filled and (numeric or self.separator.strip(" ")) else None

    def _meanings(self) -> list[Meaning | None]:
        vocabulary, words = self.collector.vocabulary, list(map(squeeze, self.names))
        meanings = list(map(vocabulary, self.names))
        for j, word in enumerate(words):
            meaning = meanings[j]
            if word == "y" and {"t", "d", "target"} & set(words):
                meanings[j] = Meaning("h")
            elif word in vocabulary.data_names and word not in words[:j]:
                counted = (
                    not self.collector.problem.source.trials
                    and meaning
                    and meaning.family in ("successes", "trials")
                )
                meanings[j] = meaning if counted else GIVEN
            elif meaning and meaning.family == "w" and not meaning.when:
                twins = [
                    k
                    for k, m in enumerate(map(vocabulary, self.names))
                    if m and m[:2] == meaning[:2] and words[k] not in ("bias", "b")
                ]
                if len(twins) > 1 and j in twins:  # the old weight, and then the new one
                    meanings[j] = meaning._replace(when="before" if j == twins[0] else "after")
        return meanings

    def _is_input(self, j: int) -> bool:
        """Whether a column of ones called "bias" is the bias's input, and not its weight."""
        others = [m for k, m in enumerate(self.meanings) if k != j and m and m.family == "w"]
        return not others or any(m.at in ((0,), ()) for m in others)

    def _contexts(self) -> list[Context]:
        """Which example, in which epoch, each row of the table is about."""
        collector, N = self.collector, len(self.collector.problem.data.y)
        steps = collector.problem.method.steps
        rows = [cells for _, cells in self.rows]
        if (
            steps == "epoch"
            and any(m and m.family in ("w", "loss") for m in self.meanings)
            or not N
        ):
            return [Context(table=True) for _ in rows]  # one row per epoch: read in order
        is_example = self._examples(rows)
        whole_epochs = sum(is_example) % N == 0
        contexts, first_number = [], 1  # rows may be numbered from 0
        epoch, row = collector.table_position()
        for k, cells in enumerate(rows):
            if not is_example[k]:
                at_top = not any(is_example[:k]) and any(is_example)
                ended = Context(step=epoch * N if row == N else None, table=True)
                contexts.append(Context(epoch, row, start=True, table=True) if at_top else ended)
                continue
            counts = {
                _counter(self.names[j]): int(c)
                for j, c in enumerate(cells)
                if c.isdecimal() and len(c) < 7
            }
            matches = collector.vocabulary.rows_at(self._inputs(cells))
            first_number = min(first_number, counts.get("row", 1))
            if not matches and "row" in counts:
                matches = [(counts["row"] - first_number) % N + 1]
            if not matches and not whole_epochs:
                contexts.append(Context(table=True))
                continue
            following = next((j for j in matches or range(1, N + 1) if j > row), None)
            epoch, row = (epoch, following) if following else (epoch + 1, (matches or [1])[0])
            epoch = max(epoch, counts.get("epoch", 0))
            contexts.append(Context(epoch, row, table=True))
        collector.last_table_row = epoch, row
        return contexts

    def _examples(self, rows: Sequence[list[str]]) -> list[bool]:
        """Whether each row is an example's, and not the starting or final weights."""
        others = [j for j, m in enumerate(self.meanings) if m and m.family != "w"]
        numbers = [j for j, name in enumerate(self.names) if _counter(name) == "row"]
        if not others:  # only weights: a first row too many is the start
            extra = len(rows) % len(self.collector.problem.data.y) == 1
            return [not (extra and k == 0) for k in range(len(rows))]
        return [
            any(re.search(r"\d", cells[j]) for j in others)
            or any(re.fullmatch(r"[1-9]\d*", cells[j]) for j in numbers)
            for cells in rows
        ]

    def _inputs(self, cells: list[str]) -> tuple[object, ...]:
        names, words = self.collector.problem.data.names, list(map(squeeze, self.names))
        found: list[Written | None] = []
        for i, name in enumerate(names, 1):
            spellings = [squeeze(name), f"x{i}", *(["x"] if len(names) == 1 else [])]
            column = next((words.index(word) for word in spellings if word in words), None)
            found.append(None if column is None else self.collector.numbers.one(cells[column]))
        return tuple(number and number.value for number in found)
