"""SVG elements, in pixels. Users' text enters a picture only through `escaped`."""

from collections.abc import Iterable, Sequence
from html import escape
from unicodedata import east_asian_width

from purelin.render.document import printable
from purelin.render.plots.marks import INK, PAPER, Pen

Pixel = tuple[float, float]
FONT_SIZE = 13
_CORNERS = {
    "triangle": [(0, -1.35), (1.25, 0.85), (-1.25, 0.85)],
    "square": [(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)],
    "diamond": [(0, -1.4), (1.4, 0), (0, 1.4), (-1.4, 0)],
}


def escaped(words: str) -> str:
    return escape(printable(words))


def element(name: str, content: str = "", **attributes: object) -> str:
    """Attributes that are None or empty are left out."""
    listed = "".join(
        f' {key.replace("_", "-")}="{round(value, 2) + 0 if isinstance(value, float) else value}"'
        for key, value in attributes.items()
        if value not in (None, "")
    )
    return f"<{name}{listed}>{content}</{name}>" if content else f"<{name}{listed}/>"


def text(words: str, x: float, y: float, anchor: str = "", **attributes: object) -> str:
    attributes = {"fill": INK, **attributes}
    return element("text", escaped(words), x=x, y=y, text_anchor=anchor, **attributes)


def line(strokes: Iterable[Sequence[Pixel]], pen: Pen) -> str:
    style = {"stroke": pen.colour, "stroke_width": pen.width, "stroke_dasharray": pen.dashes}
    return element("path", "", d=_path(strokes), fill="none", **style)


def area(loops: Iterable[Sequence[Pixel]], pen: Pen) -> str:
    shape = _path(loops, "Z")
    return element("path", d=shape, fill=pen.colour, fill_opacity=0.13, fill_rule="evenodd")


def dot(at: Pixel, pen: Pen, r: float, opacity: float | None = None) -> str:
    x, y = at
    if pen.shape == "cross":
        return line([[(x - r, y - r), (x + r, y + r)], [(x - r, y + r), (x + r, y - r)]], pen)
    if pen.shape == "ring":
        return element("circle", cx=x, cy=y, r=r + 4, fill="none", stroke=pen.colour)
    # A lone mark has a rim of paper, which sets it off from the lines and marks beneath.
    style = {"fill": pen.colour, "fill_opacity": opacity, "stroke": None if opacity else PAPER}
    if pen.shape == "circle":
        return element("circle", "", cx=x, cy=y, r=r, **style)
    corners = [(x + r * dx, y + r * dy) for dx, dy in _CORNERS[pen.shape]]
    return element("path", "", d=_path([corners], "Z"), **style)


def width_of(words: str, size: float = FONT_SIZE) -> float:
    """A generous guess, since the viewer chooses the font."""
    return size * sum(map(_ems, words))


def shortened(words: str, room: float, size: float = FONT_SIZE) -> str:
    """
    >>> shortened("a column with a long name", 80)
    'a column…'
    """
    if width_of(words, size) <= room:
        return words
    words = words[: int(room)]
    while words and width_of(words + "…", size) > room:
        words = words[:-1]
    return words.rstrip() + "…"


def wrapped(words: str, room: float, size: float) -> list[str]:
    lines: list[str] = []
    for word in words.split():
        if lines and width_of(f"{lines[-1]} {word}", size) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(shortened(word, room, size))
    return lines


def _ems(character: str) -> float:
    if character in "MWmw@%…" or east_asian_width(character) in "WF":
        return 1.0
    if character in " .,:;'|!()·fijlrt":
        return 0.36
    return 0.74 if character.isupper() or character in "+−=<>&≥" else 0.63


def _path(strokes: Iterable[Sequence[Pixel]], close: str = "") -> str:
    return "".join(
        "M" + " ".join(f"{x:.1f},{y:.1f}" for x, y in stroke) + close for stroke in strokes
    )
