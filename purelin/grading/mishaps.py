"""Explaining a run that did not simply answer every call."""

from purelin.errors import counted, quoted
from purelin.grading.failing_case import advice_on, as_code
from purelin.grading.marks import Style, paragraphs
from purelin.grading.questions import CodeQuestion
from purelin.grading.replies import Run
from purelin.grading.sandbox import LOADING_SECONDS, MAX_OUTPUT, Job

_UNPARSED = ("SyntaxError", "IndentationError", "TabError")


def needs_a_person(question: CodeQuestion, run: Run) -> str:
    failures = [*run.skipped, *run.answers]
    if packages := sorted({a.package for a in failures if a.error == "ModuleNotFoundError"} - {""}):
        return (
            f"the code imports {quoted(packages[0])}, which was not handed in and is not "
            "installed where it was graded"
        )
    if packages := sorted({a.package for a in failures} - {""}):
        return f"importing from {quoted(packages[0])} fails where the code was graded"
    if run.defined is None:
        return "the file never finished loading, so its code could not be called"
    if any("\ufffd" in a.traceback for a in run.skipped) and not run.defined:
        return "the file is not UTF-8 text"
    absent = sorted(question.needs - set(run.defined or ()))
    if absent and run.defined and not any(a.error in _UNPARSED for a in run.skipped):
        return f"the file does not define {absent[0]}, and may have it under another name"
    kinds = {a.value for a in run.answers if isinstance(a.value, str)} - {"None"}
    if kinds:
        return f"the result is a {quoted(min(kinds))}, from which no numbers could be read"
    return ""


def why_stopped(job: Job, run: Run, style: Style) -> str:
    loading = run.defined is None
    when = "while the file was loading" if loading else "during a call"
    seconds = job.seconds + LOADING_SECONDS * loading
    if run.stopped in ("", "forged-output"):
        forged = "The code wrote into the grader's own channel, so no result counts."
        return style.say(forged if run.stopped else "")
    why = {
        "timeout": f"Time ran out {when}: the limit is {seconds:g} s. Is there an endless loop?",
        "too-much-output": f"The code printed more than {MAX_OUTPUT / 1e6:g} MB {when}.",
        "exited": f"The process ended {when}, without a result: it exited, or ran out of memory.",
    }[run.stopped]
    unfinished = [] if loading or style.hint else job.calls[len(run.answers) :][:1]
    return paragraphs(style.say(why), *(style.quote(as_code(*call)) for call in unfinished))


def loading_errors(question: CodeQuestion, run: Run, style: Style) -> str:
    if not run.skipped:
        return ""
    errors = counted(len(run.skipped), "error")
    first = next((a for a in run.skipped if a.error in _UNPARSED), run.skipped[0])
    return paragraphs(
        style.say(f"Loading the file gave {errors}{', such as' * (len(run.skipped) > 1)}:"),
        style.quote(first.traceback),
        style.say(advice_on(question, first)),
    )
