"""Unrounded arithmetic on lists, so that nothing here leans on purelin's matrix."""


def dot(u, v):
    return sum(a * b for a, b in zip(u, v))


def transposed(A):
    return [list(column) for column in zip(*A)]


def times(A, B):
    return [[dot(row, column) for column in zip(*B)] for row in A]


def gram(X):
    return times(transposed(X), X)


def cofactor(A, i, j):
    minor = [row[:j] + row[j + 1 :] for row in A[:i] + A[i + 1 :]]
    return (-1) ** (i + j) * determinant(minor)


def determinant(A):
    return sum(a * cofactor(A, 0, j) for j, a in enumerate(A[0])) if A else 1
