"""What each written value is called on the page."""

from purelin.problem.definition import Problem
from purelin.sheet import Vector
from purelin.sheet.display import show_exact
from purelin.sheet.recording import Cell
from purelin.sheet.traced import Traced

_SYMBOLS = {
    "dw": "Δw",
    "xx": "x²",
    "absolute": "|residual|",
    "Lp": "Lp",
    "score": "z",
    "sum_x": "Σx",
    "sum_y": "Σy",
    "sum_xy": "Σxy",
    "sum_xx": "Σx²",
    "Xt": "Xᵀ",
    "XtX": "XᵀX",
    "Xty": "Xᵀy",
    "penalised": "XᵀX + λI",
    "product": "AB",
    "transpose": "Aᵀ",
}


def kind_symbol(kind: str) -> str:
    return _SYMBOLS.get(kind, kind)


def symbol(number: Traced) -> str:
    """Its name inside a formula."""
    if not isinstance(number, Cell):
        return number.name
    name = kind_symbol(number.kind)
    if len(number.index) == 2 and " " in name:
        name = f"({name})"
    return name + number.name.removeprefix(number.kind)


def label(cell: Cell, problem: Problem) -> str:
    """Its name at the start of a line."""
    if (query := cell.at("query")) and cell.kind != "odds":
        return query_label(problem, problem.queries[query - 1], score=cell.kind == "score")
    if cell.kind == "Lp" and problem.method.p:
        return f"L{problem.method.p}"
    return symbol(cell)


def query_label(problem: Problem, inputs: Vector, score: bool = False) -> str:
    shares = problem.method.target in ("counts", "groups")
    name = ("logit" if shares else "net") if score else ("p" if shares else "prediction")
    return f"{name}({', '.join(show_exact(x, 10) for x in inputs)})"
