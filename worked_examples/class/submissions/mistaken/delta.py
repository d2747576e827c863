def delta_rule(X, y, start, rate, epochs):
    w = list(start)
    for _ in range(epochs):
        for row, target in zip(X, y):
            x = [1, *row]
            net = sum(w_i * x_i for w_i, x_i in zip(w, x))
            w = [w_i + rate * (net - target) * x_i for w_i, x_i in zip(w, x)]
    return w
