"""Weka's ARFF format: declared attributes, then rows."""

import re
from collections.abc import Sequence

from purelin.errors import PurelinError
from purelin.problem.splitting import Row
from purelin.problem.table import Table, assemble

_QUOTED = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)", re.IGNORECASE)
_TOKEN = re.compile(rf"{_QUOTED}|[,%]|[^,%'\"\s][^,%\t]*")


def read_arff(lines: Sequence[str]) -> Table:
    names: list[str] = []
    declared = {}
    rows, in_data = [], False
    for number, line in enumerate(map(str.strip, lines), 1):
        if not line or line[0] == "%":
            continue
        if in_data and line[0] == "{":
            raise PurelinError(f"line {number}: sparse ARFF rows are not read; save it as dense")
        if in_data:
            rows.append(Row(number, _values(line)))
        elif attribute := _ATTRIBUTE.match(line):
            if attribute[2].startswith("{"):
                declared[len(names)] = _values(attribute[2][1:].rpartition("}")[0])
            names.append(_unquoted(attribute[1]))
        elif line.lower().startswith("@data"):
            in_data = True
        elif not line.lower().startswith("@relation"):
            raise PurelinError(f"line {number}: expected @attribute or @data")
    if not rows:
        raise PurelinError("there is no data: the ARFF file has no rows below @data")
    return assemble(names, rows, [], ",", declared)


def _values(line: str) -> list[str]:
    values, expecting = [], True
    for token in _TOKEN.findall(line):
        if token == "%":
            break
        if token != ",":
            values.append(_unquoted(token.strip()))
        elif expecting:
            values.append("")
        expecting = token == ","
    return values


def _unquoted(token: str) -> str:
    return re.sub(r"\\(.)", r"\1", token[1:-1]) if token[0] in "'\"" else token
