"""A number that remembers the arithmetic that made it."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any


def plain(number: Any) -> Any:
    """The bare value of any number."""
    return number.value if isinstance(number, Traced) else number


def _operator(symbol: str, apply: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Traced]:
    return lambda a, b: Traced(apply(plain(a), plain(b)), symbol, (a, b))


def _reflected(symbol: str, apply: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Traced]:
    return lambda b, a: Traced(apply(a, b.value), symbol, (a, b))


def _comparison(apply: Callable[[Any, Any], bool]) -> Callable[[Any, Any], bool]:
    return lambda a, b: apply(plain(a), plain(b))


class Traced:
    """`value` is `op` applied to `args`. A number that was given or written has only a name."""

    __slots__ = ("args", "name", "op", "value")

    def __init__(self, value: Any, op: str = "", args: tuple[Any, ...] = (), name: str = ""):
        self.value, self.op, self.args, self.name = value, op, args, name

    __add__, __radd__ = _operator("+", operator.add), _reflected("+", operator.add)
    __sub__, __rsub__ = _operator("-", operator.sub), _reflected("-", operator.sub)
    __mul__, __rmul__ = _operator("*", operator.mul), _reflected("*", operator.mul)
    __truediv__, __rtruediv__ = _operator("/", operator.truediv), _reflected("/", operator.truediv)
    __pow__ = _operator("^", operator.pow)
    __lt__, __le__ = _comparison(operator.lt), _comparison(operator.le)
    __gt__, __ge__ = _comparison(operator.gt), _comparison(operator.ge)

    def __eq__(self, other: object) -> bool:
        return bool(self.value == plain(other))

    def __neg__(self) -> Traced:
        return Traced(-self.value, "neg", (self,))

    def __abs__(self) -> Traced:
        return Traced(abs(self.value), "abs", (self,))

    def __float__(self) -> float:
        return float(self.value)
