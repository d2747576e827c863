"""A verdict on every value of a sheet, and on every answer that it lacks."""

from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from operator import or_

from purelin.checking.diagnosis import Diagnosis
from purelin.checking.elimination import STEP
from purelin.checking.judging import half_unit
from purelin.checking.report import CheckedCell
from purelin.checking.variants import key
from purelin.problem.definition import Problem
from purelin.render.names import label
from purelin.sheet.number import as_fraction
from purelin.sheet.recording import Cell


def checked_cells(diagnosis: Diagnosis) -> list[CheckedCell]:
    return [*_written(diagnosis), *_misshapen(diagnosis), *_missing(diagnosis)]


def true_value(diagnosis: Diagnosis, cell: Cell) -> Fraction:
    """On the student's route, which may have steps of its own or end at another minimum."""
    own = diagnosis.honest.unaided.get(key(cell), cell)
    rounded = diagnosis.honest.unaided_run.decimals
    return as_fraction(diagnosis.true.get(key(cell), own) if rounded else own)


def where(cell: Cell, problem: Problem) -> str:
    """Such as "epoch 2, row 1, net"."""
    epoch, row = cell.at("epoch"), cell.at("row")
    several = problem.options.epochs != 1
    if cell.kind.startswith(STEP):
        i, j = cell.index
        return f"Gauss-Jordan matrix {cell.kind.removeprefix(STEP)}, row {i}, column {j}"
    if cell.kind == "loss" and epoch:
        return f"loss before epoch {epoch}" if several else "loss at the start"
    parts = {
        "at the start": cell.at("start"),
        "at the end": cell.at("end") and row and problem.method.steps,
        f"epoch {epoch}": epoch and several,
        f"row {row}": row,
    }
    return ", ".join([*(part for part, holds in parts.items() if holds), label(cell, problem)])


def _written(diagnosis: Diagnosis) -> Iterator[CheckedCell]:
    honest, problem = diagnosis.honest, diagnosis.problem
    blamed = _blamed(diagnosis)
    suspects = reduce(or_, (honest.judged[k].unshown for k in blamed if k in honest.judged), 0)
    required = set(honest.answered.values())
    for k, one in honest.judged.items():
        entry, true = one.match.entry, true_value(diagnosis, one.cell)
        off = abs(one.match.value - true)
        verdict = "correct" if off <= 1e-12 * abs(true) else "rounded"
        after_a_mistake = blamed and (one.tainted or one.unshown & suspects)
        if after_a_mistake and off > half_unit(one.match, diagnosis.decimals):
            verdict = "follow-through"
        yield CheckedCell(
            name=_answer_name(one.cell, problem) if k in required else where(one.cell, problem),
            given=entry.number.value,
            expected=true * one.match.factor,
            verdict=blamed.get(k, verdict),
            required=k in required,
            copied=one.cell.given,
            line=entry.line,
            written=f"{entry.name} = {entry.number.text}".removeprefix(" = "),
        )


def _misshapen(diagnosis: Diagnosis) -> Iterator[CheckedCell]:
    for k in diagnosis.honest.misshapen:
        meaning, number, line, *_ = diagnosis.entries[k]
        name, verdict = f"{meaning.family}{list(meaning.at)}", _blamed(diagnosis).get(k, "mistake")
        yield CheckedCell(name, number.value, None, verdict, line=line, written=number.text)


def _missing(diagnosis: Diagnosis) -> Iterator[CheckedCell]:
    """An answer that a mistake itself did away with is not missed on top of that mistake."""
    honest = diagnosis.honest
    misshapen = {diagnosis.entries[k].meaning.family for k in honest.misshapen}
    named = [finding.explanations[0] for finding in diagnosis.findings if finding.explanations]
    weights = {name for name, _ in (named[-1] if named else honest).missing}
    if any(attempt.variants[-1].id == "bias-omitted" for attempt in named):
        weights.discard("w0")
    for cell in map(honest.unaided.__getitem__, honest.missing):
        if cell.kind not in misshapen and (cell.kind != "w" or cell.name in weights):
            name = _answer_name(cell, diagnosis.problem)
            yield CheckedCell(name, None, true_value(diagnosis, cell), "missing", required=True)


def _blamed(diagnosis: Diagnosis) -> dict[int, str]:
    later = {k: "follow-through" for finding in diagnosis.findings for k in finding.entries}
    return later | {finding.first: "mistake" for finding in diagnosis.findings}


def _answer_name(cell: Cell, problem: Problem) -> str:
    alone = cell.kind == "prediction" and len(problem.queries) == 1
    return "prediction" if alone else label(cell, problem)
