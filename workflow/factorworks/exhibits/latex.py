"""Tables as LaTeX floats. They need the booktabs package and about 16 cm of text width."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from factorworks.exhibits.statistics import STATISTICS
from factorworks.exhibits.table import Cell, Section, Table

LINES_PER_PAGE = 58
ESCAPES = {char: "\\" + char for char in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
    "\n": " ",
    "\r": " ",
    "–": "--",
    "†": r"\dag{}",
}
SYMBOLS = {
    "α": r"\alpha",
    "γ": r"\gamma",
    "σ": r"\sigma",
    "μ": r"\mu",
    "Σ": r"\Sigma",
    "×": r"\times",
}
SYMBOLS |= {"−": "-", "²": "^2", "∞": r"\infty", "≤": r"\le", "√": r"\surd", "β": r"\beta"}
TRANSLATION = str.maketrans(ESCAPES | {char: f"${name}$" for char, name in SYMBOLS.items()})
HEADS = {each.label: each.latex for each in STATISTICS.values() if each.latex}


def escape(text: str) -> str:
    return re.sub(r"(?<=-)(?=-)", "{}", text).translate(TRANSLATION)


def to_latex(table: Table, label: str) -> str:
    """One float for each convention, and more where it runs over a page."""
    floats = []
    for convention, sections in table.blocks().items():
        notes = " ".join(filter(None, [table.conventions.get(convention), *table.notes]))
        title = f"{table.title} ({convention})" if convention else table.title
        pages = list(_pages(sections, LINES_PER_PAGE - len(notes) // 170))
        for i, page in enumerate(pages):
            name = re.sub(r"[^A-Za-z0-9]+", "-", f"{label} {convention} {i or ''}").strip("-")
            caption = escape(f"{title}, continued" if i else title)
            lines = [
                r"\begin{table}[!htbp]\addtocounter{table}{-1}" if i else r"\begin{table}[!htbp]",
                rf"\caption{{{caption}}}\label{{tab:{name}}}",
                rf"\par\smallskip{{\scriptsize {escape(notes)}\par}}\smallskip",
                *_tabulars(page),
                r"\end{table}",
            ]
            floats.append("\n".join(lines))
    comments = [r"Needs \usepackage{booktabs}.", *table.inputs]
    head = "".join(f"% {' '.join(comment.split())}\n" for comment in comments)
    return head + "\n\n".join(floats) + "\n"


def _height(section: Section) -> int:
    families = {family for family, _, _ in section.lines if family}
    rows = sum(
        max(1, *(sum(1 + len(cell.text) // 45 for cell in cells) for cells in places))
        for _, _, places in section.lines
    )
    return rows + len(families) + (4 if section.groups else 2)


def _pages(sections: list[Section], room: int) -> Iterator[list[Section]]:
    room = max(room, 24)
    page: list[Section] = []
    for section in sections:
        step = (
            len(section.lines)
            if _height(section) <= room
            else (room - 4) * len(section.lines) // _height(section)
        )
        for first in range(0, len(section.lines), step):
            piece = replace(section, lines=section.lines[first : first + step])
            if page and sum(map(_height, page)) + _height(piece) > room + 2:
                yield page
                page = []
            page.append(piece)
    yield page


def _tabulars(sections: list[Section]) -> Iterator[str]:
    """Sections with the same heads share a tabular and its header."""
    for heads, same in groupby(sections, key=lambda section: section.heads):
        together = list(same)
        wordy = [_widest(together, i) > 28 for i in range(len(heads))]
        columns = "".join(r"p{.55\linewidth}" if wide else "r" for wide in wordy)
        label_width = max(len(label) for section in together for _, label, _ in section.lines)
        width = label_width + sum(min(_widest(together, i), 50) + 2 for i in range(len(heads)))
        size = r"\footnotesize" if width < 105 else r"\scriptsize"
        yield rf"{{{size}\setlength{{\tabcolsep}}{{2pt}}\noindent"
        yield rf"\begin{{tabular*}}{{\linewidth}}{{@{{\extracolsep{{\fill}}}}l{columns}@{{}}}}"
        yield r"\toprule"
        if len(together) > 1:
            yield from _header(together[0])
        for i, section in enumerate(together):
            if i:
                yield r"\midrule"
            yield from _title(section)
            yield from _header(section) if len(together) == 1 else ()
            yield from _lines(section)
        yield "\\bottomrule\n\\end{tabular*}\\par}"


def _widest(sections: list[Section], column: int) -> int:
    cells = (
        cell for section in sections for _, _, places in section.lines for cell in places[column]
    )
    head = sections[0].heads[column][1]
    return max(6 if head in HEADS else len(head), *(len(cell.text) for cell in cells))


def _title(section: Section) -> Iterator[str]:
    parts = []
    if section.title:
        parts.append(rf"\textit{{{escape(section.title)}}}")
    if section.sample:
        parts.append(escape(f"({section.sample})"))
    if parts:
        box = rf"\parbox[t]{{\linewidth}}{{\centering {' '.join(parts)}\strut}}"
        yield rf"\makebox[0pt][l]{{{box}}} \\[2pt]"


def _header(section: Section) -> Iterator[str]:
    first, spans, rules = 2, [""], []
    for group, width in section.groups:
        spans.append(rf"\multicolumn{{{width}}}{{c}}{{{escape(group)}}}")
        if group:
            rules.append(rf"\cmidrule{{{first}-{first + width - 1}}}")
        first += width
    if section.groups:
        yield " & ".join(spans) + r" \\ " + "".join(rules)
    yield " & ".join(["", *(HEADS.get(head) or escape(head) for _, head in section.heads)]) + r" \\"
    yield r"\midrule"


def _lines(section: Section) -> Iterator[str]:
    current = ""
    for family, label, places in section.lines:
        if family and family != current:
            yield rf"\addlinespace[2pt]\textit{{{escape(family)}}} \\"
        current = family
        for depth in range(max(1, *map(len, places))):
            texts = [_text(cells[depth:]) for cells in places]
            yield " & ".join(["" if depth else escape(label), *texts]) + r" \\"


def _text(cells: list[Cell]) -> str:
    return escape(cells[0].text) if cells else ""
