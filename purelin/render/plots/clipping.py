"""Cutting lines off at the frame, which here is the square from (0, 0) to (1, 1).

A diverging run reaches 1e300, and viewers draw such coordinates wrongly or not at all.
"""

from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise

Place = tuple[Fraction, Fraction]


def inside(place: Place) -> bool:
    return 0 <= place[0] <= 1 and 0 <= place[1] <= 1


def clipped(stroke: Sequence[Place]) -> list[list[Place]]:
    """The pieces of a stroke that are inside the frame."""
    pieces: list[list[Place]] = []
    for a, b in pairwise(stroke):
        if part := (a, b) if inside(a) and inside(b) else _part_inside(a, b):
            if not pieces or pieces[-1][-1] != part[0]:
                pieces.append([part[0]])
            pieces[-1].append(part[1])
    return pieces


def clamped(place: Place) -> Place:
    """The nearest place inside the frame."""
    x, y = (min(max(share, Fraction(0)), Fraction(1)) for share in place)
    return x, y


def _part_inside(a: Place, b: Place) -> tuple[Place, Place] | None:
    """Liang and Barsky's way: each pair of sides narrows the range of t in a + t·(b − a)."""
    enters, leaves = Fraction(0), Fraction(1)
    for start, end in zip(a, b):
        if max(start, end) < 0 or min(start, end) > 1:
            return None
        if start != end:
            first, second = sorted((side - start) / (end - start) for side in (0, 1))
            enters, leaves = max(enters, first), min(leaves, second)
    if enters >= leaves:
        return None
    head, tail = ((a[0] + t * (b[0] - a[0]), a[1] + t * (b[1] - a[1])) for t in (enters, leaves))
    return head, tail
