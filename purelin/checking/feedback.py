"""Putting a diagnosis into words."""

from collections.abc import Iterator
from functools import reduce
from operator import or_

from purelin.checking.attempt import Attempt, answers
from purelin.checking.diagnosis import Diagnosis, Finding
from purelin.checking.elimination import STEP
from purelin.checking.judging import Fit, Judged, half_unit
from purelin.checking.reader.entries import Found
from purelin.checking.report import CheckedCell, Mistake, Report
from purelin.checking.variants import key
from purelin.errors import counted
from purelin.problem.definition import Problem
from purelin.render.expression import Writer
from purelin.render.names import label
from purelin.sheet.display import equals, show
from purelin.sheet.number import as_fraction
from purelin.sheet.recording import Cell
from purelin.sheet.traced import Traced


def report_on(diagnosis: Diagnosis, found: Found) -> Report:
    honest, findings = diagnosis.honest, diagnosis.findings
    cells = list(_cells(diagnosis))
    if findings and all(finding.explanations for finding in findings):
        # An answer that the mistake itself did away with, such as w0, is not missed twice.
        still = {name for name, _ in findings[-1].explanations[0].missing if name[0] == "w"}
        still -= {"w0"} if findings[0].explanations[0].variants[-1].id == "bias-omitted" else set()
        cells = [c for c in cells if c.verdict != "missing" or c.name[0] != "w" or c.name in still]
    accounted = {k for finding in findings for k in finding.entries}
    unused = dict.fromkeys(
        [
            *found.unused,
            *(
                (e.line, f"{e.name} (this problem has no such step)")
                for k, e in enumerate(diagnosis.entries)
                if k in honest.strays and k not in accounted
            ),
            *(
                (e.line, "an augmented matrix")
                for e in found.eliminations
                if not diagnosis.eliminations
            ),
        ]
    )
    worked = any(not one.cell.given or one.cell.kind == "w" for one in honest.judged.values())
    return Report(
        correct=worked and not findings and not honest.missing,
        cells=cells,
        mistakes=[_mistake(diagnosis, finding) for finding in findings],
        notes=list(_notes(diagnosis)),
        layout=list(_layout(honest)),
        unused=[f"Line {line}: {what}" for line, what in sorted(unused)],
        undecided=bool(findings) and all(finding.undecided for finding in findings),
    )


def where(cell: Cell, problem: Problem) -> str:
    """Such as "epoch 2, row 1, net"."""
    if cell.kind.startswith(STEP):
        return (
            f"Gauss-Jordan matrix {cell.kind.removeprefix(STEP)}, row {cell.index[0]}, column "
            f"{cell.index[1]}"
        )
    words = {
        "start": "at the start",
        "end": "at the end" if cell.at("row") and problem.method.steps else "",
    }
    parts = [
        f"{loop} {n}"
        if loop == "row" or (loop == "epoch" and problem.options.epochs != 1)
        else words.get(loop, "")
        for loop, n in cell.place
    ]
    name = label(cell, problem)
    if cell.kind == "loss" and cell.at("epoch"):
        return (
            f"loss before epoch {cell.at('epoch')}"
            if problem.options.epochs != 1
            else "loss at the start"
        )
    return ", ".join([*filter(None, parts), name])


def _cells(diagnosis: Diagnosis) -> Iterator[CheckedCell]:
    honest, problem = diagnosis.honest, diagnosis.problem
    firsts = {finding.first for finding in diagnosis.findings}
    later = {k for finding in diagnosis.findings for k in finding.entries}
    suspects = reduce(or_, (honest.judged[k].unshown for k in later if k in honest.judged), 0)
    required = set(honest.answered.values())
    for k, one in honest.judged.items():
        number, true = one.match.entry.number, as_fraction(_true(diagnosis, one.cell))
        off = abs(one.match.value - true)
        if k in firsts or k in later:
            verdict = "mistake" if k in firsts else "follow-through"
        elif (
            off > half_unit(one.match, diagnosis.decimals)
            and later
            and (one.tainted or one.unshown & suspects)
        ):
            verdict = "follow-through"
        else:
            verdict = "correct" if off <= 1e-12 * abs(true) else "rounded"
        name = (
            _answer_name(one.cell, problem)
            if k in required or one.cell.place == (("end", 1),)
            else where(one.cell, problem)
        )
        written = f"{one.match.entry.name} = {number.text}".removeprefix(" = ")
        yield CheckedCell(
            name,
            number.value,
            true * one.match.factor,
            verdict,
            k in required,
            one.match.entry.line,
            written,
        )
    for k in honest.misshapen:
        entry = diagnosis.entries[k]
        name, verdict = (
            f"{entry.meaning.family}{list(entry.meaning.at)}",
            "mistake" if k in firsts else "follow-through",
        )
        yield CheckedCell(
            name, entry.number.value, None, verdict, False, entry.line, entry.number.text
        )
    misshapen = {diagnosis.entries[k].meaning.family for k in honest.misshapen}
    for at in honest.missing:
        cell = honest.unaided[at]
        if cell.kind not in misshapen:
            yield CheckedCell(
                _answer_name(cell, problem),
                None,
                as_fraction(_true(diagnosis, cell)),
                "missing",
                True,
                None,
                "",
            )


def _true(diagnosis: Diagnosis, cell: Cell) -> Cell:
    """Another route may have steps of its own, or end at another minimum."""
    own = diagnosis.honest.unaided.get(key(cell), cell)
    rounded = diagnosis.honest.unaided_run.problem.options.round
    return diagnosis.true.get(key(cell), own) if rounded else own


def _answer_name(cell: Cell, problem: Problem) -> str:
    return (
        "prediction"
        if cell.kind == "prediction" and len(problem.queries) == 1
        else label(cell, problem)
    )


def _mistake(diagnosis: Diagnosis, finding: Finding) -> Mistake:
    attempt, entry = finding.seen_in, diagnosis.entries[finding.first]
    one = attempt.judged.get(finding.first)
    if one:
        is_answer = finding.first in attempt.answered.values() and not one.located
        place = label(one.cell, attempt.problem) if is_answer else where(one.cell, attempt.problem)
        place = place[0].upper() + place[1:] if " " in place.split("(")[0] else place
        said = f"{place}: you wrote {entry.number.text}; {_working(one, attempt)}."
    else:
        place, (m, n) = entry.name, attempt.misshapen[finding.first]
        said = f"{place}: your matrix is {entry.shape[0]}×{entry.shape[1]}, but it must be {m}×{n}."
    if finding.explanations:
        best = finding.explanations[0]
        variant = best.variants[-1]
        once = " (It happens only in this step.)" if variant.only_at else ""
        others = {a.variants[-1].id: a.variants[-1].cause for a in finding.explanations[::-1]}
        del others[variant.id]
        also = "".join(
            f" The same numbers also come from this mistake: {cause}" for cause in others.values()
        )
        cause = variant.detail(best.run) if variant.detail else variant.cause
        if one and one.fit == Fit.TIGHT:  # right as far as it goes
            said = f"{place}: this is not yet the final value."
        message, hint = f"{said} {cause}{once}{also}", f"{place}: {variant.cause}{once}{also}"
        return Mistake(variant.id, place, message, hint, tuple(others), True)
    advice = _advice(one, finding, diagnosis) if one else "Check its shape."
    hint = f"{place}: {advice or 'this is the first wrong step. Work it out again.'}"
    return Mistake(
        "unexplained", place, f"{said} {advice}".strip(), hint, (), not one or one.located
    )


def _working(one: Judged, attempt: Attempt) -> str:
    """What the step should have come to, from the student's own numbers."""
    work, factor = one.cell.work, one.match.factor
    result = equals(as_fraction(work) * factor, 6, 4)
    shown = {judged.cell.kind for judged in attempt.judged.values()}
    arithmetic = isinstance(work, Traced) and work.op and one.located and factor == 1
    if not arithmetic or getattr(work, "op", "") == "unrounded":
        theirs = "from your numbers " if one.tainted or one.cell.kind.startswith(STEP) else ""
        return (
            f"{theirs}it should be "
            f"{result.removeprefix('= ').replace('≈ ', 'about ', result[0] == '≈')}"
        )
    return f"{Writer(opened={'error', 'dw'} - shown, fractions=False).write(work)} {result}"


def _advice(one: Judged, finding: Finding, diagnosis: Diagnosis) -> str:
    if one.fit == Fit.COARSE:
        return (
            "That has too few digits to tell the right step from no step, or from a wrong one. "
            f"Give {counted(diagnosis.decimals, 'decimal')}."
        )
    if finding.undecided and one.fit == Fit.WRONG:
        return (
            "This is a small slip, unless you rounded steps that you do not show to fewer digits "
            "than those that you do. Show those steps, or keep more digits in them."
        )
    if finding.undecided:
        return (
            "Rounding in earlier steps could explain this, but here it could explain almost any "
            "answer. Keep more digits or use fractions, and show your steps."
        )
    if one.cell.kind.startswith(STEP):
        return "As it stands, this row does not follow from the matrix before it."
    if one.cell.given and one.cell.kind == "w":
        return "That is not its starting value, and no step of this problem gives it."
    if one.cell.given:
        return "It is copied or counted wrongly from the problem."
    if not one.located:
        return (
            "The slip is here or in a step before it that you do not show; add the steps to "
            "find it."
        )
    return ""


def _notes(diagnosis: Diagnosis) -> Iterator[str]:
    honest, problem = diagnosis.honest, diagnosis.problem
    if diagnosis.findings:
        return
    moved = []
    for cell in answers(diagnosis.reference):
        k = honest.answered.get(key(cell))
        if k is not None and abs(
            honest.matches[k].value - as_fraction(_true(diagnosis, cell))
        ) > half_unit(honest.matches[k]):
            written = honest.matches[k].entry.number.text
            moved.append(f"{label(cell, problem)} is {show(cell, 6, 4)} (you have {written})")
    if moved:
        yield f"Rounding along the way has moved your answer. Unrounded, {', and '.join(moved)}."
    for k in diagnosis.forgiven:
        one = honest.judged[k]
        if one.fit == Fit.WRONG:
            yield (
                f"Right to {counted(diagnosis.decimals, 'decimal')}, which is enough, but not "
                "beyond: "
                f"{where(one.cell, problem)}, where {_working(one, honest)}."
            )


def _layout(honest: Attempt) -> Iterator[str]:
    matches = honest.matches.values()
    if any(
        m.entry.meaning.family == "w" and m.entry.context.table and m.entry.context.row
        for m in matches
    ):
        yield (
            f"Each table row shows the weights {'before' if honest.reading.before else 'after'} "
            "its update."
        )
    if honest.reading.bias_last:
        yield "In lists and matrices, the bias comes last."
    if any(m.entry.meaning.family == "error" and m.factor < 0 for m in matches):
        yield "Residuals are predicted − actual."
    if factors := {m.factor for m in matches if m.entry.meaning.family == "sum"} - {1}:
        yield f"The gradient is {show(min(factors))} times the slide's sum Σ x·(y − h)."
