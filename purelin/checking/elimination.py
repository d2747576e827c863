"""Following a student's own Gauss-Jordan, whatever its pivots and order.

Row operations keep L⁻¹R the same in [L | R]. So given the left half that the student wrote, the
matrix before it says what the right half must be. No particular route is assumed.
"""

from collections.abc import Sequence
from fractions import Fraction

from purelin.checking.reader.entries import Augmented, Context, Entry, Meaning
from purelin.checking.rounding import Approximate
from purelin.checking.variants import Variant, Varied
from purelin.gauss_jordan import augment, gauss_jordan
from purelin.matrix import Matrix
from purelin.sheet import Number, Vector

STEP = "step"  # the kind of the cells of the nth matrix is step + n


def own_elimination(steps: Sequence[Augmented], decimals: int, bias_last: bool) -> Variant:
    """A route through the student's matrices: [A | I] for the inverse, or [XᵀX | Xᵀy] for w."""
    n = len(steps[0].rows)
    places = max(a.decimals or 0 for step in steps for row in step.rows for a in row)
    # With no decimal long enough to be a rounding, the entries are exact.
    half = 0.5 / 10.0**places if places >= decimals else 0.0
    order = [n - 1, *range(n - 1)] if bias_last else list(range(n))

    def follow(s: Varied, start: Sequence[Vector]) -> list[Vector]:
        rows = list(start)
        for number, step in enumerate(steps, 1):
            written = [[row[j].value for j in order] for row in step.rows]
            carried = half * _multiplier([row[:n] for row in rows], written)
            solved = Matrix.of_rows(row[n:] for row in gauss_jordan(rows))
            expected = _give_or_take(written, half + carried) @ solved
            expected = Matrix.of_rows([a + Approximate(0, carried) for a in r] for r in expected)
            right = s.write_matrix(f"{STEP}{number}", expected)
            rows = [[*a, *b] for a, b in zip(_give_or_take(written, half), right)]
        return [row[n:] for row in gauss_jordan(rows, s)]

    def inverse(s: Varied) -> Matrix:
        return Matrix.of_rows(follow(s, augment(s.inverted.rows)))

    def weight(s: Varied) -> Number:
        i = s.i
        if i == 0:
            s.latest["solved"] = follow(
                s, [[*a, b] for a, b in zip(s.inverted, s.each_weight("Xty"))]
            )
        solved: Fraction = s["solved"][i][0]
        return solved

    solves = len(steps[0].rows[0]) != 2 * n
    return Variant("own elimination", cells={"w": weight} if solves else {"inverse": inverse})


def _give_or_take(left: Sequence[Vector], half: float) -> Matrix:
    """A left half. Its finished columns are exact by construction."""
    finished = [column.count(0) == len(left) - 1 and 1 in column for column in zip(*left)]
    return Matrix.of_rows(
        [Approximate(a, half * (not done)) for a, done in zip(row, finished)] for row in left
    )


def _multiplier(before: Sequence[Vector], after: Sequence[Vector]) -> float:
    """A pivot row that is scaled and rounded passes its error, times this, to the rows that it
    clears in the same step."""
    if sum(list(row) not in map(list, before) for row in after) < 2:
        return 0.0
    total = 0.0
    for k, (old, new) in enumerate(zip(zip(*before), zip(*after))):
        if new.count(0) > old.count(0) and any(new):
            pivot_row = next(row for row in after if row[k] != 0)
            sources = [row for row in before if row[k] != 0]
            sources.sort(key=lambda row: _unlike(row, pivot_row, k))  # noqa: B023
            total += max((abs(float(row[k])) for row in sources[1:]), default=0.0)
    return total


def _unlike(row: Vector, other: Vector, k: int) -> float:
    """0 if one row is a multiple of the other."""
    return sum(abs(float(a / row[k] - b / other[k])) for a, b in zip(row, other))


def elimination_entries(
    steps: Sequence[Augmented], others: Sequence[Entry], first_weight: int
) -> list[Entry]:
    """The right halves. Once the left half is I, the right half is also the answer."""
    entries = []
    for number, step in enumerate(steps, 1):
        n = len(step.rows)
        shape = n, len(step.rows[0]) - n
        right = [
            Entry(
                Meaning(f"{STEP}{number}", (i, j)), written, step.line, "", Context(), True, shape
            )
            for i, row in enumerate(step.rows, 1)
            for j, written in enumerate(row[n:], 1)
        ]
        entries += right
        family = "inverse" if shape[1] == n else "w"
        finished = all(
            a.value == (i == j) for i, row in enumerate(step.rows) for j, a in enumerate(row[:n])
        )
        if step is steps[-1] and finished and all(e.meaning.family != family for e in others):
            for entry in right:
                index = (
                    entry.meaning.at if shape[1] == n else (entry.meaning.at[0] - 1 + first_weight,)
                )
                entries.append(
                    entry._replace(meaning=Meaning(family, index), shape=shape * (shape[1] == n))
                )
    return entries
