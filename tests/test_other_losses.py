"""Ridge, the lasso and least absolute deviations."""

from fractions import Fraction as F
from itertools import combinations
from random import Random

import numpy as np
import pytest
import sympy
from scipy.optimize import linprog
from sklearn.linear_model import Lasso, Ridge

from purelin import fit


def problem(seed, rows=12, inputs=4):
    random = Random(seed)
    X = [[F(random.randint(-30, 30), 10) for _ in range(inputs)] for _ in range(rows)]
    y = [2 + 3 * x[0] + F(random.randint(-20, 20), 10) for x in X]
    return X, y, F(random.choice([1, 10, 100, 400]), 10)


def pulls(X, solved):
    """−∂Loss/∂w_i."""
    return [2 * sum(a * r for a, r in zip(x, solved.residuals)) for x in ([1] * len(X), *zip(*X))]


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("free", [False, True])
def test_ridge_is_exactly_at_its_minimum(seed, free):
    X, y, lam = problem(seed)
    solved = fit(X, y, "ridge", penalty=lam, free_bias=free)
    penalised = [0 if free else solved.weights[0], *solved.weights[1:]]
    assert pulls(X, solved) == [2 * lam * w for w in penalised]
    assert solved.cost == solved.loss + lam * sum(w * w for w in penalised)


@pytest.mark.parametrize("seed", range(15))
@pytest.mark.parametrize("free", [False, True])
@pytest.mark.parametrize("shape", ["usual", "wide", "repeated column", "powers"])
def test_the_lasso_is_exactly_at_its_minimum(seed, free, shape):
    X, y, lam = problem(seed, *{"wide": (3, 6)}.get(shape, ()))
    if shape == "repeated column":
        X = [[*x, x[0], 2 * x[1] - x[0]] for x in X]
    if shape == "powers":
        X = [[x[0] ** k for k in range(1, 9)] for x in X]
    solved = fit(X, y, "lasso", penalty=lam, free_bias=free)
    for i, (w, pull) in enumerate(zip(solved.weights, pulls(X, solved))):
        limit = 0 if free and i == 0 else lam
        assert abs(pull) <= limit if w == 0 else pull == limit * (1 if w > 0 else -1)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("free", [False, True])
def test_the_documented_conversion_to_scikit_learns_alpha(seed, free):
    X, y, lam = problem(seed)
    A, t = np.array(X if free else [[1, *x] for x in X], float), np.array(y, float)
    oracles = {
        "ridge": Ridge(alpha=float(lam), fit_intercept=free),
        "lasso": Lasso(
            alpha=float(lam) / (2 * len(y)), fit_intercept=free, tol=1e-13, max_iter=10**5
        ),
    }
    for method, oracle in oracles.items():
        theirs = [*[oracle.fit(A, t).intercept_] * free, *oracle.coef_]
        ours = fit(X, y, method, penalty=lam, free_bias=free).weights
        assert list(map(float, ours)) == pytest.approx(theirs, abs=1e-8)
        assert [w == 0 for w in ours] == [w == 0 for w in theirs]


def test_without_a_penalty_both_are_least_squares():
    X, y, _ = problem(0)
    assert fit(X, y, "ridge", penalty=0).weights == fit(X, y).weights
    assert fit(X, y, "lasso", penalty=0).weights == fit(X, y).weights


def test_the_cost_of_given_weights():
    at = {"penalty": 2, "epochs": 0, "start": [1, -3]}
    assert fit([1, 2], [0, 0], "ridge", **at).cost == 4 + 25 + 2 * 10
    assert fit([1, 2], [0, 0], "lasso", **at, free_bias=True).cost == 4 + 25 + 2 * 3
    assert fit([1, 2], [0, 0], "least-absolute", epochs=0, start=[1, -3]).loss == 7


@pytest.mark.parametrize("seed", range(40))
def test_least_absolute_against_every_corner(seed):
    """Small whole numbers, so that ties between corners are common."""
    random = Random(seed)
    points = [(0, 1), (1, 1)] + [(random.randint(0, 3), random.randint(0, 3)) for _ in range(5)]
    lines = {
        tuple(sympy.Matrix([[1, a], [1, b]]).solve(sympy.Matrix([u, v])))
        for (a, u), (b, v) in combinations(points, 2)
        if a != b
    }
    losses = sorted(sum(abs(y - w0 - w1 * x) for x, y in points) for w0, w1 in lines)
    solved = fit(*zip(*points), "least-absolute")
    assert solved.loss == losses[0]
    assert any("not unique" in note for note in solved.notes) == (losses[1:2] == losses[:1])


def test_least_absolute_on_hundreds_of_rows_agrees_with_a_linear_program():
    X, y, _ = problem(0, rows=300, inputs=5)
    A = np.array([[1, *x] for x in X], float)
    dual = linprog(-np.array(y, float), A_eq=A.T, b_eq=np.zeros(6), bounds=(-1, 1))
    assert float(fit(X, y, "least-absolute").loss) == pytest.approx(-dual.fun)
