"""How a number is worked out and written down.

An algorithm writes each named value on a sheet, and goes on with what the sheet gives back.
The plain sheet here gives back the same value, so when you read an algorithm,

    net = sheet.write("net", dot(w, x))     means     net = dot(w, x)

Other sheets round the value, record its arithmetic, or give back what a student wrote.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, TypeVar

from purelin.sheet.number import Number, Vector

if TYPE_CHECKING:
    from purelin.matrix import Matrix

__all__ = ["PLAIN", "Number", "Sheet", "Vector"]

Item = TypeVar("Item")


class Sheet:
    """The plain sheet: it keeps nothing and changes nothing."""

    def each(self, loop: str, items: Iterable[Item]) -> Iterable[Item]:
        """Go through the epochs or the rows, so that the sheet knows where it is."""
        return items

    def write(self, name: str, value: Number, i: int | None = None) -> Number:
        """One value; with i, the value that belongs to weight i."""
        return value

    def write_all(self, name: str, values: Vector) -> Vector:
        """One value per weight."""
        return values

    def write_column(self, name: str, values: Vector) -> Vector:
        """One value per row of the data."""
        return values

    def write_matrix(self, name: str, matrix: Matrix) -> Matrix:
        return matrix

    def row_operation(self, rows: Sequence[Vector], what: str, factor: Number = 1) -> None:
        """The rows after a step of Gauss-Jordan. The factor belongs at the {} in `what`."""


PLAIN = Sheet()
