from fractions import Fraction as F
from random import Random

import numpy as np
import pytest
import sympy

from purelin import Matrix, PurelinError


def random_rows(random, m, n):
    return [
        [F(random.randint(-9, 9), random.choice([1, 2, 3])) for _ in range(n)] for _ in range(m)
    ]


@pytest.mark.parametrize("seed", range(40))
def test_inverse_agrees_with_sympy_and_undoes_the_matrix(seed):
    random = Random(seed)
    n = random.randint(1, 5)
    rows = random_rows(random, n, n)
    if n > 1:
        rows[0][0] = 0  # forces a swap
    if sympy.Matrix(rows).det() == 0:
        with pytest.raises(PurelinError, match="no inverse"):
            Matrix(rows).inverse()
        return
    A = Matrix(rows)
    assert A @ A.inverse() == A.inverse() @ A == Matrix.identity(n)
    assert sympy.Matrix(list(A.inverse())) == sympy.Matrix(rows).inv()
    floats = Matrix(rows, exact=False).inverse()
    assert np.allclose(list(floats), np.linalg.inv(np.array(rows, float)))


@pytest.mark.parametrize("seed", range(10))
def test_product_and_transpose_agree_with_sympy(seed):
    random = Random(seed)
    m, k, n = (random.randint(1, 4) for _ in range(3))
    a, b = random_rows(random, m, k), random_rows(random, k, n)
    assert sympy.Matrix(list(Matrix(a) @ Matrix(b))) == sympy.Matrix(a) * sympy.Matrix(b)
    assert (Matrix(a) @ Matrix(b)).T == Matrix(b).T @ Matrix(a).T


def test_it_is_made_from_anything_iterable():
    expected = Matrix([[F(1, 10), 2], [3, 4]])
    assert Matrix(((0.1, 2), (3, "4"))) == expected
    assert Matrix(iter(row) for row in [[0.1, 2], [3, 4]]) == expected
    assert Matrix(np.array([[0.1, 2], [3, 4]])) == expected
    assert Matrix(np.array([[0.1, 2], [3, 4]], np.float32)) == expected
    assert expected @ [0.1, 0.2] == [F(41, 100), F(11, 10)]


def test_numpy_integers_do_not_wrap_around():
    A = Matrix(np.array([[2**62]]))
    assert (A @ A)[0, 0] == 2**124


def test_it_cannot_be_changed():
    rows = [[1, 2], [3, 4]]
    A = Matrix(rows)
    rows[0][0] = 9
    for matrix in (A, A.T, A @ A, A.inverse()):
        with pytest.raises(TypeError):
            matrix[0][0] = 9
    with pytest.raises(AttributeError):
        A.rows = ()
    assert Matrix([[1, 2], [3, 4]]) == A
    assert len({A, A.T.T}) == 1


def test_it_prints_like_a_matrix():
    assert str(Matrix([[1, F(-1, 3)], [10, 0.5]])) == "[  1  −1/3 ]\n[ 10   0.5 ]"


def test_floats_are_not_fooled_by_small_units_or_by_rounding():
    assert Matrix([[1e-30, 0], [0, 1e30]], exact=False).inverse()[0, 0] == pytest.approx(1e30)
    assert Matrix([[1e-20, 1], [1, 1]], exact=False).inverse()[0, 0] == pytest.approx(-1)
    with pytest.raises(PurelinError, match="no inverse"):
        Matrix([[0.1, 0.2, 0.3], [0.4, 0.5, 0.6], [0.7, 0.8, 0.9]], exact=False).inverse()


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: Matrix([]), "empty"),
        (lambda: Matrix([1, 2]), "must be a list"),
        (lambda: Matrix([[1, 2], [3]]), "row 2 of the matrix has 1 entries"),
        (lambda: Matrix([[1, float("nan")]]), "column 2 .*not a finite number"),
        (lambda: Matrix([[1, 2]]) @ Matrix([[1, 2]]), "cannot multiply 1×2 by 1×2"),
        (lambda: Matrix([[1, 2]]).inverse(), "only a square matrix"),
    ],
)
def test_bad_shapes_are_named(attempt, message):
    with pytest.raises(PurelinError, match=message):
        attempt()
