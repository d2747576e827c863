def delta_rule(X, y, start, rate, epochs):
    w = list(start)
    for _ in range(epochs):
        for row, target in zip(X, y):
            x = [1, *row]
            net = sum(w_i * x_i for w_i, x_i in zip(w, x))
            w = [w_i + rate * (target - net) * x_i for w_i, x_i in zip(w, x)]
    return w
