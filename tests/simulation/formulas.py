"""The methods with a direct formula, and the matrix exercises, worked from the slides."""

import math
from fractions import Fraction

from tests.simulation.algebra import cofactor, determinant, dot, gram, times, transposed
from tests.simulation.pen import Augmented, Grid, Lines, Row, Rows, Stuck
from tests.simulation.updates import at_query, finish, indices


def _total(pen, kind, terms):
    return pen.step(kind, sum(terms), " + ".join(["{}"] * len(terms)), *terms)


def _each(pen, kind, values):
    return [pen.step(kind, value, place=(0, n)) for n, value in enumerate(values, 1)]


def _by_example(givens, *columns):
    return Rows(
        [Row((0, n), given, steps) for n, (given, *steps) in enumerate(zip(givens, *columns), 1)]
    )


def _line_from_sums(pen, x, y):
    n = len(x)
    xy, xx = _each(pen, "xy", (a * b for a, b in zip(x, y))), _each(pen, "xx", (a * a for a in x))
    kinds = {"sum x": x, "sum y": y, "sum xy": xy, "sum xx": xx}
    sx, sy, sxy, sxx = sums = [_total(pen, kind, terms) for kind, terms in kinds.items()]
    top = pen.step("numerator", n * sxy - sx * sy, "{}*{} - {}*{}", n, sxy, sx, sy)
    if pen.mistake == "square-of-sum":
        bottom = pen.step("denominator", n * sxx - sxx, "{}*{} - {}", n, sxx, sxx)
    else:
        bottom = pen.step("denominator", n * sxx - sx * sx, "{}*{} - {}^2", n, sxx, sx)
    slope = pen.step("w", top / bottom, "{}/{}", top, bottom, index=1)
    intercept = pen.step("w", (sy - slope * sx) / n, "({} - {}*{})/{}", sy, slope, sx, n, index=0)
    return [xy, xx], [*sums, top, bottom], {1: slope, 0: intercept}


def _line_from_centred_sums(pen, x, y):
    mx, my = pen.step("mean x", sum(x) / len(x)), pen.step("mean y", sum(y) / len(y))
    pen.page.append(Lines([mx, my]))
    dx, dy = _each(pen, "dx", (a - mx for a in x)), _each(pen, "dy", (b - my for b in y))
    sxy = _total(pen, "Sxy", _each(pen, "dx dy", (a * b for a, b in zip(dx, dy))))
    sxx = _total(pen, "Sxx", _each(pen, "dx dx", (a * a for a in dx)))
    slope = pen.step("w", sxy / sxx, "{}/{}", sxy, sxx, index=1)
    intercept = pen.step("w", my - slope * mx, "{} - {}*{}", my, slope, mx, index=0)
    return [dx, dy], [sxy, sxx], {1: slope, 0: intercept}


def _line(pen, x, y):
    """The columns of the working, the sums below them, and the weights."""
    return (_line_from_centred_sums if "centred" in pen.route else _line_from_sums)(pen, x, y)


def closed_form(task, pen):
    x, y = [row[1] for row in task.X], task.y
    columns, sums, w = _line(pen, *((y, x) if pen.mistake == "x-y-swapped" else (x, y)))
    pen.page += [_by_example([{"x": a, "y": b} for a, b in zip(x, y)], *columns), Lines(sums)]
    pen.weights = {1: w[0], 0: w[1]} if pen.mistake == "slope-intercept-swapped" else w
    finish(task, pen, pen.weights)


def logit(task, pen):
    x, counts = [row[1] for row in task.X], list(zip(task.y, task.trials))
    p = [pen.step("p", k / n, "{}/{}", k, n, place=(0, i)) for i, (k, n) in enumerate(counts, 1)]
    columns = [p]
    if pen.mistake != "line-through-p":
        sides = (
            [(q, 1 - q) for q in p] if "from p" in pen.route else [(k, n - k) for k, n in counts]
        )
        if pen.mistake == "odds-inverted":
            sides = [(no, yes) for yes, no in sides]
        odds = [
            pen.step("odds", yes / no, "{}/{}", yes, no, place=(0, i))
            for i, (yes, no) in enumerate(sides, 1)
        ]
        if min(odds) <= 0:
            raise Stuck
        log = math.log10 if pen.mistake == "log10-instead-of-ln" else math.log
        columns += [odds, _each(pen, "logit", (Fraction(log(value)) for value in odds))]
    pen.page.append(_by_example([{"dose": dose} for dose in x], *columns))
    _, sums, pen.weights = _line(pen, x, columns[-1])
    pen.page.append(Lines(sums))
    if not task.query:
        return
    if pen.mistake in ("line-through-p", "logit-as-probability"):
        pen.closing.append(Lines([at_query(task, pen, pen.weights, "probability")]))
        return
    z = at_query(task, pen, pen.weights, "query logit")
    power = z if pen.mistake == "sigmoid-sign" else -z
    probability = pen.step(
        "probability", Fraction(1 / (1 + math.exp(power))), "1/(1 + e^{})", power
    )
    pen.closing.append(Lines([z, probability]))


def _gauss_jordan(pen, A, right):
    """Reduce [A | right], keeping the matrix after each column, and return its right side."""
    n, rows = len(A), [[*a, *b] for a, b in zip(A, right)]
    pen.page.append(Augmented((pen.route, 0), rows))
    for k in range(n):
        candidates = [i for i in range(k, n) if rows[i][k]]
        if not candidates:
            raise Stuck
        if "largest pivot" in pen.route:
            candidates = [max(candidates, key=lambda i, rows=rows, k=k: abs(rows[i][k]))]
        rows = list(rows)
        rows[k], rows[candidates[0]] = rows[candidates[0]], rows[k]
        pivot = _reduced(pen, k, k, [value / rows[k][k] for value in rows[k]])
        rows = [
            pivot if i == k else _reduced(pen, k, i, [a - row[k] * b for a, b in zip(row, pivot)])
            for i, row in enumerate(rows)
        ]
        pen.page.append(Augmented((pen.route, k + 1), rows))
    return [row[n:] for row in rows]


def _reduced(pen, k, i, row):
    """Row i once column k is cleared. The ones and zeros made so far are no steps of their own."""
    return [
        pen.step("reduced", value, index=(i, j), place=(k,)) if j > k else value
        for j, value in enumerate(row)
    ]


def _inverted(pen, A):
    n = len(A)
    if "determinant" not in pen.route:
        return _gauss_jordan(pen, A, [[Fraction(i == j) for j in range(n)] for i in range(n)])
    value = determinant(A)
    if pen.mistake == "determinant-sign":
        value = A[0][0] * A[1][1] + A[0][1] * A[1][0] if pen.variant == "ad + bc" else -value
    det = pen.step("det", value)
    adjugate = pen.matrix("adjugate", [[cofactor(A, j, i) for j in range(n)] for i in range(n)])
    pen.page += [Lines([det]), Grid("adjugate", adjugate)]
    return pen.matrix("inverse", [[entry / det for entry in row] for row in adjugate])


def _penalised(task, pen, G, used):
    free = task.keys.get("free_bias", False) != (pen.mistake == "bias-penalty")
    penalty = task.penalty * (pen.variant if pen.mistake == "penalty-scale" else 1)
    G = [list(row) for row in G]
    for k, i in enumerate(used):
        if i or not free:
            G[k][k] = pen.step("penalised", G[k][k] + penalty, index=(k, k))
    pen.page.append(Grid("penalised", G))
    return G


def normal_equation(task, pen):
    """w = (XᵀX)⁻¹Xᵀy, and for ridge (XᵀX + λI)⁻¹Xᵀy."""
    used = indices(task, pen)
    X = [[row[i] for i in used] for row in task.X]
    G = pen.matrix("XtX", gram(transposed(X) if pen.mistake == "product-order" else X))
    b = pen.matrix("Xty", times(transposed(X), transposed([task.y])))
    pen.page += [Grid("XtX", G), Grid("Xty", b)]
    if task.method == "ridge":
        G = _penalised(task, pen, G, used)
    if "no inverse" in pen.route:
        w = [value for (value,) in _gauss_jordan(pen, G, b)]
    else:
        inverse, (column,) = _inverted(pen, G), transposed(b)
        pen.page.append(Grid("inverse", inverse))
        w = [pen.step("w", dot(row, column), index=i) for i, row in zip(used, inverse)]
    pen.weights = dict(zip(used, w))
    finish(task, pen, pen.weights)


def product(task, pen):
    if pen.mistake == "entrywise":
        rows = [[a * b for a, b in zip(*pair)] for pair in zip(task.A, task.B)]
    else:
        rows = times(task.B, task.A) if pen.mistake == "product-order" else times(task.A, task.B)
    pen.closing.append(Grid("product", pen.matrix("product", rows)))


def transpose(task, pen):
    pen.closing.append(Grid("transpose", pen.matrix("transpose", transposed(task.A))))


def inverse(task, pen):
    if pen.mistake == "entrywise":
        rows = pen.matrix("inverse", [[1 / entry for entry in row] for row in task.A])
    else:
        rows = _inverted(pen, task.A)
    pen.closing.append(Grid("A inverse", rows))


def norm(task, pen):
    p = task.keys["p"]
    sizes = task.x if pen.mistake == "absolute-omitted" else [abs(x) for x in task.x]
    if p == "inf":
        result = pen.step("norm", max(sizes))
    else:
        terms = _each(pen, "power", (size**p for size in sizes))
        if p == 1 or pen.mistake == "root-omitted":
            result = _total(pen, "norm", terms)
        else:
            total = _total(pen, "sum of powers", terms)
            pen.page.append(Lines([total]))
            if total < 0 and p == 2:
                raise Stuck
            root = Fraction(math.copysign(abs(total) ** (1 / p), total))
            result = pen.step("norm", root, "sqrt({})" if p == 2 else f"{{}}^(1/{p})", total)
    pen.closing.append(Lines([result]))
