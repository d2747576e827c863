"""A student's working against a problem.

reader/       finds the values on the sheet
matching      decides which step each one is
attempt       runs the real algorithm on from the student's numbers
judging       holds each value against what honest rounding (rounding) allows
diagnosis     tries other routes (routes, elimination) and the known mistakes (catalogue)
feedback      puts the outcome into words (report)
"""

from purelin.checking.diagnosis import Diagnosis
from purelin.checking.feedback import report_on
from purelin.checking.limits import checkable, require_checkable
from purelin.checking.reader import read_sheet
from purelin.checking.report import Report
from purelin.problem.definition import Problem

__all__ = ["Report", "check_work", "require_checkable"]


def check_work(problem: Problem, text: str) -> Report:
    problem = checkable(problem)
    found = read_sheet(problem, text)
    return report_on(Diagnosis(problem, found), found)
