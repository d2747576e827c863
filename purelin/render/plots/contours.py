"""The contours of the loss and of a penalty, in the plane of two weights."""

from collections.abc import Sequence
from fractions import Fraction

from purelin.norms import norm
from purelin.render.plots.axis import Axis, written
from purelin.render.plots.bowl import CIRCLE, Bowl
from purelin.render.plots.marks import FAINT, Line, Mark, Pen, Point
from purelin.render.plots.model import Model
from purelin.render.plots.tags import Tags
from purelin.sheet.number import as_fraction, to_digits

_RINGS = 7


def contours(bowl: Bowl, x: Axis, y: Axis, avoid: Sequence[Point]) -> list[Mark]:
    """Evenly spaced rings out to the frame's corners, each tagged with its round loss."""
    highest = max(bowl.rise([a, b]) for a in (x.low, x.high) for b in (y.low, y.high))
    rises = (highest * Fraction(2 * k + 1, 2 * _RINGS + 1) ** 2 for k in range(_RINGS))
    levels = [_round_level(bowl.least, rise) for rise in rises]
    rings = [bowl.contour(level - bowl.least) for level in levels]
    marks: list[Mark] = [Line(rings, Pen(FAINT, width=1), "equal loss")]
    tags = Tags(x, y, avoid)
    for level, ring in zip(levels, rings):
        marks += tags.on(ring, written(level, 1e-3 < level < 1e6))
    return marks


def penalty_marks(model: Model, bowl: Bowl, x: Axis) -> list[Mark]:
    """The weights as large as the fit's, and the contour of the loss that just touches them."""
    p, w = Fraction(model.method.p), model.weights
    outline: list[list[Point]]
    if model.problem.options.free_bias:
        outline = [[(x.low, w1), (x.high, w1)] for w1 in (w[1], -w[1])]
    else:
        size = norm(w, p)
        outline = [[(u * (scale := size / norm([u, v], p)), v * scale) for u, v in CIRCLE]]
    touching = [bowl.contour(bowl.rise(w))]
    return [
        Line(outline, model.pen._replace(dashes=""), f"equal L{p}(w)"),
        Line(touching, Pen(model.pen.colour, "4 3", width=1.2), "the fit's loss"),
    ]


def penalty_reach(model: Model) -> list[Point]:
    """Opposite corners of a box around the penalty's outline."""
    w0, w1 = model.weights
    if model.problem.options.free_bias:
        return [(w0, w1), (w0, -w1)]
    size = as_fraction(norm(model.weights, Fraction(model.method.p)))
    return [(size, size), (-size, -size)]


def _round_level(least: Fraction, rise: Fraction) -> Fraction:
    """The shortest decimal whose rise above the least loss is about this."""
    digits = 1
    while abs((level := Fraction(to_digits(least + rise, digits))) - least - rise) > rise / 15:
        digits += 1
    return level
