def delta_rule(X, y, start, rate, epochs):
    w = list(start)
    for _ in range(epochs):
        for x, target in zip(X, y):
            net = sum(w[i] * x[i] for i in range(len(w)))
            w = [w[i] + rate * (target - net) * x[i] for i in range(len(w))]
    return w
