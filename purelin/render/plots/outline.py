"""The outline of the region where a function on a grid is above zero (marching squares)."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product

from purelin.perceptron import fires

Node = tuple[int, int]
Edge = tuple[Node, Node]  # from a node in the region to a neighbour outside it


def outline(
    values: Sequence[Sequence[int]], at_zero: bool
) -> list[list[tuple[Fraction, Fraction]]]:
    """Closed loops, in steps of the grid. Where the region meets the rim, they pass outside it.

    >>> [loop] = outline([[-1, -1, -1], [-1, 3, -1], [-1, -1, -1]], at_zero=False)
    >>> print(*sorted({f"({float(i)}, {float(j)})" for i, j in loop}))
    (0.25, 1.0) (1.0, 0.25) (1.0, 1.75) (1.75, 1.0)
    """
    n = len(values)
    height = {(i, j): values[i][j] for i, j in product(range(n), repeat=2)}
    region = {node for node, value in height.items() if fires(value, at_zero)}

    # Going round a cell, the outline runs from each way out of the region to the next way in.
    following: dict[Edge, Edge] = {}
    for i, j in product(range(-1, n), repeat=2):
        corners = [(i, j), (i + 1, j), (i + 1, j + 1), (i, j + 1)]
        sides = zip(corners, corners[1:] + corners[:1])
        crossed = [(a, b) for a, b in sides if (a in region) != (b in region)]
        for (a, b), (c, d) in zip(crossed, crossed[1:] + crossed[:1]):
            if a in region:
                following[a, b] = (d, c)

    def crossing(edge: Edge) -> tuple[Fraction, Fraction]:
        a, b = edge
        t = Fraction(height[a], height[a] - height[b]) if b in height else Fraction(1)
        return a[0] + t * (b[0] - a[0]), a[1] + t * (b[1] - a[1])

    loops = []
    while following:
        edges = [next(iter(following))]
        while edges[-1] in following:
            edges.append(following.pop(edges[-1]))
        loops.append(list(map(crossing, edges)))
    return loops
