"""Finding room on a line for its tag."""

from collections.abc import Iterable
from fractions import Fraction

from purelin.render.plots.axis import Axis
from purelin.render.plots.elements import width_of
from purelin.render.plots.marks import HEIGHT, WIDTH, Point, Tag


class Tags:
    """Keeps tags inside the frame, and off each other and the points to avoid."""

    def __init__(self, x: Axis, y: Axis, avoid: Iterable[Point]) -> None:
        self.x, self.y = x, y
        self._taken = [(*self._pixel(point), 8.0) for point in avoid]

    def on(self, line: Iterable[Point], text: str) -> list[Tag]:
        """A tag at the first clear point of the line, if there is one."""
        half = width_of(text) / 2 + 4
        for point in line:
            across, up = self._pixel(point)
            framed = half < across < WIDTH - half and 12 < up < HEIGHT - 12
            if framed and all(
                abs(across - a) > half + wide or abs(up - b) > 16 for a, b, wide in self._taken
            ):
                self._taken.append((across, up, half))
                return [Tag(point, text)]
        return []

    def _pixel(self, point: Point) -> tuple[Fraction, Fraction]:
        return self.x.share(point[0]) * WIDTH, self.y.share(point[1]) * HEIGHT
