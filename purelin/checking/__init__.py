"""A student's working against a problem.

reader/       finds the values on the sheet
matching      decides which step each one is
attempt       runs the real algorithm on from the student's numbers
judging       holds each value against what honest rounding (rounding) allows
sampling      tests that allowance by replaying the rounding
accounts      tries other layouts and valid routes (routes, elimination)
diagnosis     counts the mistakes; naming finds them in the catalogue
feedback      puts the outcome into words (verdicts, report)
"""

from purelin.checking.diagnosis import Diagnosis
from purelin.checking.feedback import report_on
from purelin.checking.limits import checkable, require_checkable
from purelin.checking.reader import read_sheet
from purelin.checking.reader.asides import without_asides
from purelin.checking.report import Report
from purelin.problem.definition import Problem

__all__ = ["Report", "check_work", "require_checkable"]


def check_work(problem: Problem, text: str) -> Report:
    problem = checkable(problem)
    found = read_sheet(problem, text)
    report = report_on(Diagnosis(problem, found), found)
    # "I use bias = 1 as an extra input" must not cost a right sheet its verdict.
    if report.mistakes and (plain := without_asides(found, problem)).entries != found.entries:
        return min(report, report_on(Diagnosis(problem, plain), plain), key=_faults)
    return report


def _faults(report: Report) -> tuple[int, int]:
    missing = sum(cell.verdict == "missing" for cell in report.cells)
    return len(report.mistakes) + missing, sum(m.id == "unexplained" for m in report.mistakes)
