"""How a student types up the working: which steps, under which names, in which layout."""

import re
from collections import defaultdict
from random import Random

from tests.simulation.pen import Augmented, Grid, Lines, Rows, labelled, rounded, written

NAMES = {
    "net": ["net", "net", "Net"],
    "output": ["output", "Output", "z"],
    "error": ["error", "Error", "residual", "t - net", "residue"],
    "target": ["t", "target", "Target", "y"],
    "gradient": ["g{i}", "sum{i}", "Σx{i}(y - h)"],
    "loss": ["loss", "Loss", "SSE"],
    "prediction": ["prediction", "prediction", "Prediction", "h({x})"],
    "class": ["prediction", "Prediction"],
    "probability": ["prediction", "p({x})"],
    "query logit": ["logit({x})"],
    "p": ["p", "P"],
    "odds": ["odds", "Odds"],
    "logit": ["logit", "Logit", "ln(odds)", "log odds"],
    "xy": ["xy", "x*y"],
    "xx": ["x^2", "x²"],
    "sum x": ["Σx", "sum x", "sum_x"],
    "sum y": ["Σy", "sum y", "sum_y"],
    "sum xy": ["Σxy", "sum xy", "sum_xy"],
    "sum xx": ["Σx²", "sum x^2", "sum_x2"],
    "mean x": ["x̄", "mean x", "xbar"],
    "mean y": ["ȳ", "mean y", "ybar"],
    "dx": ["x - x̄", "x - mean x", "x - xbar"],
    "dy": ["y - ȳ", "y - mean y", "y - ybar"],
    "det": ["det", "determinant"],
    "adjugate": ["adj", "adjugate"],
    "XtX": ["XtX", "X^T X", "XᵀX"],
    "Xty": ["Xty", "X^T y", "Xᵀy"],
    "penalised": ["XtX + λI", "X^T X + lambda I", "XᵀX + λI"],
    "A inverse": ["inverse", "A^-1", "A⁻¹"],
    "product": ["AB", "AB", "A*B", "product"],
    "transpose": ["transpose", "A^T", "Aᵀ"],
    "sum of powers": ["sum", "L_p"],
    "norm": ["norm", "norm", "||x||", "‖x‖"],
}
OWN_NAMES = {
    "gradient-descent": {"net": ["h", "h(x)", "net"], "error": ["error", "residual", "y - h"]},
    "perceptron": {"error": ["error", "Error", "t - output"]},
}
# The bias, then the weight of input {i}.
WEIGHT_NAMES = [
    *[("w0", "w{i}")] * 4,
    ("w_0", "w_{i}"),
    ("W₀", "W{low}"),
    ("b0", "b{i}"),
    ("β0", "β{i}"),
    ("b", "w{i}"),
    ("bias", "w{i}"),
    ("Wbias", "W{i}"),
]
OWN_WEIGHT_NAMES = {
    "closed-form": [("intercept", "slope")] * 4,
    "logit": [("intercept", "slope")] * 4,
    "perceptron": [("θ", "w{i}")],
}
NEGATED = ("residue", "θ", "Δθ", "dθ")  # lecture 2's residue is predicted − actual, and θ = −w0
OPENINGS = ["", "", "Homework 3", "Here is my working.", "I kept {decimals} decimal places."]
# How often a student has each habit.
HABITS = {
    "table": 0.5,
    "labels": 0.6,
    "arithmetic": 0.4,
    "givens": 0.6,
    "start": 0.4,
    "weights before": 0.35,
    "bias last": 0.3,
    "restates": 0.5,
    "loss": 0.3,
    "one line": 0.25,
    "vector": 0.25,
    "tall matrices": 0.3,
    "padding": 0.4,
    "bare point": 0.15,
    "true minus": 0.15,
    "gaps": 0.3,
}


def numeral(value, decimals, padding=False):
    digits = str(abs(rounded(value, decimals)) * 10**decimals).zfill(decimals + 1)
    text = f"{digits[:-decimals]}.{digits[-decimals:]}"
    text = text if padding else text.rstrip("0").rstrip(".")
    return "-" + text if rounded(value, decimals) < 0 else text


class Style:
    """One student's way of writing, the same on every attempt at the problem."""

    def __init__(self, method, random):
        self.detail = random.choice(["all", "all", "some", "some", "finals"])
        self.habits = {habit for habit, share in HABITS.items() if random.random() < share}
        self.table = random.choice(["markdown", "markdown", "csv", "tabs"])
        self.opening, self.delta = random.choice(OPENINGS), random.choice("Δd")
        self.weight_names = random.choice(WEIGHT_NAMES + OWN_WEIGHT_NAMES.get(method, []))
        # One draw for all names, so that whoever writes Σx also writes Σy.
        taste, names = random.randrange(60), NAMES | OWN_NAMES.get(method, {})
        self.names = {kind: usual[taste % len(usual)] for kind, usual in names.items()}
        coins = Random(random.random())
        self._draws = defaultdict(coins.random)

    def shows(self, kind, place=None):
        """Whoever shows some steps leaves out whole kinds of them, and maybe single ones too."""
        if self.detail != "some":
            return self.detail == "all"
        gap = place is not None and "gaps" in self.habits and self._draws[kind, place] < 0.25
        return self._draws[kind] < 0.55 and not gap


class Sheet:
    """The `text` that is handed in, and the `numbers` that stand in it, by label."""

    def __init__(self, task, pen, style):
        self.task, self.pen, self.style, self.habits = task, pen, style, style.habits
        self.numbers = {}
        paragraphs = [[style.opening.format(decimals=pen.decimals)], self._start()]
        paragraphs += [self._block(block) for block in pen.page]
        paragraphs.append(self._weights())
        paragraphs += [self._closing(block) for block in pen.closing]
        self.numbers |= pen.answers()
        text = "\n\n".join("\n".join(lines) for lines in paragraphs if any(lines)) + "\n"
        if "bare point" in self.habits:
            text = re.sub(r"(?<![\w.])0\.(?=\d)", ".", text)
        if "true minus" in self.habits:
            text = re.sub(r"(?<!\^)-(?=[\d.])", "−", text)
        self.text = text

    def _name(self, kind, index=None):
        if kind in ("w", "change"):
            name = self.style.weight_names[index > 0].format(i=index, low="₀₁₂₃"[index])
            return name if kind == "w" else self.style.delta + name
        query = ", ".join(numeral(x, 4) for x in (self.task.query or [])[1:])
        return self.style.names.get(kind, kind).format(i=index, x=query)

    def _number(self, value, name=""):
        on_page = -written(value) if name in NEGATED else written(value)
        if not hasattr(value, "key"):
            return numeral(on_page, 4)
        return numeral(on_page, self.pen.decimals, "padding" in self.habits and value % 1 != 0)

    def _operand(self, value):
        text = numeral(written(value), 4)
        return f"({text})" if text.startswith("-") else text

    def _equation(self, name, value, worked=True):
        parts, arithmetic = [name, self._number(value, name)], getattr(value, "arithmetic", ())
        if worked and arithmetic and "arithmetic" in self.habits and name not in NEGATED:
            template, *operands = arithmetic
            parts.insert(1, template.format(*map(self._operand, operands)))
        return " = ".join(parts)

    def _joined(self, equations):
        short = "one line" in self.habits and "arithmetic" not in self.habits
        return [", ".join(equations)] if short and equations else equations

    def _ordered(self, indices):
        return sorted(indices, key=lambda i: i == 0) if "bias last" in self.habits else indices

    def _column_order(self, keys):
        """Keep each kind where it first appears, with its bias at the student's end."""
        kinds = [key[0] for key in keys]
        last = "bias last" in self.habits
        return sorted(keys, key=lambda key: (kinds.index(key[0]), last and key[1] == 0))

    def _kept(self, steps):
        kept = {step.key: step for step in steps if self.style.shows(step.key[0], step.key[2])}
        self.numbers |= kept
        return [kept[key] for key in self._column_order(list(kept))]

    def _equations(self, steps):
        return self._joined([self._equation(self._name(*step.key[:2]), step) for step in steps])

    def _tabulates_weights(self):
        return "table" in self.habits and any(
            block.rows[0].before for block in self.pen.page if isinstance(block, Rows)
        )

    def _start(self):
        if not (self.task.epochs and "start" in self.habits and self.style.shows("w")):
            return []
        if self._tabulates_weights():
            return []
        used = [i for i in self.task.indices if i or self.pen.mistake != "bias-omitted"]
        start = [
            self._equation(self._name("w", i), self.task.start[i]) for i in self._ordered(used)
        ]
        return ["Starting weights:", ", ".join(start)] if "labels" in self.habits else start

    def _block(self, block):
        if isinstance(block, Lines):
            return self._equations(self._kept(block.steps))
        if isinstance(block, Grid):
            return self._matrix(block) if self.style.shows(block.kind) else []
        if isinstance(block, Augmented):
            return self._augmented(block) if self.style.shows("reduced", block.stage) else []
        return self._table(block.rows) if "table" in self.habits else self._row_lines(block.rows)

    def _epoch_heading(self, row):
        wanted = "labels" in self.habits and self.task.epochs and self.style.detail != "finals"
        several = self.task.epochs > 1 or self.pen.mistake == "epoch-too-many"
        return [f"Epoch {row.place[0]}"] if wanted and several else []

    def _row_lines(self, rows):
        lines, epoch = [], None
        for row in rows:
            if row.place[0] != epoch:
                lines, epoch = lines + self._epoch_heading(row), row.place[0]
            equations = self._equations(self._kept(row.steps))
            if equations and "labels" in self.habits:
                label = f"Row {row.place[1]}"
                alone = len(equations) == 1
                equations = [f"{label}: {equations[0]}"] if alone else [label, *equations]
            lines += equations
        return lines

    def _table(self, rows):
        cells = [{step.key[:2]: step for step in self._kept(row.steps)} for row in rows]
        present = {column for row in cells for column in row}
        usual = self._column_order([step.key[:2] for step in rows[-1].steps])
        columns = [column for column in usual if column in present]
        weights = [column for column in columns if column[0] == "w"]
        leads = [self._lead(row, rows) for row in rows]
        heading = [] if rows[0].before else self._epoch_heading(rows[0])
        if not columns:
            return heading
        start = {("w", i): value for i, value in rows[0].before.items()}
        if weights and "weights before" in self.habits:
            columns = weights + [column for column in columns if column not in weights]
            after = [
                {column: row.pop(column) for column in weights if column in row} for row in cells
            ]
            cells = [row | before for row, before in zip([*cells, {}], [start, *after])]
            leads = [*leads, {}]
        elif weights and "start" in self.habits:
            cells, leads = [start, *cells], [{}, *leads]
        names = {column: self._name(*column) for column in columns}
        lead_names = list(leads[0] or leads[-1])
        body = [
            [lead.get(name, "") for name in lead_names]
            + [self._number(row[c], names[c]) if c in row else "" for c in columns]
            for lead, row in zip(leads, cells)
        ]
        return heading + self._drawn([*lead_names, *names.values()], body)

    def _lead(self, row, rows):
        """The columns that say which example a row is about."""
        lead = {}
        # A row left empty could not be told from a missing one without its number.
        if "labels" in self.habits or (self.style.detail == "some" and "gaps" in self.habits):
            if rows[-1].place[0] != rows[0].place[0]:
                lead["Epoch"] = str(row.place[0])
            lead["Row"] = str(row.place[1])
        if "givens" in self.habits:
            lead |= {self._name(name): numeral(value, 4) for name, value in row.givens.items()}
        return lead

    def _drawn(self, header, body):
        if self.style.table == "markdown" or len(header) == 1:
            return [f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *body]]
        return [(", " if self.style.table == "csv" else "\t").join(row) for row in [header, *body]]

    def _matrix(self, grid):
        self.numbers |= labelled(grid)
        rows = [f"[{', '.join(map(self._number, row))}]" for row in grid.rows]
        opening = f"{self._name(grid.kind)} = ["
        between = ",\n" + " " * len(opening) if "tall matrices" in self.habits else ", "
        return [opening + between.join(rows) + "]"]

    def _augmented(self, block):
        self.numbers |= labelled(block)
        n, column = len(block.rows), block.stage[1]
        rows = [list(map(self._number, row)) for row in block.rows]
        heading = [f"After column {column}:"] if column and "labels" in self.habits else []
        return heading + [f"[ {' '.join(row[:n])} | {' '.join(row[n:])} ]" for row in rows]

    def _weights(self):
        weights = self.pen.weights
        stated = [getattr(weight, "key", None) in self.numbers for weight in weights.values()]
        if not weights or (self.task.epochs and all(stated) and "restates" not in self.habits):
            return []
        if "vector" in self.habits and self.task.method in ("normal-equation", "ridge"):
            return [f"w = [{', '.join(map(self._number, weights.values()))}]"]
        worked = self.style.detail != "finals" and not any(stated)
        order = self._ordered(list(weights))
        lines = self._joined(
            [self._equation(self._name("w", i), weights[i], worked) for i in order]
        )
        return ["Final weights:", *lines] if "labels" in self.habits else lines

    def _closing(self, block):
        if isinstance(block, Grid):
            return self._matrix(block)
        lines, answers = [], self.pen.answers()
        for step in block.steps:
            kind = step.key[0]
            wanted = "loss" in self.habits if kind == "loss" else self.style.shows(kind)
            if wanted or step.key in answers:
                self.numbers[step.key] = step
                lines.append(self._equation(self._name(kind), step, self.style.detail != "finals"))
        return lines
