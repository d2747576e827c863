"""Reading `name = arithmetic = value`, several to a line and among prose."""

import re
from collections.abc import Callable, Iterator

from purelin.checking.reader.collector import Collector
from purelin.checking.reader.entries import Context, Meaning
from purelin.checking.reader.numbers import NUMBER
from purelin.checking.reader.vocabulary import GIVEN, PER_WEIGHT, squeeze

_ORDINALS = ["first", "second", "third", "fourth", "fifth", "sixth"]
_LABELS = {
    "epoch": "epoch|pass",
    "row": "row|example|pattern|sample|point|instance|group",
    "step": "step|iteration|iter|update",
}
_ROUGHLY = r"-?\.?\d[\d./]*"  # a number, where its exact form does not matter yet
_SHORT_WORDS = re.compile("an|as|at|be|by|do|if|in|is|it|my|of|on|or|so|to|up|we", re.IGNORECASE)
# These make the name after them another quantity: a mean error is no row's error.
_QUALIFIERS = re.compile(r"mean|average|squared?|standard|relative|rounding|half", re.IGNORECASE)
_VERBS = (
    r"is|are|equals?|becomes?|gives|(?:should|will) be|ends? up(?: at| as| being)?|"
    r"(?:comes?|works?|turns?) out(?: at| as| to be| to)?|comes to|(?:stays?|remains?)(?: at)?"
)
# Ways of saying "name = value", and what each is rewritten to.
_PHRASES: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"(?<=\w)\s*→(?=\s*-?[\d.])", " ="),
    (r"(?<=\d),? and (?=-?[\d.]+\.?\s*$)", ", "),
    ("→", ";"),
    (rf"\s(?:goes|went|moves|changes|drops|falls|rises) from ({_ROUGHLY}) to\s", r" : "),
    (r"\bpredicts? (?=-?[\d.])", "prediction : "),
    (
        rf"\s(?:{_VERBS})(?: now| then)?(?: about| roughly| approximately)?"
        rf"(?=\s+[(\[]?{_ROUGHLY}(?: ?%)?(?:[\])]|[.,;]?\s*$|[.,;]\s|\s+and\b)|"
        r"\s+[-(\d.][-+*/·×^()\d.\s]{0,200}[=≈])",
        " :",
    ),
    (r"\b([pP])\([^()|]*\|\s*", r"\1("),  # P(pass | x = 5)
    (
        rf"(?<=\w)\([\w ]+= ?{_ROUGHLY}(?:, ?[\w ]+= ?{_ROUGHLY})*\)",  # p(x = 10)
        lambda call: re.sub(r"[^\W\d][\w ]*= ?", "", call[0]),
    ),
    (
        r"\s(?:for|at)\s+(?:[^\W\d][\w ]{0,30}?=?\s*)??"  # prediction for x = (1, .5)
        rf"(?:\(([^()=]*)\)|({_ROUGHLY}))(?=\s*[=≈:])",
        lambda inputs: f"({inputs[1] or inputs[2]})",
    ),
    (  # the probability of passing with 5 hours, but not that of failing
        r"\b(probability|prediction) (?:of|for|that) (?:(?!\bno|fail)[\w ]){1,60}(?=:)",
        r"\1 ",
    ),
]
_BLANK = re.compile(r"[\s_?.…—-]*(?:\(.*\))?\s*")


def read_labels(line: str, context: Context) -> Context:
    """The context after a line such as "Epoch 2, row 1:". It lasts until the next such line."""
    words = re.split("[=≈]", line)[0].casefold()
    if re.search(r"\b(?:final|answers?|results?|in the end|predict\w*|how well)\b", words):
        context = Context()
    elif re.search(r"\b(?:start|started|starting|initial|initially|given)\b", words):
        return Context(start=True)
    for field, names in _LABELS.items():
        label = re.search(
            rf"\b(?:{names})\s*#?(\d{{1,6}})\b|\b({'|'.join(_ORDINALS)}) (?:{names})\b", words
        )
        if label:
            n = int(label[1]) if label[1] else _ORDINALS.index(label[2]) + 1
            context = {
                "epoch": Context(epoch=n),
                "row": Context(context.epoch, n),
                "step": Context(context.epoch, step=n),
            }[field]
    return context


def stated_orders(line: str, collector: Collector) -> Iterator[bool]:
    """Whether the bias is last, each time that a line says where it stands in a list."""
    line = line.casefold()
    if not re.search("updat|comput|calculat|find|found|work", line):  # "I update the bias first"
        places = re.findall(r"\b(?:bias|intercept|w0) (?:is |comes |goes )?(first|last)\b", line)
        yield from (place == "last" for place in places)
    for listed in re.findall(r"[(\[]([^()\[\]]{3,80})[)\]]", line):
        weights = [meaning.at for meaning in _names(listed, collector)]
        if len(weights) > 1 and (0,) in (weights[0], weights[-1]):
            yield weights[-1] == (0,)


def read_line(line: str, collector: Collector) -> None:
    for pattern, replacement in _PHRASES:
        line = re.sub(pattern, replacement, line)
    segments = re.split("([=≈←:])", line)
    names: list[str] = []
    for k in range(0, len(segments) - 1, 2):
        after_colon = k > 0 and segments[k - 1] == ":"
        rest, name = _ending_name(segments[k], collector, first=not k or after_colon)
        if names and segments[k + 1] == ":" and not name and collector.numbers.rows(rest):
            _assign(names, rest, collector)  # as in "Try w1 = 2: loss = 7"
            names = []
        if not name or (segments[k + 1] == ":" and len(name) == 1 and rest.strip()):
            continue  # arithmetic, or a heading such as "Part b:"
        if rest.strip() and names and (not after_colon or re.search(r"\d", rest)):
            _assign(names, rest.rstrip(" ,;"), collector)
            names = []
        elif after_colon and not _only_restates(name, collector):
            names = []  # what came before the colon was a heading
        names.append(name)
    if names:
        _assign(names, segments[-1], collector)
    elif len(segments) > 1 and segments[-2] != ":" and collector.numbers.rows(segments[-1]):
        collector.unused(line)


def _only_restates(name: str, collector: Collector) -> bool:
    """As the y in "Prediction: y = 3"."""
    meaning = collector.vocabulary(name)
    outside_rows = collector.context == Context()
    return _is_target(name, collector) or bool(
        meaning and meaning.family in ("h", "net") and outside_rows
    )


def _is_target(name: str, collector: Collector) -> bool:
    return squeeze(name).split("(")[0] in ("y", squeeze(collector.problem.data.target))


def _ending_name(segment: str, collector: Collector, first: bool) -> tuple[str, str]:
    """Splits off the name that a segment ends with, unless it only ends some arithmetic."""
    text = segment.rstrip()
    for start in [m.end() for m in re.finditer(r"^\s*|[\s,;]+|\s\(", text)][-12:]:
        before, name = text[:start].removesuffix("("), text[start:]
        if (
            name[:1] not in "*·@"
            and _names(name, collector)
            and not _ends_in_a_factor(before, first)
        ):
            return before, name
    # An unknown name still ends the assignment before it.
    unknown = re.search(
        r"(?:^\s*|[,;]\s*|(?<=\d)\.\s+|\s(?:and|so|then)\s+)([^\W\d][\w ^]*)$", text
    )
    if unknown and (first or unknown.start()):
        return text[: unknown.start()], unknown[1]
    # So does other arithmetic, as in `logit = 3.31, e^3.31 = 27.39`.
    value = re.match(
        rf"\s*(?:{NUMBER}|[(\[][-\d.,;/\s]*[)\]])(?:[,;.]|,? and|,? so)\s+(?=\S)", text
    )
    if value and not first:
        return re.sub(r",? (?:and|so)\s+$", "", value[0]), text[value.end() :]
    return text, ""


def _ends_in_a_factor(before: str, first: bool) -> bool:
    """Whether a name after this text is part of a formula, as in `N Σx²` or `6 * w1`."""
    *earlier, word = before.split() or [""]
    if not word or word[-1] in ",;.!?" or _SHORT_WORDS.fullmatch(word):
        return False
    if _QUALIFIERS.fullmatch(word):
        return True
    if re.fullmatch(NUMBER, word):  # the value before, or a label's number, or else a factor
        return first if not earlier else not earlier[-1].isalpha()
    return not re.fullmatch(r"\(?[^\W\d_]{3,}\)?|\w+'s|[—#]", word) or word[0] == "Σ"


def _names(text: str, collector: Collector) -> list[Meaning]:
    """One name, or a list of weights such as (w0, w1)."""
    if meaning := collector.vocabulary(text):
        return [meaning]
    meanings = [collector.vocabulary(part) for part in text.strip("()[] ").split(",")]
    weights = [m for m in meanings if m and m.family in PER_WEIGHT and m.at]
    return weights if len(weights) == len(meanings) > 1 else []


def _assign(names: list[str], value: str, collector: Collector) -> None:
    known = [(name, meanings) for name in names if (meanings := _names(name, collector))]
    if known and known[0][1][0].family in ("loss", "cost"):  # 17 100 cannot be a list here
        value = re.sub(r"(?<![.,]\d)(?<![.,]\d\d)(?<=\d) (?=\d{3}\b)", "", value)
    rows = collector.numbers.rows(value)
    if not known:
        if rows:
            collector.unused(f"{names[0]} = {value}")
        return
    several = sum(map(len, rows or ())) > 1

    def unsuitable(meanings: list[Meaning]) -> tuple[bool, int, bool]:
        """In `b = Xᵀy = [13, 30]` or `w = (w0, w1) = (1, 2)`, the later name says more."""
        return meanings[0] is GIVEN, -len(meanings), several and bool(meanings[0].at)

    name, meanings = min(known, key=lambda pair: unsuitable(pair[1]))
    name = known[-1][0] if meanings[0] is GIVEN else name
    meaning, context = meanings[0], collector.context
    is_output = _is_target(name, collector)
    if not rows:
        line = is_output or meaning.family in ("h", "logit")
        if line and _equation(name, value, collector):
            return
        if is_output and re.search(r"\d\s*[·*×]?\s*x", value):
            collector.unused(f"{name} = {value}")
        elif meaning is not GIVEN and not _BLANK.fullmatch(value):
            collector.without_value.append((collector.line, meaning, f"{name} = {value.strip()}"))
        return
    if len(meanings) > 1:
        numbers = [number for row in rows for number in row]
        if len(numbers) != len(meanings):
            collector.unused(f"{name} = {value}")
        for part, own, number in zip(name.strip("()[] ").split(","), meanings, numbers):
            if len(numbers) == len(meanings):
                collector.add(part, own, [[number]], context)
    elif meaning is GIVEN and is_output and len(rows) == len(rows[0]) == 1:
        collector.outputs.append((collector.line, name, rows))
    else:
        alike = {m[0]: n for n, m in known if m[0].family == meaning.family and m[0].at}
        for own, written in (alike or {meaning: name}).items():  # w0 = w1 = 0 sets both
            collector.add(written, own, rows, context)


def _equation(name: str, value: str, collector: Collector) -> bool:
    """Reads the weights out of a line such as y = .11x − 3.8."""
    if collector.problem.method.exercise:
        return False
    features = [squeeze(f.replace("²", "^2")) for f in collector.problem.feature_names]
    variables = {"": 0} | {f"x{i}": i for i in range(1, len(features) + 1)}
    variables |= ({"x": 1} if len(features) == 1 else {}) | {
        f: i for i, f in enumerate(features, 1)
    }
    text, weights = value.strip().removesuffix("."), {}
    text = re.sub(rf"\(({NUMBER})\)", r"\1", text)  # (5/2)x
    text = re.sub(r"\+\s*-|-\s*-", lambda signs: "+" if signs[0][0] == "-" else "-", text)
    text = re.sub(
        r"(?<![\w.])(\d*) ?([^\W\d]\w*)/(\d+)", lambda t: f"{t[1] or 1}/{t[3]} {t[2]}", text
    )
    for term in re.split(r"(?<=[^eE\s+-])\s*(?=[-+])", text):
        parts = re.fullmatch(rf"\+?\s*({NUMBER}|-?)\s*[·*×]?\s*(.*)", term)
        if not parts or (i := variables.get(squeeze(parts[2]))) is None or i in weights:
            return False
        weights[i] = collector.numbers.one(parts[1] if parts[1].strip("-") else parts[1] + "1")
    if not any(weights):
        return False
    for i, number in sorted(weights.items()):
        if number:
            collector.add(f"w{i} in {name} = …", Meaning("w", (i,)), [[number]], collector.context)
    return True
