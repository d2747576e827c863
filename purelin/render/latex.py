"""A report as a LaTeX document."""

import re
from collections.abc import Sequence

from purelin.render.document import Block, Heading, Step, Table, Text, printable

_PREAMBLE = r"""\documentclass{article}
\usepackage[margin=2cm]{geometry}
\usepackage{amsmath,graphicx,longtable}
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.6em}
\raggedright
\begin{document}"""
_SYMBOLS = {
    "·": r"\cdot",
    "−": "-",
    "≈": r"\approx",
    "←": r"\leftarrow",
    "↔": r"\leftrightarrow",
    "Σ": r"\sum",
    "Δ": r"\Delta",
    "α": r"\alpha",
    "λ": r"\lambda",
    "θ": r"\theta",
    "≥": r"\ge",
    "‖": r"\|",
    "…": r"\dots",
    "×": r"\times",
    "∞": r"\infty",
    "ȳ": r"\bar y",
}
_GREEK = "alpha beta gamma delta epsilon zeta eta theta kappa mu pi rho sigma tau phi chi psi omega"
_SYMBOLS |= {letter: f"\\{name}" for letter, name in zip("αβγδεζηθκμπρστφχψω", _GREEK.split())}
_SPECIAL = {
    **{c: "\\" + c for c in "&%#{}"},
    **{c: rf"\texttt{{\char{ord(c)}}}" for c in '\\~^_$"'},
    **{c: f"${c}$" for c in "<>|"},
    **{c: f"{{{c}}}" for c in "[]*"},
}
_COLUMNS_THAT_FIT = 7
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ᵀ"
_LOWERED = str.maketrans(_RAISED, "0123456789-T")


def write_latex(blocks: Sequence[Block]) -> str:
    return "\n\n".join([_PREAMBLE, *map(_block, blocks), r"\end{document}"])


def _block(block: Block) -> str:
    if isinstance(block, Heading):
        return rf"\{'sub' * (block.level - 1)}section*{{{_words(block.text)}}}"
    if isinstance(block, Text):
        return _words(block.text)
    if isinstance(block, Step):
        remark = rf" \quad ({_words(block.remark)})" if block.remark else ""
        return rf"$\displaystyle {_math(block.math)}${remark}"
    if isinstance(block, Table):
        columns = ("l" * block.words).ljust(len(block.header), "r")
        header, *rows = (
            " & ".join(map(_words, row)) + r" \\" for row in (block.header, *block.rows)
        )
        if len(block.header) > _COLUMNS_THAT_FIT:
            lines = [rf"\begin{{tabular}}{{{columns}}}", header, r"\hline", *rows, r"\end{tabular}"]
            return "\n".join([r"\resizebox{\linewidth}{!}{", *lines, "}"])
        return "\n".join(
            [rf"\begin{{longtable}}[l]{{{columns}}}", header, r"\hline", *rows, r"\end{longtable}"]
        )
    columns = "r" * block.bar + "|" * bool(block.bar) + "r" * (len(block.rows[0]) - block.bar)
    body = " \\\\\n".join(" & ".join(map(_math, row)) for row in block.rows)
    gap = "" if block.caption.endswith("=") else r"\qquad"
    matrix = f"\\left[\\begin{{array}}{{{columns}}}\n{body}\n\\end{{array}}\\right]"
    return f"${_math(block.caption)} {gap} {matrix}$"


def _math(text: str) -> str:
    text = re.sub(r"(?<=\d)e(−?\d+)", r"×10^{\1}", text)
    text = re.sub(r"\b(?<!\\)((?:[A-Za-z]{3,}|if|ln)(?![A-Za-zᵀ]))", r"\\operatorname{\1}", text)
    text = re.sub(r"(?<=[wxRLy}])(\d+)(?![\d.])", r"_{\1}", text)
    text = re.sub(f"[{_RAISED}]+", lambda run: f"^{{{run[0].translate(_LOWERED)}}}", text)
    return "".join(f"{_SYMBOLS[c]} " if c in _SYMBOLS else c for c in text)


def _words(text: str) -> str:
    def one(c: str) -> str:
        if c in _SYMBOLS or c in _RAISED:
            return f"${_math(c).strip()}$"
        return _SPECIAL.get(c, c)

    return "".join(map(one, printable(text)))
