"""The script that runs in a student's process: it loads their code and makes the calls.

It is copied into the run's folder and started by the course's interpreter, so it imports nothing
of purelin. It is given inputs and never answers. Its replies are lines of JSON.
It does without json, signal, ast and typing, whose imports would double the time of a run.
"""

from __future__ import annotations
import __future__

import _signal as signal  # type: ignore[import-not-found]
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MAX_NUMBERS = 2000
_ONLY_PARSE = 0x400  # ast.PyCF_ONLY_AST
_MAGIC_STARTS = ("%", "!", "?", "pip install ")
_JSON_ESCAPES = {code: f"\\u{code:04x}" for code in [*range(32), *b'"\\']}
_NOTEBOOK_PACKAGES = ("IPython", "google", "google.colab")


class Session:
    def __init__(self, job: dict[str, Any]) -> None:
        self.job = job
        self.channel = os.fdopen(os.dup(1), "w", encoding="utf-8", errors="replace")
        os.dup2(2, 1)  # so that nothing printed can pass for a reply
        self.module = type(sys)(job["module"])
        self.last_result: Any = None

    def run(self) -> None:
        job, job_file = self.job, os.path.abspath("job.txt")
        set_limits(job["limits"])
        os.chdir(job["folder"])
        sys.path[:1] = [os.getcwd()]
        sys.argv = [job["cells"][0][0]]
        sys.meta_path.insert(0, self)
        sys.modules.setdefault(job["module"], self.module)
        self.module.__file__ = os.path.abspath(sys.argv[0])
        self.reply(ready=True)

        self.allow(job["loading_seconds"])
        if job["numpy"]:  # now, and not out of the first call's time
            self.load("<numpy inputs>", "__import__('numpy')")
        for name, source in job["cells"]:
            self.load(name, source)
        self.reply(loaded=[name for name in vars(self.module) if not name.startswith("__")])
        os.remove(job_file)  # tells the grader that the time for loading is over
        for name in ("random", "numpy.random"):  # the same code earns the same mark every time
            getattr(sys.modules.get(name), "seed", int)(0)
        for expression, inputs in job["calls"]:
            self.allow(job["seconds"])
            self.reply(answer=self.call(expression, inputs))

    def reply(self, **message: Any) -> None:
        if os.fstat(2).st_size > self.job["max_output"]:
            os._exit(0)  # here, so that the mark does not depend on when the grader notices
        print(as_json(message), file=self.channel, flush=True)

    def find_spec(self, name: str, *_: Any) -> None:
        """Python asks this before every import."""
        if name.partition(".")[0] == "purelin":
            self.reply(imports_purelin=True)
            raise ImportError("purelin may not be imported: write the algorithm yourself")

    def allow(self, seconds: float) -> None:
        """Processor time, which a busy machine does not use up."""
        if hasattr(signal, "setitimer"):
            signal.signal(signal.SIGPROF, self.time_is_up)
            signal.setitimer(signal.ITIMER_PROF, seconds)

    def time_is_up(self, *_: Any) -> None:
        self.reply(timeout=True)
        os._exit(0)

    def load(self, name: str, source: str) -> None:
        """Statement by statement, so that a demo that fails takes no definition with it."""
        try:
            tree = parse_without_magics(name, source)
        except Exception as error:
            return self.reply(skipped=self.describe(error))
        flags = 0
        for statement in tree.body:
            if getattr(statement, "module", None) == "__future__":
                flags = __future__.annotations.compiler_flag
            try:
                code = compile(type(tree)([statement], []), name, "exec", flags, dont_inherit=True)
                exec(code, vars(self.module))
            except BaseException as error:
                self.reply(skipped=self.describe(error))
        return None

    def call(self, expression: str, inputs: dict[str, Any]) -> dict[str, Any]:
        try:
            bound = {name: self.as_given(name, value) for name, value in inputs.items()}
            before = {name: plain(value) for name, value in bound.items()}
            result = eval(expression, {**vars(self.module), **bound})
            changed = [name for name, value in bound.items() if plain(value) != before[name]]
            if "w" not in inputs:
                self.last_result = result
            return {"value": plain(result), "changed": changed}
        except BaseException as error:
            return self.describe(error)

    def as_given(self, name: str, value: Any) -> Any:
        """A prediction gets w in the form in which the student's own training returns it."""
        like = self.last_result if name == "w" else None
        if isinstance(value, list) and (self.job["numpy"] or hasattr(like, "ndim")):
            numpy = __import__("numpy")
            if getattr(like, "ndim", 1) == 2:
                column = numpy.array([value]).T.view(type(like))  # type: ignore[arg-type,unused-ignore]
                return column if numpy.shape(like)[1] == 1 else column.T
            return numpy.array(value)
        if isinstance(like, list) and like and isinstance(like[0], list):
            return [[w_i] for w_i in value] if len(like[0]) == 1 else [value]
        return value

    def describe(self, error: BaseException) -> dict[str, Any]:
        """The traceback through the student's own files."""
        import traceback

        error.__traceback__, trace = None, error.__traceback__
        cells, here, lines = dict(self.job["cells"]), os.getcwd() + os.sep, []
        for frame in traceback.extract_tb(trace):
            source = cells.get(frame.filename, "").split("\n")[(frame.lineno or 1) - 1 :]
            if frame.filename in cells or frame.filename.startswith(here):
                line = (source[0].strip() if source else "") or frame.line
                lines += [f'  File "{frame.filename}", line {frame.lineno}, in {frame.name}\n']
                lines += [f"    {line}\n"]
        lines = ["Traceback (most recent call last):\n", *lines[-12:]] if lines else []
        text = "".join(lines + traceback.format_exception_only(type(error), error))
        if isinstance(error, SyntaxError):  # it may be right in a later Python
            text += f"(under Python {sys.version.split()[0]})\n"
        package = (error.name or "a package") if isinstance(error, ImportError) else ""
        return {
            "error": type(error).__name__,
            "traceback": text.replace(here, "")[:3000],
            "package": "" if package in _NOTEBOOK_PACKAGES else package,
        }


def parse_without_magics(name: str, source: str) -> Any:
    """Only a line that Python rejects can be a magic: `% 2` may continue a formula."""
    lines = source.split("\n")
    while True:
        try:
            return compile("\n".join(lines), name, "exec", _ONLY_PARSE, dont_inherit=True)
        except SyntaxError as error:
            at = min(error.lineno or 1, len(lines)) - 1
            line = lines[at].strip()
            assigned = line.partition("=")[2].lstrip()
            asks_for_help = line.endswith("?") and " " not in line
            if not (line.startswith(_MAGIC_STARTS) or assigned[:1] in ("%", "!") or asks_for_help):
                raise
            lines[at] = lines[at][: lines[at].index(line)] + "pass"


def plain(result: Any) -> Any:
    """Floats in nested lists. Anything else becomes the name of its type."""
    budget = iter(range(MAX_NUMBERS))

    def convert(value: Any, depth: int) -> Any:
        value = value.to_numpy() if hasattr(value, "to_numpy") else value
        value = value.tolist() if hasattr(value, "tolist") else value
        if hasattr(value, "__float__") and not isinstance(value, complex):
            return float(value)
        if depth > 2 or isinstance(value, (str, bytes, dict, set)):
            return type(value).__name__
        if hasattr(value, "__iter__"):
            return [convert(item, depth + 1) for item, _ in zip(value, budget)]
        return "None" if value is None else type(value).__name__

    return convert(result, 0)


def as_json(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ",".join(f'"{key}":{as_json(item)}' for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(as_json, value)) + "]"
    if isinstance(value, str):
        return '"' + value.translate(_JSON_ESCAPES) + '"'
    return repr(value).lower().replace("nan", "NaN").replace("inf", "Infinity")


def set_limits(limits: dict[str, int]) -> None:
    if sys.platform == "win32":
        return
    import resource

    signal.alarm(limits["CPU"])  # in case the grader itself is killed and cannot end this run
    for name, most in limits.items():
        try:  # noqa: SIM105 (no contextlib either)
            resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (most, most))
        except (ValueError, OSError):  # the limit is already lower, or macOS will not set it
            pass


if __name__ == "__main__":
    with open("job.txt", encoding="utf-8") as file:
        job = eval(file.read(), {"inf": float("inf")})  # the grader wrote it
    Session(job).run()
    os._exit(0)  # without waiting for the student's threads
