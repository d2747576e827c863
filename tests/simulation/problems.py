"""Random homework-sized problems, as the keys of a problem file."""

from fractions import Fraction

from tests.simulation.algebra import determinant, gram


class Task:
    """A problem as a student reads it. Weights and inputs are indexed from 0, the bias."""

    def __init__(self, keys):
        self.keys, self.method = keys, keys["method"]
        self.A, self.B, self.x = (_exact(keys.get(name, [])) for name in ("A", "B", "x"))
        self.rate, self.penalty = (_exact(keys.get(name, 0)) for name in ("rate", "penalty"))
        self.epochs, self.bias = keys.get("epochs", 0), keys.get("bias", True)
        self.query = [1, *_exact(keys["predict"][0])] if "predict" in keys else None
        if "data" not in keys:
            return
        table = [_exact(line.split(",")) for line in keys["data"].strip().splitlines()[1:]]
        self.trials = [row.pop() for row in table] if "trials" in keys else None
        self.X, self.y = [[1, *row[:-1]] for row in table], [row[-1] for row in table]
        self.indices = list(range(0 if self.bias else 1, len(self.X[0])))
        start = _exact(keys.get("start", 0))
        start = start if isinstance(start, list) else [start] * len(self.indices)
        self.start = dict(zip(self.indices, start))
        self.update = [int(name[1:]) for name in keys.get("update", [])] or self.indices


def _exact(value):
    return [_exact(item) for item in value] if isinstance(value, list) else Fraction(str(value))


def _numbers(random, count, low, high, decimals=0):
    scale = 10**decimals
    drawn = [random.randint(round(low * scale), round(high * scale)) for _ in range(count)]
    return [n / scale if n % scale else n // scale for n in drawn]


def _matrix(random, rows, columns, low, high, decimals=0):
    return [_numbers(random, columns, low, high, decimals) for _ in range(rows)]


def _table(header, rows):
    return "".join(", ".join(map(str, row)) + "\n" for row in [header, *rows])


def _data(random, X, y, query):
    names = ["x"] if len(X[0]) == 1 else [f"x{i + 1}" for i in range(len(X[0]))]
    keys = {"data": _table([*names, "y"], [[*row, target] for row, target in zip(X, y)])}
    return keys | ({"predict": [query]} if random.random() < 0.7 else {})


def _inputs(random, rows, columns, low, high, decimals, bias=True):
    """Rows with independent columns, and one more row to predict for."""
    while True:
        *X, query = _matrix(random, rows + 1, columns, low, high, decimals)
        if determinant(gram(_exact([[1] * bias + row for row in X]))):
            return X, query


def _training(random, weights, bias, most_epochs):
    start = random.choice([0, 0, 1, 0.5, *(_numbers(random, weights, -1, 1, 1) for _ in range(4))])
    return {"bias": bias, "start": start, "epochs": random.randint(1, most_epochs)}


def closed_form(random):
    rows = random.randint(3, 6)
    X, query = _inputs(random, rows, 1, *random.choice([(0, 9, 0), (-4, 5, 0), (0, 4, 1)]))
    slope, intercept = random.uniform(-3, 3), random.uniform(-5, 10)
    decimals = random.choice([None, 1])
    y = [round(intercept + slope * x + random.gauss(0, 1.5), decimals) for (x,) in X]
    return _data(random, X, y, query)


def normal_equation(random):
    bias = random.random() < 0.85
    columns = random.choice([1, 1, 2]) if bias else 2
    rows = columns + bias + random.randint(0, 2)
    X, query = _inputs(random, rows, columns, *random.choice([(-2, 2), (-1, 3), (0, 5)]), 0, bias)
    y = _numbers(random, rows, -3, 9, random.choice([0, 0, 1]))
    return {"bias": bias} | _data(random, X, y, query)


def ridge(random):
    keys = normal_equation(random) | {"penalty": random.choice([0.1, 0.5, 1, 1, 2, 5])}
    return keys | ({"free_bias": True} if keys["bias"] and random.random() < 0.4 else {})


def gradient_descent(random):
    bias, columns, rows = random.random() < 0.85, random.randint(1, 2), random.randint(3, 4)
    scale = random.choice([(0, 5, 0), (-3, 3, 0), (-1, 2, 1)])
    X, query = _inputs(random, rows, columns, *scale, bias)
    keys = _training(random, columns + bias, bias, 3)
    curvature = sum(bias + sum(x * x for x in row) for row in X)
    if random.random() < 0.3:
        keys["gradient"], curvature = "mean", curvature / rows
    if columns + bias > 1 and random.random() < 0.25:
        keys["update"] = [f"w{random.randint(1 - bias, columns)}"]
    # A teacher picks a rate at which the loss falls.
    rates = [rate for rate in (0.005, 0.01, 0.02, 0.05, 0.1, 0.2) if rate * curvature < 1.5]
    y = _numbers(random, rows, -3, 9, scale[2])
    return keys | {"rate": random.choice(rates[-3:])} | _data(random, X, y, query)


def delta_rule(random):
    bias, columns, rows = random.random() < 0.7, random.choice([1, 2, 2, 3]), random.randint(2, 4)
    *X, query = _matrix(random, rows + 1, columns, -1, 1.6, 1)
    keys = _training(random, columns + bias, bias, 2)
    keys["rate"] = random.choice([0.1, 0.1, 0.2, 0.2, 0.25, 0.3, 0.5, 1])
    return keys | _data(random, X, _numbers(random, rows, -1, 2, 1), query)


def perceptron(random):
    bias, columns, rows = random.random() < 0.8, random.choice([2, 2, 3]), random.randint(3, 4)
    scale = random.choice([(0, 1, 0), (-2, 3, 0), (-1, 1, 1)])
    *X, query = _matrix(random, rows + 1, columns, *scale)
    y = random.sample([0, 1, *_numbers(random, rows - 2, 0, 1)], rows)
    keys = _training(random, columns + bias, bias, 2)
    keys |= {"rate": random.choice([0.1, 0.2, 0.5, 1]), "threshold": random.choice(["gt", "ge"])}
    return keys | _data(random, X, y, query)


def logit(random):
    groups, unit = random.randint(3, 5), random.choice([1, 1, 1, 10])
    doses = sorted(random.sample(range(7), groups))
    totals = _numbers(random, groups, 3, 10)
    counts = [(random.randint(1, total - 1), total) for total in totals]
    counts.sort(key=lambda count: count[0] / count[1], reverse=random.random() < 0.3)
    rows = [[dose * unit, *count] for dose, count in zip(doses, counts)]
    keys = {"target": "cured", "trials": "total", "data": _table(["dose", "cured", "total"], rows)}
    return keys | ({"predict": [[random.randint(0, 7) * unit]]} if random.random() < 0.8 else {})


def product(random):
    square = [random.randint(2, 3)] * 3
    rows, inner, columns = random.choice([square, _numbers(random, 3, 2, 3)])
    A = _matrix(random, rows, inner, -4, 6, random.choice([0, 0, 1, 2]))
    return {"A": A, "B": _matrix(random, inner, columns, -4, 6, random.choice([0, 0, 1]))}


def transpose(random):
    return {"A": _matrix(random, *_numbers(random, 2, 2, 4), -9, 9, random.choice([0, 0, 1]))}


def inverse(random):
    size = random.randint(2, 3)
    while True:
        A = _matrix(random, size, size, -3, 6 if size == 2 else 4)
        if determinant(A):
            return {"A": A}


def norm(random):
    while True:
        x = _numbers(random, random.randint(2, 5), -6, 6, random.choice([0, 0, 1]))
        if any(x):
            return {"x": x, "p": random.choice([1, 2, 2, 2, 3, "inf"])}


GENERATORS = {
    "closed-form": closed_form,
    "normal-equation": normal_equation,
    "gradient-descent": gradient_descent,
    "delta-rule": delta_rule,
    "perceptron": perceptron,
    "logit": logit,
    "ridge": ridge,
    "product": product,
    "transpose": transpose,
    "inverse": inverse,
    "norm": norm,
}


def random_task(method, random):
    return Task({"method": method} | GENERATORS[method](random))
