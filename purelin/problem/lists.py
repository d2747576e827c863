"""The numbers that a fit uses, taken from Python lists, arrays or data frames."""

from collections.abc import Mapping, Sequence
from itertools import compress
from typing import Any

from purelin.errors import PurelinError, counted, quoted, unknown
from purelin.problem import cells
from purelin.problem.data import Data, coded, coding_notes
from purelin.problem.options import Options
from purelin.sheet.column import Column
from purelin.sheet.entries import as_column, as_list, is_list, rectangle


def from_lists(X: Any, y: Any, trials: Any, options: Options) -> Data:
    """X is a list of rows, or a flat list for one input. The options may name the columns."""
    names = options.features or _labels(X, "columns")
    if (own := getattr(y, "name", None)) in _labels(X, "columns") and own in names:
        raise PurelinError(f"the target {quoted(own)} is also a column of X; leave it out of X")
    rows = as_list(by_name(X, names) if _labels(X, "columns") else X, "X")
    columns = list(zip(*rectangle(rows, "X"))) if not rows or is_list(rows[0]) else [tuple(rows)]
    names = names or tuple(f"x{j + 1}" if len(columns) > 1 else "x" for j in range(len(columns)))
    if len(names) != len(columns):
        raise PurelinError(f"{len(names)} features are named, but X has {len(columns)} columns")
    target = options.target[0] if options.target else "y"
    outputs = [(target, y)] if trials is None else [(target, y), ("trials", trials)]
    named = [*zip(names, columns), *((name, _flat(v, name, len(rows))) for name, v in outputs)]

    notes = []
    if options.drop_missing:
        complete = [not any(map(_is_missing, row)) for row in zip(*(values for _, values in named))]
        if not any(complete):
            raise PurelinError("every row has a missing value")
        named = [(name, tuple(compress(values, complete))) for name, values in named]
        if dropped := complete.count(False):
            notes.append(f"Left out {counted(dropped, 'row')} with a missing value.")

    codings: dict[str, dict[str, int]] = {}

    def column(name: str, values: Sequence[Any]) -> Column:
        words = isinstance(values[0], str) and not any(map(_is_missing, values))
        if words and (code := cells.coding(list(map(str, values)))):
            codings[name] = code
            return coded(list(map(str, values)), code)
        return as_column(values, f"column {name}")

    read = [column(name, values) for name, values in named]
    inputs, counts = tuple(read[: len(names)]), None if trials is None else read[-1]
    notes += coding_notes(codings)
    return Data(
        names, inputs, target, read[len(names)], counts, codings=codings, notes=tuple(notes)
    )


def by_name(given: Any, names: Sequence[str]) -> Any:
    """Inputs that carry names (a data frame, one of its rows, or a dict), put in this order."""
    columns, index = _labels(given, "columns"), _labels(given, "index")
    labels = columns or (tuple(map(str, given)) if isinstance(given, Mapping) else index)
    if not (columns or isinstance(given, Mapping) or set(labels) & set(names)):
        return given  # a series of values, numbered and not named
    for name in names:
        if name not in labels:
            raise unknown("column", name, labels)
    picked = [labels.index(name) for name in names]
    if columns:
        return given.iloc[:, picked] if hasattr(given, "iloc") else given[list(names)]
    values = list(given.values()) if isinstance(given, Mapping) else as_list(given, "x")
    return [values[j] for j in picked]


def _labels(given: Any, axis: str) -> tuple[str, ...]:
    return tuple(map(str, getattr(given, axis, ()))) if hasattr(given, "to_numpy") else ()


def _flat(values: Any, name: str, rows: int) -> tuple[Any, ...]:
    values = as_list(values, name)
    if values and is_list(values[0]):
        if len((table := rectangle(values, name))[0]) != 1:
            raise PurelinError(f"{name} must have one number per row; fit each output alone")
        values = [row[0] for row in table]
    if len(values) != rows:
        raise PurelinError(f"X has {counted(rows, 'row')}, but {name} has {len(values)}")
    return tuple(values)


def _is_missing(value: Any) -> bool:
    return value is None or cells.is_missing(str(value))
