"""The blank worksheet of a problem: the recorded run, with its values left out."""

from collections.abc import Callable, Iterator
from itertools import groupby

from purelin.checking.limits import checkable
from purelin.checking.variants import Varied
from purelin.errors import counted
from purelin.problem.definition import Problem
from purelin.render.document import Block, Grid, Heading, Step, Table, Text, write
from purelin.render.names import kind_symbol, label
from purelin.render.tables import rows_table
from purelin.sheet.display import show_exact
from purelin.sheet.recording import Cell

BLANK = "___"
Fill = Callable[[Cell], str]


def worksheet(problem: Problem, format: str = "markdown", fill: Fill = lambda cell: BLANK) -> str:
    """`fill` gives what stands in the place of each value."""
    stated = problem.options.epochs
    problem = checkable(problem)
    run = Varied(problem, []).run()
    blocks = [*_task(problem, stated), *_working(run, fill)]
    if problem.method.steps and not problem.evaluates_only:
        weights = [
            cell for cell in run.latest.values() if isinstance(cell, Cell) and cell.kind == "w"
        ]
        blocks += [
            Heading("Final weights"),
            *(Step(f"{c.name} = {fill(c)}") for c in weights if not c.given),
        ]
    ends = [cell for cell in run.cells if cell.at("query") or cell.at("end") and _asked(cell, run)]
    for heading, cells in groupby(
        ends, key=lambda cell: "Prediction" if cell.at("query") else "How well it fits"
    ):
        blocks += [Heading(heading), *_section(problem, list(cells), fill)]
    return write(blocks, format)


def _asked(cell: Cell, run: Varied) -> bool:
    method = run.problem.method
    by_solver = method.arithmetic == "exact"
    return (
        run.problem.evaluates_only
        or by_solver
        or (not cell.at("row") and (method.steps == "epoch" or bool(method.p)))
    )


def _task(problem: Problem, epochs: int | None) -> Iterator[Block]:
    options, method, data = problem.options, problem.method, problem.source
    yield Heading(options.title or f"Worksheet: {method.title.lower()}", 1)
    if not problem.evaluates_only:
        yield Text(f"The rule: {method.formula}")
    settings = []
    if method.steps and epochs:
        settings = [f"The rate is {show_exact(options.rate or 0)}. Run {counted(epochs, 'epoch')}."]
        settings += ["Stop early if an epoch changes nothing."] * (
            method.target == "class" and epochs > 1
        )
        settings += [f"Update only {', '.join(problem.labels[i] for i in problem.update)}."] * bool(
            problem.update
        )
        settings += ["Divide each sum by the number of rows."] * (
            method.steps == "epoch" and options.gradient == "mean"
        )
        settings += [
            "After t epochs, multiply the rate by T/(T + t), with T being "
            f"{show_exact(options.shrink or 0)}."
        ] * bool(options.shrink)
    if method.target == "class":
        settings.append(
            f"The output is 1 where net {'≥' if options.threshold == 'ge' else '>'} 0, and "
            "otherwise 0."
        )
    if method.p:
        settings.append(
            f"λ is {show_exact(options.penalty or 0)}, and w0 is "
            f"{'not ' * options.free_bias}penalised."
            if options.bias
            else f"λ is {show_exact(options.penalty or 0)}."
        )
    if method.run:
        pairs = zip(problem.labels, ["the bias"] * options.bias + problem.feature_names)
        settings.append(f"Write {', '.join(f'{w} for {name}' for w, name in pairs)}.")
    settings += [note for note in problem.notes if note.startswith("Coded")]
    yield Text(
        " ".join(
            [
                *settings,
                f"Keep at least {counted(options.decimals, 'decimal')}. You may leave out "
                "steps, but not the answers.",
            ]
        )
    )
    for name, matrix in (("A", options.A), ("B", options.B)):
        if matrix and name in method.options.split():
            yield Grid(f"{name} =", [list(map(show_exact, row)) for row in matrix])
    if options.method == "norm":
        p = "∞" if isinstance(options.p, float) else show_exact(options.p)
        yield Step(f"x = ({', '.join(show_exact(x, 10) for x in options.x)}), p = {p}")
    if method.run and (not method.steps or problem.evaluates_only):
        columns = [*data.inputs, data.y, *filter(None, [data.trials])]
        header = [*data.names, data.target, data.trials_name][: len(columns)]
        yield Table(header, [[show_exact(value, 10) for value in row] for row in zip(*columns)])


def _working(run: Varied, fill: Fill) -> Iterator[Block]:
    problem = run.problem
    start = {cell.name: cell for cell in run.cells if cell.at("start")}
    if start:
        yield Heading("Start")
        yield Step(", ".join(f"{name} = {show_exact(cell, 10)}" for name, cell in start.items()))
    worked = [
        cell
        for cell in run.cells
        if not (
            cell.at("start")
            or cell.at("end")
            or cell.at("query")
            or cell.kind in ("entry", "N", "X", "Xt")
        )
    ]
    for epoch, cells in groupby(worked, key=lambda cell: cell.at("epoch")):
        yield Heading(f"Epoch {epoch}" if epoch else "Working")
        yield from _section(problem, list(cells), fill)


def _section(problem: Problem, cells: list[Cell], fill: Fill) -> Iterator[Block]:
    counts = problem.source.trials is not None
    for shape, run in groupby(
        cells, key=lambda c: "rows" if c.at("row") else c.kind if len(c.index) == 2 else ""
    ):
        group = list(run)
        if shape == "rows":
            yield rows_table(
                problem, group, lambda c: show_exact(c) if c.given and counts else fill(c), {}
            )
        elif shape:
            rows = [
                list(map(fill, row)) for _, row in groupby(group, key=lambda cell: cell.index[0])
            ]
            yield Grid(f"{kind_symbol(shape)} =", rows)
        else:
            yield from (Step(f"{label(cell, problem)} = {fill(cell)}") for cell in group)
