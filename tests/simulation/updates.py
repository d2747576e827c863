"""The methods that update weights, worked from the slides' formulas."""

from tests.simulation.pen import Lines, Row, Rows


def indices(task, pen):
    return [i for i in task.indices if i or pen.mistake != "bias-omitted"]


def weighted_sum(pen, kind, w, x, place=()):
    template = " + ".join("{}*{}" if i else "{}" for i in w)
    operands = [number for i in w for number in ((w[i], x[i]) if i else (w[i],))]
    return pen.step(kind, sum(w[i] * x[i] for i in w), template, *operands, place=place)


def loss(task, pen, w):
    nets = [weighted_sum(pen, "fitted", w, x, (n,)) for n, x in enumerate(task.X)]
    return pen.step("loss", sum((y - net) ** 2 for y, net in zip(task.y, nets)))


def at_query(task, pen, w, kind="prediction"):
    used = {i: w[i] for i in w if i or pen.mistake != "bias-omitted-in-prediction"}
    return weighted_sum(pen, kind, used, task.query)


def finish(task, pen, w):
    """What follows the weights of a least-squares fit."""
    if task.method not in ("delta-rule", "ridge"):
        pen.closing.append(Lines([loss(task, pen, w)]))
    if task.query:
        pen.closing.append(Lines([at_query(task, pen, w)]))


def _epochs(task, pen):
    extra = {"epoch-too-few": -1, "epoch-too-many": 1}.get(pen.mistake, 0)
    return range(1, task.epochs + extra + 1)


def _examples(task, pen):
    skipped = pen.variant if pen.mistake == "example-skipped" else None
    return [(n, x, y) for n, (x, y) in enumerate(zip(task.X, task.y), 1) if n != skipped]


def _givens(x, y):
    return {f"x{i}": value for i, value in enumerate(x) if i} | {"target": y}


def _fires(task, pen, net):
    on_zero = (task.keys.get("threshold") == "ge") != (pen.mistake == "threshold-at-zero")
    if net > 0 or (on_zero and net == 0):
        return 1
    return -1 if pen.mistake == "plus-minus-one" else 0


def _error(task, pen, w, x, y, place):
    """The steps from the weights to one example's error, which comes last."""
    steps = [weighted_sum(pen, "net", w, x, place)]
    thresholded = task.method == "perceptron" or pen.mistake == "net-thresholded"
    if thresholded and pen.mistake != "net-as-output":
        steps.append(pen.step("output", _fires(task, pen, steps[0]), place=place))
    target = 2 * y - 1 if pen.mistake == "plus-minus-one" else y
    output = steps[-1]
    return [*steps, pen.step("error", target - output, "{} - {}", target, output, place=place)]


def _change(task, pen, factors, i, place, divisor=1):
    factors = factors if pen.mistake == "rate-omitted" else [task.rate, *factors]
    if pen.mistake == "factor-two":
        factors = [2, *factors]
    if (pen.mistake, pen.variant) == ("sign-flipped", "in the change"):
        factors = [-factors[0], *factors[1:]]
    value = factors[0]
    for factor in factors[1:]:
        value *= factor
    template = "*".join(["{}"] * len(factors)) + (f"/{divisor}" if divisor > 1 else "")
    return pen.step("change", value / divisor, template, *factors, index=i, place=place)


def _moved(pen, weight, change, i, place):
    if pen.mistake == "change-as-weight":
        return pen.step("w", change, index=i, place=place)
    if (pen.mistake, pen.variant) == ("sign-flipped", "subtracted"):
        return pen.step("w", weight - change, "{} - {}", weight, change, index=i, place=place)
    return pen.step("w", weight + change, "{} + {}", weight, change, index=i, place=place)


def online(task, pen):
    """Δw_i = c(t − output)x_i after each example: the delta rule and the perceptron."""
    w = {i: task.start[i] for i in indices(task, pen)}
    moving, rows = [i for i in w if i in task.update], []
    for epoch in _epochs(task, pen):
        examples, saved = _examples(task, pen), dict.fromkeys(moving, 0)
        for n, x, y in examples:
            place, before = (epoch, n), {i: w[i] for i in moving}
            steps = _error(task, pen, w, x, y, place)
            error, changes, moved = steps[-1], [], []
            for i in moving:
                if pen.mistake == "net-recomputed" and i != moving[0]:
                    error = _error(task, pen, w, x, y, (*place, i))[-1]
                factors = [error] if pen.mistake == "input-omitted" else [error, x[i]]
                changes.append(change := _change(task, pen, factors, i, place))
                if pen.mistake == "batch-instead-of-online":
                    change = saved[i] = saved[i] + change
                    if n != examples[-1][0]:
                        continue
                w[i] = _moved(pen, w[i], change, i, place)
                moved.append(w[i])
            rows.append(Row(place, _givens(x, y), steps + changes + moved, before))
    pen.page.append(Rows(rows))
    pen.weights = {i: w[i] for i in moving}
    if task.method != "perceptron":
        finish(task, pen, w)
    elif task.query:
        net = at_query(task, pen, w, "query net")
        output = net if pen.mistake == "net-as-output" else _fires(task, pen, net)
        pen.closing.append(Lines([pen.step("class", output)]))


def descent(task, pen):
    """w_i ← w_i + α·Σ x_ji (y_j − h(x_j)), for all weights at once."""
    if pen.mistake == "online-instead-of-batch":
        online(task, pen)
        return
    w = {i: task.start[i] for i in indices(task, pen)}
    moving, examples = [i for i in w if i in task.update], _examples(task, pen)
    mean = task.keys.get("gradient") == "mean"
    mean ^= pen.mistake in ("mean-instead-of-sum", "sum-instead-of-mean")
    for epoch in _epochs(task, pen):
        rows = [
            Row((epoch, n), _givens(x, y), _error(task, pen, w, x, y, (epoch, n)))
            for n, x, y in examples
        ]
        errors, steps, place = [row.steps[-1] for row in rows], [], (epoch,)
        for i in moving:
            if pen.mistake == "weights-one-after-another" and i != moving[0]:
                errors = [_error(task, pen, w, x, y, (epoch, n, i))[-1] for n, x, y in examples]
            inputs = [1 if pen.mistake == "input-omitted" else x[i] for _, x, _ in examples]
            total = pen.step(
                "gradient",
                sum(x * error for x, error in zip(inputs, errors)),
                " + ".join(["{}*{}"] * len(errors)),
                *(number for pair in zip(inputs, errors) for number in pair),
                index=i,
                place=place,
            )
            change = _change(task, pen, [total], i, place, len(examples) if mean else 1)
            w[i] = _moved(pen, w[i], change, i, place)
            steps += [total, change, w[i]]
        pen.page += [Rows(rows), Lines(steps)]
    pen.weights = {i: w[i] for i in moving}
    finish(task, pen, w)
