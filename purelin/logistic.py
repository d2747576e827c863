"""Logistic regression by maximum likelihood, which is what other libraries mean by the name.

Lecture 2 fits a line to each group's log odds (logit.py). This picks the sigmoid under which the
observed outcomes are likeliest, so it needs no groups, and a large group counts for more.
"""

import math

from purelin.errors import PurelinError
from purelin.logit import sigmoid
from purelin.matrix import Matrix
from purelin.sheet import Number, Vector
from purelin.sheet.vectors import multiply


def logistic(X: Matrix, successes: Vector, trials: Vector) -> Vector:
    """Newton's method on the log loss: w ← w + (XᵀVX)⁻¹ Xᵀ(k − n p), with V = n p (1 − p).

    >>> w = logistic(Matrix([[1, 0], [1, 1]], exact=False), [1, 3], [4, 4])
    >>> print(*(f"{sigmoid(z):.2f}" for z in (w[0], w[0] + w[1])))
    0.25 0.75
    """
    w: Vector = [0.0] * len(X.columns)
    for _ in range(100):
        z = X @ w
        p, q = [sigmoid(z_j) for z_j in z], [sigmoid(-z_j) for z_j in z]  # q = 1 − p
        gap = [k * q_j - (n - k) * p_j for k, n, p_j, q_j in zip(successes, trials, p, q)]
        V = multiply(trials, multiply(p, q))
        XtV = Matrix.of_rows(multiply(column, V) for column in X.columns)
        step = (XtV @ X).inverse() @ (X.T @ gap)

        before = log_loss(z, successes, trials) * (1 + 1e-12)
        while log_loss(X @ _plus(w, step), successes, trials) > before:
            step = [s / 2 for s in step]  # a full step overshot
        w = _plus(w, step)
        if max(map(abs, step)) <= 1e-10 * max(1, *map(abs, w)):
            return w
    raise PurelinError("the likelihood did not reach its maximum in 100 steps of Newton's method")


def log_loss(z: Vector, successes: Vector, trials: Vector) -> float:
    """−Σ k ln p + (n − k) ln(1 − p), from the logits z."""
    return math.fsum(
        k * _surprise(z_j) + (n - k) * _surprise(-z_j) for z_j, k, n in zip(z, successes, trials)
    )


def _surprise(z: Number) -> float:
    """−ln sigmoid(z), without overflow."""
    return max(-float(z), 0.0) + math.log1p(math.exp(-abs(float(z))))


def _plus(w: Vector, step: Vector) -> Vector:
    return [w_i + s for w_i, s in zip(w, step)]
