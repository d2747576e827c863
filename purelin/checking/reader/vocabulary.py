"""The names that students give to things."""

import re

from purelin.checking.reader.entries import Meaning
from purelin.problem.definition import Problem
from purelin.sheet.number import read_number

GIVEN = Meaning("given")  # the problem's own numbers, written out again
# A name such as "output" can mean several kinds of cell; its place and value decide which.
FAMILIES = {
    "net": ("net", "h", "output", "score", "prediction"),
    "h": ("net", "h", "output", "prediction"),
    "prediction": ("net", "h", "output", "prediction"),
    "error": ("error", "residual"),
    "logit": ("logit", "score"),
    "p": ("p", "prediction"),
    "L": ("Lp", "norm"),  # many call the norm itself L2
}
PER_WEIGHT = ("w", "dw", "sum", "Xty")
MATRICES = ("X", "Xt", "XtX", "penalised", "inverse", "adjugate", "product", "transpose")

_W = r"(?:w|β|beta|b|θ|theta|weight)"
_BIAS = r"(?:w?bias|wb|b|(?:y-?)?intercept|biasweight|constant)"
_CHANGE = r"(?:δ|d|delta|changein|change)"
_XTX = r"x\^?[t']x(?:\+(?:λ|lambda|[\d.]+)i)?"
_INVERSE = r"\^?\(?-1\)?"
# Patterns for a name in lower case without spaces. A group is the weight's or the row's number.
_NAMES = {
    "w": rf"{_W}(\d+)|w|weights?|weightvector|β|beta|w\^?t|coefficients",
    "dw": rf"{_CHANGE}(?:{_W}(\d+)|w|weights)",
    "sum": (
        r"(?:sum|grad|gradient|g)(?:for|of)?w?(\d+)|gradient|grad|∇(?:loss|l)?|"
        rf"[∂d](?:loss|l|e|j)/[∂d]{_W}(\d+)|sumx(\d+)\(?(?:r|e|residual|error|[yt]-h)\)?"
    ),
    "net": r"(?:net|netinput|weightedsum|wx|w\^?tx|activation)s?(\d+)?",
    "h": r"(?:h|hw|hθ|f|ŷ|yhat|ypred|fitted|predicted|predictedy|output|out|o)s?(\d+)?",
    "prediction": r"(?:prediction|pred|predict|predictedvalue)s?(\d+)?",
    "error": (
        r"(?:error|err|e|residual|residue|resid|r)s?(\d+)?|"
        r"\(?(?:[yt]|target|actual)-(?:net|h|ŷ|output|o|z|predicted)\)?|"
        r"\(?(?:net|h|ŷ|predicted)-(?:[yt]|target|actual)\)?"
    ),
    "absolute": r"\|(?:residual|residue|error|r|e|y-h)(\d+)?\||abs(?:olute)?(?:residual|error)",
    "loss": (
        r"(?:total)?(?:squared|absolute)?loss|sse|rss|sae|sad|"
        r"(?:sum|total)(?:of)?(?:the)?(?:squared|absolute)(?:error|residual|deviation)s?"
    ),
    "cost": r"(?:total)?cost",
    "L": r"l[p\d.]+",
    "Lp": r"complexity|(?:‖|\|\|)[xw](?:‖|\|\|)\d?\^\d",
    "norm": r"(?:l?[p\d.∞]+-?)?norm|(?:‖|\|\|)[xw](?:‖|\|\|)(?:[p\d.∞]*|inf)|length|distance",
    "p": r"(?:p|prob|probability|probabilities|proportion|share)(\d+)?",
    "odds": r"odds(\d+)?|p/\(1-p\)",
    "logit": (
        r"(?:logits?|log-?odds|logitlogodds)(\d+)?|logit\(p\)|"
        r"(?:ln|log)\(?(?:odds|p/\(1-p\))\)?"
    ),
    "successes": r"successes|k|#?yes|#y",
    "trials": r"trials|total",
    "xy": r"xy|xlogit",
    "xx": r"xx|x\^2",
    "sum_x": r"sum\(?x\)?",
    "sum_y": r"sum\(?(?:y|logits?)\)?",
    "sum_xy": r"sum\(?x(?:y|logit)\)?",
    "sum_xx": r"sum\(?(?:xx|x\^?2)\)?",
    "mean_x": r"x̄|x-?bar|xmean|mean(?:of)?\(?x\)?",
    "mean_y": r"ȳ|y-?bar|ymean|mean(?:of)?\(?(?:y|logit)\)?",
    "dx": r"dx|\(?x-(?:x̄|xbar|meanx)\)?",
    "dy": r"dy|\(?y-(?:ȳ|ybar|meany)\)?",
    "dxx": r"\(x-(?:x̄|xbar|meanx)\)\^2",
    "dxy": r"\(x-(?:x̄|xbar|meanx)\)\(y-(?:ȳ|ybar|meany)\)",
    "Sxy": r"ss?xy|sum\(x-(?:x̄|xbar)\)\(y-(?:ȳ|ybar)\)",
    "Sxx": r"ss?xx|sum\(x-(?:x̄|xbar)\)\^2",
    "Xt": r"x\^?[t']|xtranspose",
    "XtX": r"\(?x\^?[t']x\)?|xx\^?[t']",
    "penalised": rf"\(?{_XTX}\)?|penali[sz]ed",
    "Xty": r"\(?x\^?[t']y\)?(\d+)?",
    "inverse": (
        rf"(?:\({_XTX}\)|{_XTX}|a)(?:{_INVERSE}|inv|inverse)|"
        rf"inv(?:erse)?(?:of)?(?:\(?(?:{_XTX}|a)\)?)?"
    ),
    "det": r"det(?:erminant)?(?:of)?(?:\(?(?:a|" + _XTX + r")\)?)?|\|a\|",
    "adjugate": rf"adj(?:ugate|oint)?(?:of)?(?:\(?(?:a|{_XTX})\)?)?",
    "numerator": r"num(?:erator)?",
    "denominator": r"den(?:om(?:inator)?)?",
    "product": r"\(?a[@×x]?b\)?|product|c",
    "transpose": r"a\^?[t']|transpose(?:of)?a?",
}
_GIVENS = (
    r"(?:learning)?rate|c|α|alpha|η|eta|λ|lambda|penalty|epochs?|n|x\d*|[yt]\d*|d|targets?|"
    r"actual|inputs?|decimals"
)
_WHEN = {
    "start": r"initial|starting|start|init",
    "before": r"old|before|current|previous|prev",
    "after": r"new|after|updated|next",
    "final": r"final",
}


def squeeze(name: str) -> str:
    """A name without the differences that do not matter.

    >>> squeeze("W_{1}"), squeeze("Σ x_i·y_i")
    ('w1', 'sumxy')
    """
    name = re.sub(r"(?:[Σ∑]|\bsum of\b)(?:_?[ij]\b)?", "sum", name)
    name = re.sub(r"(?<=[xy])_?[ij](?![a-z])|(?<=[xy])_[ij]|(?<=[xXA])\.(?=T)", "", name)
    return re.sub(r"[\s_{}·*@]", "", name.replace("∆", "δ").casefold())


class Vocabulary:
    def __init__(self, problem: Problem) -> None:
        self.problem, data = problem, problem.data
        self.data_names = {squeeze(n) for n in (*data.names, data.target, data.trials_name)} - {
            "trials",
            "",
        }
        method = problem.options.method
        wanted = set(_NAMES) - {"product", "transpose", "norm"}
        wanted -= set() if problem.method.p else {"L", "Lp"}
        if problem.method.exercise:
            wanted = {
                method,
                *{"inverse": ["det", "adjugate"], "norm": ["L", "Lp"]}.get(method, []),
            }
        elif problem.method.steps or problem.evaluates_only:
            wanted &= {*PER_WEIGHT[:3], *FAMILIES, "loss", "cost", "Lp", "absolute"}
        else:
            wanted -= {"dw", "sum"}
        if problem.method.target not in ("counts", "groups"):
            wanted -= {"p", "odds", "logit", "successes", "trials"}
        self.patterns = {family: pattern for family, pattern in _NAMES.items() if family in wanted}
        self.known: dict[str, Meaning | None] = {}

    def __call__(self, name: str) -> Meaning | None:
        """What a name means in this problem; GIVEN for the problem's own numbers."""
        if name not in self.known:
            meaning = self._qualified(name.strip()) if len(name) < 80 else None
            self.known[name] = GIVEN if meaning and meaning.family == GIVEN.family else meaning
        return self.known[name]

    def _qualified(self, name: str) -> Meaning | None:
        """A name, perhaps with a word such as "new", inputs, or a position in a matrix."""
        if meaning := self._bare(name):
            return meaning
        word = squeeze(name)
        for when, pattern in _WHEN.items():
            rest = re.sub(rf"^(?:{pattern})|\(?(?:{pattern})\)?$", "", word)
            if rest != word and (meaning := self._qualified(rest)):
                return meaning._replace(when=when)
        marked = re.fullmatch(r"(.+?)(?:['′]+|\^\(\d+\))", word)  # w1' or w^(2)
        if marked and (meaning := self._bare(marked[1])):
            return meaning._replace(when="after")
        entry = re.fullmatch(r"[a-z]{1,3}(\d),?(\d)", word)  # c12
        if entry and self.problem.options.method == "product" and word[:-2] not in ("a", "b"):
            return Meaning("product", (int(entry[1]), int(entry[2])))
        if not (call := re.fullmatch(r"(.+?)\s*[(\[]([^()\[\]]*)[)\]]", name)):
            return None
        if not (meaning := self._bare(call[1])) or meaning is GIVEN and squeeze(call[1]) != "y":
            return meaning
        values = list(map(read_number, re.split(r"[,;]\s*|\s+", call[2].strip())))
        numbers = tuple(value for value in values if value is not None)
        if len(numbers) < len(values):
            return (
                None if re.search(r"[-+¬]|\bnot?\b", call[2]) else meaning
            )  # as in h(x) or loss(w)
        if meaning.family in MATRICES:
            return meaning._replace(at=tuple(map(int, numbers))) if len(numbers) == 2 else None
        if meaning.family in PER_WEIGHT:
            by_number = name.endswith("]") and not meaning.at and len(numbers) == 1
            return meaning._replace(at=(int(numbers[0]),)) if by_number else meaning
        return (Meaning("h") if meaning is GIVEN else meaning)._replace(inputs=numbers)

    def _bare(self, name: str) -> Meaning | None:
        word, problem = squeeze(name), self.problem
        if name.strip() == "A" and not problem.method.exercise:
            return GIVEN if word in self.data_names else None  # a matrix, and not the slope a
        if word == "j" and name.strip() == "J" and problem.method.p:
            return Meaning("cost")
        if "w" in self.patterns and (weight := self._special_weight(word)):
            return weight
        if name.strip() == "X" and "XtX" in self.patterns:
            return Meaning("X")
        if word == "z":  # lecture 2's output; elsewhere the usual letter for the weighted sum
            return Meaning({"class": "h", "number": "net"}.get(problem.method.target, "logit"))
        if problem.options.method == "norm" and word in ("sum", "l1"):  # for p = 1 there is no root
            return Meaning("norm" if problem.options.p == 1 else "Lp")
        if problem.method.exercise and word in ("answer", "result"):
            return Meaning(problem.options.method)
        for family, pattern in self.patterns.items():
            if match := re.fullmatch(pattern, word):
                numbers = [int(group[:9]) for group in match.groups() if group]
                if family in PER_WEIGHT:
                    return Meaning(family, tuple(numbers))
                return Meaning(family, row=numbers[0] if numbers else None)
        givens = "a|b|p|x" if problem.method.exercise else _GIVENS
        return GIVEN if word in self.data_names or re.fullmatch(givens, word) else None

    def _special_weight(self, word: str) -> Meaning | None:
        for family, prefix in (("w", ""), ("dw", _CHANGE)):
            if re.fullmatch(prefix + _BIAS, word):
                return Meaning(family, (0,))
            if re.fullmatch(prefix + "(?:θ|theta|threshold)", word):
                return Meaning(family, (0,), sign=-1)
        features = list(map(squeeze, self.problem.feature_names))
        if word == "a" and len(features) == 1 and self.problem.options.bias:
            return Meaning("w", (1,))  # or the intercept: see Collector.finished
        if word == "c" and len(features) == 1 and not self.problem.method.steps:
            return Meaning("w", (0,))  # y = mx + c
        if word in ("slope", "m") and len(features) == 1:
            return Meaning("w", (1,))
        if named := re.fullmatch(rf"(?:weight|coefficient|beta|theta|{_W})\(?(.+?)\)?", word):
            for i, feature in enumerate(features, 1):
                if named[1] in (feature, f"for{feature}", f"of{feature}", f"on{feature}"):
                    return Meaning("w", (i,))
        return None

    def rows_at(self, inputs: tuple[object, ...]) -> list[int]:
        """The rows of the data, from 1, that have these inputs."""
        return [j for j, row in enumerate(zip(*self.problem.data.inputs), 1) if row == inputs]
