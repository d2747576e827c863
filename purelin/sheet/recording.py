"""Sheets that treat each written value on its own: rounding it, or keeping it with its working."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from purelin.sheet import Item, Number, Sheet, Vector
from purelin.sheet.number import round_by_hand
from purelin.sheet.traced import Traced, plain

if TYPE_CHECKING:
    from purelin.matrix import Matrix

# Where a value stands, such as (("epoch", 1), ("row", 2)). Counted from 1.
Place = tuple[tuple[str, int], ...]

# Copied from the problem, not worked out, so never rounded.
GIVEN_KINDS = frozenset({"N", "X", "Xt", "successes", "trials"})


class Cell(Traced):
    """A written value. `work` is what the arithmetic gave, `value` what the run went on with."""

    __slots__ = ("index", "kind", "place", "work")

    def __init__(self, kind: str, index: tuple[int, ...], place: Place, work: Number) -> None:
        suffix = f"[{index[0]},{index[1]}]" if len(index) == 2 else "".join(map(str, index))
        super().__init__(plain(work), name=kind + suffix)
        self.kind, self.index, self.place, self.work = kind, index, place, work

    def at(self, loop: str) -> int | None:
        """Which epoch, row or query this is in."""
        for name, n in self.place:
            if name == loop:
                return n
        return None

    @property
    def given(self) -> bool:
        return self.kind in GIVEN_KINDS or self.place == (("start", 1),)


class RowOperation(NamedTuple):
    rows: tuple[Vector, ...]
    what: str
    factor: Number


class ByHand(Sheet):
    """Rounds values as they are written. `decimals` is by name or kind; "" means all others."""

    def __init__(self, decimals: Mapping[str, int], first_weight: int) -> None:
        self.decimals = decimals
        self.first_weight = first_weight  # without a bias the weights start at w1
        self.place: Place = ()

    def enter(self, cell: Cell) -> Number:
        """The number that the algorithm goes on with."""
        for key in (cell.name, cell.kind, ""):
            if key in self.decimals and not cell.given:
                rounded = round_by_hand(cell.value, self.decimals[key])
                return float(rounded) if type(cell.value) is float else rounded
        return cell.value  # type: ignore[no-any-return]

    def each(self, loop: str, items: Iterable[Item]) -> Iterator[Item]:
        outside = self.place
        try:
            for n, item in enumerate(items, 1):
                self.place = (*outside, (loop, n))
                yield item
        finally:
            self.place = outside

    def write(self, name: str, value: Number, i: int | None = None) -> Number:
        index = () if i is None else (i + self.first_weight,)
        return self.enter(Cell(name, index, self.place, value))

    def write_all(self, name: str, values: Vector) -> Vector:
        return [self.write(name, value, i) for i, value in enumerate(values)]

    def write_column(self, name: str, values: Vector) -> Vector:
        return [self.write(name, value) for value in self.each("row", values)]

    def write_matrix(self, name: str, matrix: Matrix) -> Matrix:
        return matrix.of_rows(
            [self.enter(Cell(name, (i, j), self.place, value)) for j, value in enumerate(row, 1)]
            for i, row in enumerate(matrix, 1)
        )


class Recording(ByHand):
    """Keeps every cell and row operation. It gives back the cell, so later working names it."""

    def __init__(self, decimals: Mapping[str, int], first_weight: int) -> None:
        super().__init__(decimals, first_weight)
        self.log: list[Cell | RowOperation] = []
        self.cells: list[Cell] = []

    def enter(self, cell: Cell) -> Number:
        cell.value = super().enter(cell)
        self.log.append(cell)
        self.cells.append(cell)
        return cell

    def row_operation(self, rows: Sequence[Vector], what: str, factor: Number = 1) -> None:
        self.log.append(RowOperation(tuple(rows), what, factor))
