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
    places = max(number.decimals or 0 for step in steps for row in step.rows for number in row)
    # Without a decimal long enough to be a rounding, the left halves are exact.
    half = 0.5 / 10**places if places >= decimals else 0.0
    order = [n - 1, *range(n - 1)] if bias_last else list(range(n))

    def follow(s: Varied, start: Sequence[Vector]) -> list[Vector]:
        rows, texts = list(start), None
        for number, step in enumerate(steps, 1):
            # A rounded pivot row passes its error on, multiplied, to rows changed along with it.
            changed = sum(row not in (texts or step.texts) for row in step.texts)
            largest = max(abs(float(a)) for row in rows for a in row[:n])
            doubt = half * (1 + largest if changed > 1 else 1)
            left = Matrix.of_rows(
                [Approximate(row[j].value, doubt) for j in order] for row in step.rows
            )
            solved = Matrix.of_rows(row[n:] for row in gauss_jordan(rows))
            right = s.write_matrix(f"{STEP}{number}", left @ solved)
            rows, texts = [[*a, *b] for a, b in zip(left, right)], step.texts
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
                    entry.meaning.index
                    if shape[1] == n
                    else (entry.meaning.index[0] - 1 + first_weight,)
                )
                entries.append(
                    entry._replace(meaning=Meaning(family, index), shape=shape * (shape[1] == n))
                )
    return entries
