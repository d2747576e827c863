"""A finished picture: panels in rows, on their own paper."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from purelin.errors import PurelinError
from purelin.render.plots.elements import FONT_SIZE, element, escaped
from purelin.render.plots.marks import PAPER, Panel
from purelin.render.plots.svg import PANEL_WIDTH, draw

_PANELS_PER_ROW = 2  # more would be too small to read at the width of a page


class Picture:
    """A notebook shows it inline. `a + b` has the panels of both, two to a row."""

    def __init__(self, panels: Sequence[Panel]) -> None:
        self._panels = tuple(panels)

    def __add__(self, other: Picture) -> Picture:
        if not isinstance(other, Picture):
            return NotImplemented
        return Picture(self._panels + other._panels)

    @property
    def svg(self) -> str:
        """The text of the SVG file."""
        groups, height = [], 0
        for first in range(0, len(self._panels), _PANELS_PER_ROW):
            row = list(map(draw, self._panels[first : first + _PANELS_PER_ROW]))
            for i, (parts, _) in enumerate(row):
                shift = f"translate({i * PANEL_WIDTH} {height})"
                groups.append(element("g", f"\n{parts}\n", transform=shift))
            height += max(tall for _, tall in row)
        width = PANEL_WIDTH * min(len(self._panels), _PANELS_PER_ROW)
        # An image cannot know the colour of the page it is on, so it brings its own paper.
        paper = element("rect", width=width, height=height, rx=6, fill=PAPER)
        return element(
            "svg",
            "\n".join(["", element("title", escaped(self._title)), paper, *groups, ""]),
            xmlns="http://www.w3.org/2000/svg",
            width=width,
            height=height,
            viewBox=f"0 0 {width} {height}",
            role="img",
            font_family="Helvetica, Arial, sans-serif",
            font_size=FONT_SIZE,
            stroke_linejoin="round",
        )

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write an .svg file. It may replace an older picture, but nothing else."""
        file, svg = svg_path(path), self.svg
        try:
            old = file.read_bytes().strip() if file.is_file() else b""
            if old and not (old.startswith(b"<") and old.endswith(b"</svg>")):
                raise PurelinError(
                    f"{path} exists and is not a picture, so it is left as it is; "
                    "give the picture another name"
                )
            file.write_text(svg + "\n", encoding="utf-8", newline="\n")
        except OSError as error:
            raise PurelinError(
                f"cannot write the picture {path}: {error.strerror}. "
                "Name a file in a folder that exists and that you may write to"
            ) from None

    @property
    def _title(self) -> str:
        return "; ".join(panel.title for panel in self._panels)

    def __repr__(self) -> str:
        return f"<Picture: {self._title}>"

    def _repr_svg_(self) -> str:
        return self.svg


def svg_path(path: object) -> Path:
    name = os.fspath(path) if isinstance(path, os.PathLike) else str(path)
    if not name.lower().endswith(".svg") or "\0" in name:
        raise PurelinError(f"a picture is an SVG file: give a name such as fit.svg, not {name!r}")
    return Path(name)
