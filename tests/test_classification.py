"""The perceptron, logit regression and maximum likelihood."""

import math
from fractions import Fraction as F
from random import Random

import numpy as np
import pytest
from scipy.optimize import linprog, root
from scipy.special import expit

from purelin import PurelinError, fit, fit_file

SQUARE, XOR = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("threshold", ["gt", "ge"])
def test_the_perceptron_converges_on_separable_data(seed, threshold):
    random = Random(seed)
    a, b = random.randint(1, 3), random.randint(-3, 3)
    X = [[random.randint(-5, 5), F(random.randint(-10, 10), 2)] for _ in range(15)]
    y = [int(a * u + b * v + 0.25 > 0) for u, v in X]
    learned = fit(X, y, "perceptron", threshold=threshold, rate=0.1)
    assert learned.converged
    assert learned.predict(X) == y


def test_the_two_lectures_differ_at_net_zero():
    assert fit([1], [1], "perceptron", epochs=1, threshold="gt").weights == [1, 1]
    assert fit([1], [1], "perceptron", epochs=1, threshold="ge").weights == [0, 0]


def test_a_tie_is_not_broken_by_floats():
    # 0.1 + 0.2 − 0.3 is above zero in floats.
    assert fit([[1, 1]], [0], "perceptron", start=[-0.3, 0.1, 0.2], epochs=1).loss == 0
    assert fit([[1, 1]], [0], "perceptron", start=[-0.3, 0.1, 0.2], epochs=1).weights[0] == F(
        -3, 10
    )


def test_xor_needs_quadric_features():
    line = fit(SQUARE, XOR, "perceptron")
    assert line.converged is False
    assert "did not converge, and never will" in line.notes[0]
    assert fit(SQUARE, XOR, "perceptron", quadric=True).predict(SQUARE) == XOR
    assert fit(SQUARE, XOR, quadric=True).predict(SQUARE) == XOR


def test_a_far_positive_fools_least_squares_but_not_the_perceptron(cases):
    w0, w1 = fit_file(cases / "far_positive.csv").weights
    assert round((F(1, 2) - w0) / w1, 2) == F("3.58")
    assert fit_file(cases / "far_positive.csv", method="perceptron").loss == 0


def test_logit_with_several_inputs_is_least_squares_on_the_logits():
    X, k, n = [[1, 0], [2, 1], [3, 0], [4, 3]], [1, 2, 5, 4], [4, 5, 7, 9]
    logits = [math.log(a / (b - a)) for a, b in zip(k, n)]
    oracle = np.linalg.lstsq([[1, *x] for x in X], logits)[0]
    assert fit(X, k, "logit", trials=n).weights == pytest.approx(oracle)


def test_symmetric_groups_give_an_intercept_of_exactly_zero():
    assert fit([-1, 0, 1], [1, 2, 3], "logit", trials=[4, 4, 4]).weights[0] == 0


def test_probabilities_never_overflow(cases):
    for method in ("logit", "logistic"):
        assert fit_file(cases / "dosage.toml", method=method).predict([-1e200, 1e200]) == [0, 1]


@pytest.mark.parametrize("seed", range(8))
def test_maximum_likelihood_agrees_with_scipys_root_of_the_gradient(seed):
    random = np.random.default_rng(seed)
    X = random.normal(size=(60, 3)).round(2)
    y = (X @ [1, -1, 0.5] + random.logistic(size=60) > 0).astype(int)
    A = np.c_[np.ones(60), X]
    oracle = root(lambda w: A.T @ (y - expit(A @ w)), np.zeros(4), tol=1e-12).x
    assert fit(X, y, "logistic").weights == pytest.approx(oracle, rel=1e-9)


def test_maximum_likelihood_loses_no_digits_to_an_offset():
    y = [0, 0, 1, 0, 1, 1]
    near, far = fit(range(6), y, "logistic"), fit(range(1700000000, 1700000006), y, "logistic")
    assert far.weights[1] == pytest.approx(near.weights[1], rel=1e-12)


@pytest.mark.parametrize("seed", range(40))
def test_separation_is_found_just_where_a_linear_program_finds_it(seed):
    random = Random(seed)
    X = [[0, 0], [1, 0], [0, 1]] + [[random.randint(-2, 2) for _ in "ab"] for _ in range(4)]
    y = [0, 1] + [random.randint(0, 1) for _ in X[2:]]
    Z = np.array([[1, *x] for x in X]) * (2 * np.array(y)[:, None] - 1)
    some = linprog(-Z.sum(0), -Z, np.zeros(len(y)), bounds=(-1, 1)).fun < -1e-9
    complete = linprog([0] * 3, -Z, -np.ones(len(y)), bounds=(None, None)).success
    if some:
        with pytest.raises(PurelinError, match=r"\(complete" if complete else r"\(quasi-complete"):
            fit(X, y, "logistic")
    else:
        assert np.allclose(np.array([[1, *x] for x in X]).T @ fit(X, y, "logistic").residuals, 0)


def test_separated_classes_suit_the_perceptron_only(cases):
    with pytest.raises(PurelinError, match="separated.*no finite maximum"):
        fit_file(cases / "separated.csv", method="logistic")
    assert fit_file(cases / "separated.csv", method="perceptron").converged


def test_an_all_or_none_group_suits_maximum_likelihood_only(cases):
    columns = {"target": "cured", "trials": "total"}
    with pytest.raises(PurelinError, match="dose = 30.*infinite.*method='logistic'"):
        fit_file(cases / "all_cured.csv", method="logit", **columns)
    assert sum(fit_file(cases / "all_cured.csv", method="logistic", **columns).residuals) == (
        pytest.approx(0, abs=1e-12)
    )
