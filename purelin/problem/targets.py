"""Making the target what a method needs: any number, a class, or counts."""

from purelin.errors import PurelinError
from purelin.logit import group
from purelin.problem.data import Data
from purelin.sheet.column import Column
from purelin.sheet.display import show


def prepare(data: Data, target: str, notes: list[str]) -> Data:
    """`target` is the field of that name in the table of methods."""
    if data.trials is not None:
        if target not in ("counts", "groups"):
            raise PurelinError("--trials is for counts: use it with --method logit or logistic")
        _check_counts(data, data.trials)
    elif target != "number":
        data = _binary(data, target, notes)
    if target == "groups":
        data = data if data.trials else _grouped(data)
        _check_log_odds(data)
    if target == "counts" and not data.trials:
        return data._replace(trials=Column([1] * len(data.y)))
    return data


def _binary(data: Data, target: str, notes: list[str]) -> Data:
    values = set(data.y.floats)
    if values == {-1, 1}:
        notes.append(f"Coded −1 = 0, 1 = 1 in {data.target}.")
        return data._replace(y=Column([int(y > 0) for y in data.y.floats]))
    for row, y in enumerate(data.y):
        if y not in (0, 1):
            counts = "" if target == "class" else "; if it counts successes, give --trials too"
            raise PurelinError(
                f"{data.where(row)}, column {data.target}: {show(y)} is not 0 or 1. "
                f"The target must be binary (0/1, or two words such as Y/N){counts}"
            )
    return data


def _check_counts(data: Data, trials: Column) -> None:
    for row, (k, n) in enumerate(zip(data.y, trials)):
        if k.denominator != 1 or n.denominator != 1 or k < 0 or n < 1:
            wrong = "both must be whole numbers, with at least one trial"
        elif k > n:
            wrong = "there cannot be more successes than trials"
        else:
            continue
        raise PurelinError(
            f"{data.where(row)}: {data.target} is {show(k)} and {data.trials_name} is {show(n)}, "
            f"but {wrong}"
        )


def _grouped(data: Data) -> Data:
    inputs, successes, trials = zip(*group(zip(*data.inputs), data.y))
    if 2 * trials.count(1) > len(trials):
        raise PurelinError(
            "the rows do not form groups: logit needs several rows with the same inputs to "
            "measure each share. Use --method logistic, which needs no groups"
        )
    columns = tuple(map(Column.of, zip(*inputs)))
    return data._replace(inputs=columns, y=Column(successes), trials=Column(trials), lines=())


def _check_log_odds(data: Data) -> None:
    for row, (k, n) in enumerate(zip(data.y, data.trials or ())):
        if k in (0, n):
            at = ", ".join(f"{name} = {show(x[row])}" for name, x in zip(data.names, data.inputs))
            raise PurelinError(
                f"the group at {at} has {show(k)} of {show(n)}, so its log odds are infinite and "
                "no line can pass near them. Use --method logistic, which can fit such groups"
            )
