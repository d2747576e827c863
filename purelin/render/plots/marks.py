"""What a panel is made of, in the data's units."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from purelin.render.plots.axis import Axis

Point = tuple[Any, Any]
WIDTH, HEIGHT = 400, 280  # of the framed part of a panel, in pixels
PAPER, INK, GREY, FAINT = "#ffffff", "#222222", "#666666", "#a8a8a8"


class Pen(NamedTuple):
    colour: str
    dashes: str = ""
    shape: str = "circle"  # or "triangle", "square", "diamond", "ring" or "cross"
    width: float = 2


# Okabe and Ito's colours, which colour-blind readers can tell apart. Dashes and shapes say it
# again, for a page printed in grey.
PENS = (
    Pen("#0072b2"),
    Pen("#d55e00", "8 4", "triangle"),
    Pen("#009e73", "2 4", "square"),
    Pen("#cc79a7", "10 4 2 4", "diamond"),
    Pen("#e69f00", "14 5", "circle"),
)
GUIDE = Pen(GREY, "4 4", width=1)


class Line(NamedTuple):
    strokes: Sequence[Sequence[Point]]
    pen: Pen
    label: str = ""


class Dots(NamedTuple):
    points: Sequence[Point]
    pen: Pen
    label: str = ""
    sizes: Sequence[float] = ()  # radii in pixels, where they differ from the usual
    shades: Sequence[float] = ()  # opacities, likewise


class Area(NamedTuple):
    """Whatever lies inside an odd number of the loops."""

    loops: Sequence[Sequence[Point]]
    pen: Pen
    label: str = ""


class Tag(NamedTuple):
    """A short text at a point."""

    point: Point
    text: str


Mark = Line | Dots | Area | Tag


class Panel(NamedTuple):
    x: Axis
    y: Axis
    marks: Sequence[Mark]  # later ones lie on top
    notes: Sequence[str] = ()
    title: str = ""
