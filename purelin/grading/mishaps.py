"""Explaining a run that did not simply answer every call."""

from purelin.grading.failing_case import advice_on, as_code
from purelin.grading.marks import Style, paragraphs
from purelin.grading.questions import CodeQuestion
from purelin.grading.replies import Run
from purelin.grading.sandbox import LOADING_SECONDS, MAX_OUTPUT, Job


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
    # One syntax error can set off others, so they are not counted.
    first = next((a for a in run.skipped if a.is_unparsed), run.skipped[0])
    return paragraphs(
        style.say("Part of the file could not be loaded:"),
        style.quote(first.traceback),
        style.say(advice_on(question, first)),
    )
