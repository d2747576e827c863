"""Taking Markdown, LaTeX and typography off a line, so that only the mathematics is left."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

_CHARACTERS = str.maketrans(
    {
        **dict(zip("₀₁₂₃₄₅₆₇₈₉ᵢⱼ", "0123456789ij")),
        **dict.fromkeys("−–‐‒", "-"),
        **dict.fromkeys("\xa0\u202f\u2009", " "),
        **dict.fromkeys("`$\u200b\ufeff", ""),
        **dict(zip("⎡⎢⎣⎤⎥⎦│＝⋅∙⊤’", "[[[]]]|=··T'")),
        "²": "^2",
        "ᵀ": "^T",
        **{c: unicodedata.normalize("NFKC", c).replace("⁄", "/") for c in "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"},
        "\u0302": "",  # the hat of β̂; ŷ is one character
    }
)
_COMMANDS = {
    "Delta": "Δ",
    "beta": "β",
    "theta": "θ",
    "alpha": "α",
    "lambda": "λ",
    "sum": "Σ",
    "cdot": "·",
    "times": "×",
    "approx": "≈",
    "leftarrow": "←",
    "gets": "←",
    "top": "T",
    "rightarrow": "→",
    "to": "→",
    "Rightarrow": "→",
    "partial": "∂",
    "ln": "ln",
    "quad": ";",
    "mid": "|",
    "sqrt": "√",
    "lVert": "‖",
    "rVert": "‖",
    "infty": "∞",
}
_REWRITES = [
    (r"⁻¹", "^-1"),
    (r"~~[^~]*~~", ""),  # struck out
    (r"(?<=[=\s|])_+(?= ?[-\d.])|(?<=\d)_+(?![\w{])", ""),  # what is left of a blank
    (r"\\frac(\d)(\d)", r"\1/\2"),
    (r"\\begin\{[bpv]?matrix\}", "[["),
    (r"\\end\{[bpv]?matrix\}", "]]"),
    (r"\\(?:begin|end)\{\w+\*?\}|\\[()]|^\\\[|\\\]$|\\[,;!]|&(?=\s*[=≈])", ""),
    (r"\\(?:text|mathrm|mathbf|boxed|operatorname)\{([^{}]*)\}", r"\1"),
    (r"\\hat\s*\{?y\}?", "ŷ"),
    (r"\\x(?:right)?arrow\{[^{}]*\}", "→"),
    (r"\\bar\s*\{?([xy])\}?", r"\1bar"),
    (r"\\[dt]?frac\{(-?[\d.]+)\}\{([\d.]+)\}", r"\1/\2"),
    (r"\\[dt]?frac\{p\}\{1 ?- ?p\}", "(p/(1-p))"),
    (r"\\\|(\w)\\\|", r"‖\1‖"),
    (r"^>>> ?([^=]*)$", r"\1 ="),  # a pasted Python session
    (r"\b(?:np\.)?(?:array|Matrix)\(", "("),
    (r"\{,\}", ","),
    (r"\\([^\w\s\\]|_)", r"\1"),  # Markdown's escapes
    (r"(?<=[\w)])\*\*2\b", "^2"),
    (r"\*\*|(?<![\w(])__(?=\w+__(?!\())|(?<=\d)__(?!\w)|</?(?:b|i|sub|strong|em)>", ""),
    (r"(?<![\w)\s])\*|^\*(?=\w)|(?<=\d)\*(?=\s*$|[,;.]\s)", ""),
    (r"^\s*(?:[-+*•>]|#{1,6}|\d{1,2}[.)]|\(?[a-h]\))\s+(?=[^\d\s.-])", ""),  # bullets
    (r"(?<=\d) ?[×x·*] ?10\^[({]?(-?\d+)[)}]?", r"e\1"),
    (r">=", "≥"),
    (r"<=", "≤"),
    (r"=>|->|⇒|⟹", "→"),
    (r"<-(?=\s)|:=|==|~=|≅|≃|=\s*[~≈]", "="),
]


def _augmented(array: re.Match[str]) -> str:
    rows, n = (row.split("&") for row in array[2].split("\\\\") if row.strip()), len(array[1])
    return "".join(f"[{' '.join(row[:n])} | {' '.join(row[n:])}]" for row in rows)


def plain_lines(raw: Iterable[str]) -> Iterator[str]:
    """A sheet's lines, with a LaTeX table's as a Markdown table's."""
    in_table = False
    for line in raw:
        edge = re.search(r"\\(begin|end)\{tabular\}", line)
        in_table = edge[1] == "begin" if edge else in_table
        if edge or line.strip().startswith("```"):
            yield ""
        elif in_table and "&" in line:
            yield unmarked("|" + line.partition("\\\\")[0].replace("&", "|") + "|")
        else:
            yield unmarked(line)


def unmarked(line: str) -> str:
    r"""
    >>> print(unmarked(r"- **$\Delta w_{1}$** ≈ −.4"))
    Δw_{1} ≈ -.4
    """
    line = re.sub(r"(?<=\d)[\u202f\u2009](?=\d{3})", "", line)  # thin spaces group thousands
    line = unicodedata.normalize("NFC", line).translate(_CHARACTERS)
    line = re.sub(r"\\begin\{array\}\{([clr]+)\|[clr]+\}(.*?)\\end\{array\}", _augmented, line)
    ends_rows = "matrix}" in line or re.search(r"&(?!\s*[=≈])", line)
    line = line.replace("\\\\", "] [") if ends_rows else line.removesuffix("\\\\")
    for pattern, replacement in _REWRITES:
        line = re.sub(pattern, replacement, line)
    return re.sub(r"\\([A-Za-z]+) ?", lambda command: _COMMANDS.get(command[1], ""), line)
