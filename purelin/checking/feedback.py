"""Putting a diagnosis into words."""

from collections.abc import Iterator

from purelin.checking.attempt import Attempt, answers
from purelin.checking.diagnosis import Diagnosis, Finding
from purelin.checking.elimination import STEP
from purelin.checking.judging import Fit, Judged, half_unit
from purelin.checking.reader.entries import Found
from purelin.checking.report import Mistake, Report
from purelin.checking.variants import key
from purelin.checking.verdicts import checked_cells, true_value, where
from purelin.errors import counted
from purelin.render.expression import Writer
from purelin.render.names import label
from purelin.sheet.display import equals, show
from purelin.sheet.number import as_fraction
from purelin.sheet.traced import Traced


def report_on(diagnosis: Diagnosis, found: Found) -> Report:
    honest, findings = diagnosis.honest, diagnosis.findings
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
    if honest.missing:
        listed = {line for line, _ in unused}
        unused |= dict.fromkeys(left for left in found.leftovers if left[0] not in listed)
    worked = any(not one.cell.given or one.cell.kind == "w" for one in honest.judged.values())
    return Report(
        correct=worked and not findings and not honest.missing,
        cells=checked_cells(diagnosis),
        mistakes=[_mistake(diagnosis, finding) for finding in findings],
        notes=list(_notes(diagnosis)),
        layout=list(_layout(honest)),
        unused=[f"Line {line}: {what}" for line, what in sorted(unused)],
        undecided=bool(findings) and all(finding.undecided for finding in findings),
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
            "If that is rounded, it has too few digits to tell the right step from no step, or "
            f"from a wrong one: keep {counted(diagnosis.decimals, 'decimal')}. If not, work it "
            "out again."
        )
    if finding.undecided and one.fit == Fit.WRONG:
        return (
            "Either this is a slip, or you rounded steps that you do not show to fewer digits "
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
        if (k := honest.answered.get(key(cell))) is None:
            continue
        match, true = honest.matches[k], true_value(diagnosis, cell)
        visible = min(0.5 / 10**diagnosis.decimals, abs(true) / 100)
        if abs(match.value - true) > max(half_unit(match), visible):
            written = match.entry.number.text
            moved.append(f"{label(cell, problem)} is {show(true, 6, 4)} (you have {written})")
    if moved:
        yield f"Rounding along the way has moved your answer. Unrounded, {', and '.join(moved)}."
    for k in diagnosis.forgiven:
        one = honest.judged[k]
        if one.fit == Fit.WRONG:
            yield (
                f"Near enough for {counted(diagnosis.decimals, 'decimal')}, but the later digits "
                f"are wrong: {where(one.cell, problem)}, where {_working(one, honest)}."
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
