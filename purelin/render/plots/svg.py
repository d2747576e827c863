"""Drawing one panel: its title, axes, marks, legend and notes."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import repeat

from purelin.errors import counted
from purelin.render.plots import elements
from purelin.render.plots.clipping import Place, clamped, clipped, inside
from purelin.render.plots.elements import Pixel, element, shortened, text, width_of, wrapped
from purelin.render.plots.marks import (
    FAINT,
    GREY,
    HEIGHT,
    PAPER,
    WIDTH,
    Area,
    Dots,
    Line,
    Mark,
    Panel,
    Pen,
    Point,
    Tag,
)

LEFT, TOP = 84, 40
PANEL_WIDTH = LEFT + WIDTH + 26
_BOTTOM = TOP + HEIGHT
_EDGE = 18  # beside the legend and the notes
_ROOM = PANEL_WIDTH - 2 * _EDGE
_RADIUS, _SMALL_FONT, _LINE_HEIGHT = 4.5, 12, 18


def draw(panel: Panel) -> tuple[str, int]:
    """The panel's elements, and how high they come to."""
    title = shortened(panel.title, WIDTH + 30, 16)  # bold is wider
    parts = [text(title, LEFT + WIDTH / 2, 26, "middle", font_size=14, font_weight="bold")]
    parts += _axes(panel)
    parts += (part for mark in panel.marks for part in _mark(mark, panel))
    y = _BOTTOM + 48
    for row in _legend(panel):
        y += _LINE_HEIGHT
        for x, mark, label in row:
            parts += [_swatch(mark, x, y - 4.5), text(label, x + 30, y, font_size=_SMALL_FONT)]
    for note in [*panel.notes, *_unseen(panel)]:
        for words in wrapped(note, _ROOM, _SMALL_FONT):
            y += _LINE_HEIGHT
            parts.append(text(words, _EDGE, y, font_size=_SMALL_FONT, fill=GREY))
    return "\n".join(parts), y + 14


def _place(point: Point, panel: Panel) -> Place:
    return panel.x.share(point[0]), panel.y.share(point[1])


def _pixel(place: Place) -> Pixel:
    return LEFT + float(place[0]) * WIDTH, _BOTTOM - float(place[1]) * HEIGHT


def _axes(panel: Panel) -> Iterator[str]:
    (x_ticks, x_added), (y_ticks, y_added) = panel.x.ticks(), panel.y.ticks()
    grid: list[list[Pixel]] = []
    for value, label in x_ticks.items():
        x, _ = _pixel((panel.x.share(value), Fraction(0)))
        grid.append([(x, TOP), (x, _BOTTOM)])
        yield text(label, x, _BOTTOM + 18, "middle", font_size=_SMALL_FONT)
    for value, label in y_ticks.items():
        _, y = _pixel((Fraction(0), panel.y.share(value)))
        grid.append([(LEFT, y), (LEFT + WIDTH, y)])
        yield text(label, LEFT - 6, y + 4, "end", font_size=_SMALL_FONT)
    yield elements.line(grid, Pen("#e8e8e8", width=1))
    yield element("rect", x=LEFT, y=TOP, width=WIDTH, height=HEIGHT, fill="none", stroke=FAINT)
    x_name = shortened(panel.x.name, WIDTH - width_of(x_added)) + x_added
    y_name = shortened(panel.y.name, HEIGHT + 60 - width_of(y_added)) + y_added
    yield text(x_name, LEFT + WIDTH / 2, _BOTTOM + 39, "middle")
    yield text(y_name, -(TOP + HEIGHT / 2), 20, "middle", transform="rotate(-90)")


def _mark(mark: Mark, panel: Panel) -> Iterator[str]:
    if isinstance(mark, Line):
        strokes = ([_place(point, panel) for point in stroke] for stroke in mark.strokes)
        if pieces := [list(map(_pixel, piece)) for s in strokes for piece in clipped(s)]:
            yield elements.line(pieces, mark.pen)
    elif isinstance(mark, Area):
        loops = [[_pixel(clamped(_place(point, panel))) for point in loop] for loop in mark.loops]
        yield elements.area(loops, mark.pen)
    elif isinstance(mark, Dots):
        sizes, shades = mark.sizes or repeat(_RADIUS), mark.shades or repeat(0.0)
        for point, size, shade in zip(mark.points, sizes, shades):
            if inside(place := _place(point, panel)):
                yield elements.dot(_pixel(place), mark.pen, size, shade or None)
    else:
        (x, y), wide = _pixel(_place(mark.point, panel)), width_of(mark.text, 11) + 4
        yield element("rect", x=x - wide / 2, y=y - 6, width=wide, height=12, fill=PAPER)
        yield text(mark.text, x, y + 4, "middle", font_size=11, fill=GREY)


def _legend(panel: Panel) -> list[list[tuple[float, Line | Dots | Area, str]]]:
    """Rows of (x, mark, label). It stands under the frame, where it can hide no data."""
    rows: list[list[tuple[float, Line | Dots | Area, str]]] = []
    x = float(PANEL_WIDTH)
    for mark in panel.marks:
        if isinstance(mark, Tag) or not mark.label:
            continue
        label = shortened(mark.label, _ROOM - 30, _SMALL_FONT)
        wide = 30 + width_of(label, _SMALL_FONT)
        if x + wide > _EDGE + _ROOM:
            rows.append([])
            x = _EDGE
        rows[-1].append((x, mark, label))
        x += wide + 10
    return rows


def _swatch(mark: Line | Dots | Area, x: float, y: float) -> str:
    if isinstance(mark, Line):
        return elements.line([[(x, y), (x + 24, y)]], mark.pen)
    if isinstance(mark, Dots):
        return elements.dot((x + 16, y), mark.pen, 4)
    return elements.area([[(x, y - 6), (x + 24, y - 6), (x + 24, y + 6), (x, y + 6)]], mark.pen)


def _unseen(panel: Panel) -> list[str]:
    """Only named dots count: the others decorate a line, which is seen to leave."""
    dots = (mark for mark in panel.marks if isinstance(mark, Dots) and mark.label)
    places = {_place(point, panel) for mark in dots for point in mark.points}
    outside = sum(not inside(place) for place in places)
    return [f"Outside the frame: {counted(outside, 'point')}."] if outside else []
