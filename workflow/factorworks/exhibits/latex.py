"""Exhibits as LaTeX floats that fit a 12-point article with one-inch margins.

Tables need booktabs and figures graphicx. The sizes of type are set here, so that the fit does not
depend on the document's.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from factorworks.exhibits import fitting
from factorworks.exhibits.glossary import convention_name
from factorworks.exhibits.latex_text import escape, foreign
from factorworks.exhibits.statistics import STATISTICS
from factorworks.exhibits.table import Section, Table

# In points: the text block of letter paper is 650 high, and that of A4 is 452 wide.
PAGE_WIDTH, PAGE_HEIGHT = 450, 650
SIZES = {9: 9.25, 8: 8.5}  # each with its em; the smaller is used if it saves a page or a cut
NOTES_SIZE, CAPTION_SIZE = 8, 12
HEADS = {each.label: each.latex for each in STATISTICS.values() if each.latex}
CONTINUED = "The notes are on the table's first page."
OTHER_SCRIPT = "needs XeLaTeX or LuaLaTeX and a font with its letters"


class Piece(NamedTuple):
    """A section, or a part of one, with the width of each column in ems."""

    section: Section
    widths: list[float]


def to_latex(table: Table, label: str) -> str:
    """One float for each convention, and more where it runs over a page."""
    floats, blocks = [], table.blocks()
    for convention, sections in blocks.items():
        notes = " ".join(filter(None, [table.conventions.get(convention), *table.notes]))
        title = f"{table.title}. {convention_name(convention)}" if len(blocks) > 1 else table.title
        layouts = {size: _pages(sections, size, title, notes) for size in SIZES}
        size = min(SIZES, key=lambda size: (len(layouts[size]), sum(map(len, layouts[size]))))
        for i, page in enumerate(layouts[size]):
            name = _label(f"{label} {convention} {i or ''}")
            caption = rf"\caption{{{escape(title)}}}"
            if i:
                caption = rf"\addtocounter{{table}}{{-1}}\caption[]{{{escape(title)}, continued}}"
            lines = [
                r"\begin{table}[!htbp]",
                rf"{caption}\label{{tab:{name}}}",
                _notes(CONTINUED if i else notes),
                rf"{_type(size)}\setlength{{\tabcolsep}}{{{fitting.GAP / 2}em}}",
                *_tabulars(page),
                r"\end{table}",
            ]
            floats.append("\n".join(lines))
    return _file("booktabs", [table.in_csv, *table.inputs], "\n\n".join(floats))


def figure_latex(title: str, notes: list[str], inputs: list[str], file: str, label: str) -> str:
    """A float with the figure in `file`, its caption and its notes."""
    height = max(_room(title, " ".join(notes)) / PAGE_HEIGHT, 0.4) - 0.02
    size = rf"width=\linewidth,height={height:.2f}\textheight,keepaspectratio"
    lines = [
        r"\begin{figure}[!htbp]",
        rf"{{\centering\includegraphics[{size}]{{{file}}}\par}}",
        rf"\caption{{{escape(title)}}}\label{{fig:{_label(label)}}}",
        _notes(" ".join(notes)),
        r"\end{figure}",
    ]
    return _file("graphicx", inputs, "\n".join(lines))


def document(title: str, folder: str, exhibits: Sequence[str]) -> str:
    """An article of some exhibits. It compiles in their folder, or where results/ lies."""
    inputs = "\n".join(rf"\input{{{name}.tex}}\clearpage" for name in exhibits)
    return rf"""% Every table and figure of the study. Compile it with: pdflatex exhibits
% A name in a script other than Latin or Greek {OTHER_SCRIPT}.
\documentclass[12pt]{{article}}
\usepackage[margin=1in]{{geometry}}
\usepackage{{booktabs,graphicx,iftex}}
\ifPDFTeX\else
  \usepackage{{fontspec}}
  % \setmainfont{{Noto Serif}}
  \tracinglostchars=3 % a letter that the font lacks is an error
\fi
\makeatletter\def\input@path{{{{{folder}/}}}}\makeatother
\graphicspath{{{{{folder}/}}}}
\begin{{document}}
\section*{{\raggedright {escape(title)}}}
\listoftables
\listoffigures
\clearpage
{inputs}
\end{{document}}
"""


def _file(package: str, comments: list[str], body: str) -> str:
    """With comments at its head. Under pdfLaTeX, another script stops with a plain message."""
    comments = [rf"Needs \usepackage{{{package}}}.", *filter(None, comments)]
    if letters := foreign(body):
        comments.append(f"This exhibit {OTHER_SCRIPT}: {letters}")
        body = (
            rf"\ifdefined\Umathchar\else\errmessage{{This exhibit {OTHER_SCRIPT}}}\fi" + f"\n{body}"
        )
    return "".join(f"% {' '.join(comment.split())}\n" for comment in comments) + body + "\n"


def _label(text: str) -> str:
    return re.sub(r"[^A-Za-z0-9]+", "-", text).strip("-")


def _type(size: int) -> str:
    return rf"\linespread{{1}}\fontsize{{{size}}}{{{size + 2}}}\selectfont"


def _notes(text: str) -> str:
    text = text.replace("† ", "†\xa0")
    return rf"\par\smallskip{{{_type(NOTES_SIZE)}\sloppy\noindent {escape(text)}\par}}\smallskip"


def _room(title: str, notes: str) -> float:
    """The points that a caption and its notes leave of a page."""
    caption = fitting.wrapped(f"Table 10: {title}, continued", PAGE_WIDTH / CAPTION_SIZE)
    lines = fitting.wrapped(notes, PAGE_WIDTH / SIZES[NOTES_SIZE])
    return PAGE_HEIGHT - 20 - len(caption) * (CAPTION_SIZE + 3) - len(lines) * (NOTES_SIZE + 2)


# ---- Cutting a table into pages


def _pieces(sections: list[Section], room: float) -> Iterator[Piece]:
    """Neighbours with the same heads get the same widths if they can, so as to share a header."""
    parts = [part for section in sections for part in fitting.side_by_side(section, room)]
    for _, same in groupby(parts, key=lambda part: part.heads):
        alike = list(same)
        for together in [alike] if fitting.least_width(alike) <= room else [[s] for s in alike]:
            widths = fitting.shared_out(fitting.column_widths(together), room)
            yield from (Piece(section, widths) for section in together)


def _pages(sections: list[Section], size: int, caption: str, notes: str) -> list[list[Piece]]:
    """A section is cut only if no page could hold it, or on the first. Heights are in lines."""
    room, later_room = (_room(caption, text) / (size + 2) for text in (notes, CONTINUED))
    width = PAGE_WIDTH / SIZES[size]
    pages: list[list[Piece]] = [[]]
    for piece in _pieces(sections, width):
        lines, heights = piece.section.lines, _line_heights(piece)
        title = len(fitting.wrapped(" ".join(_title_parts(piece.section)), width)) + 0.8
        while lines:
            shares_header = pages[-1] and _alike(pages[-1][-1]) == _alike(piece)
            top = title if shares_header else title + _header_height(piece)
            count = sum(top + sum(heights[: n + 1]) <= room for n in range(len(lines)))
            fits_a_page = title + _header_height(piece) + sum(heights) <= later_room
            if pages[-1] and count < len(lines) and (fits_a_page or count < 4):
                pages.append([])
                room = later_room
                continue
            count = max(count, 1)
            pages[-1].append(Piece(replace(piece.section, lines=lines[:count]), piece.widths))
            room -= top + sum(heights[:count])
            lines, heights = lines[count:], heights[count:]
    return pages


def _alike(piece: Piece) -> object:
    return piece.section.heads, piece.widths


def _line_heights(piece: Piece) -> list[float]:
    heights, current = [], ""
    for family, label, places in piece.section.lines:
        columns = [[label], *([cell.text for cell in cells] for cells in places)]
        height = max(
            sum(len(fitting.wrapped(text, width)) for text in texts)
            for texts, width in zip(columns, piece.widths, strict=True)
        )
        heights.append(height + 1.2 if family and family != current else height)
        current = family
    return heights


def _header_height(piece: Piece) -> float:
    heads = zip(piece.section.heads, piece.widths[1:], strict=True)
    height = 1.6 + max(len(fitting.wrapped(head, width)) for (_, head), width in heads)
    groups = [len(fitting.wrapped(group, width)) + 0.5 for group, _, width in _groups(piece)]
    return height + max(groups, default=0)


def _groups(piece: Piece) -> Iterator[tuple[str, range, float]]:
    """Each group of heads, with its columns and their joint width."""
    first = 1
    for group, count in piece.section.groups:
        width = sum(piece.widths[first : first + count]) + (count - 1) * fitting.GAP
        yield group, range(first, first + count), width
        first += count


# ---- Writing one page


def _tabulars(page: list[Piece]) -> Iterator[str]:
    for _, same in groupby(page, key=_alike):
        together = list(same)
        prose = {at for piece in together for at in piece.section.prose}
        sides = "".join("l" if at in prose else "r" for at in range(len(together[0].section.heads)))
        yield r"\noindent\begin{tabular*}{\linewidth}{@{\extracolsep{\fill}}l" + sides + "@{}}"
        yield r"\toprule"
        if len(together) > 1:
            yield from _header(together[0])
        for i, piece in enumerate(together):
            if i:
                yield r"\midrule"
            yield from _title(piece.section)
            if len(together) == 1:
                yield from _header(piece)
            yield from _lines(piece)
        yield "\\bottomrule\n\\end{tabular*}\\par"


def _title_parts(section: Section) -> list[str]:
    return [section.title, f"({section.sample})" if section.sample else ""]


def _title(section: Section) -> Iterator[str]:
    title, sample = map(escape, _title_parts(section))
    if title or sample:
        box = rf"\parbox[t]{{\linewidth}}{{\centering\textit{{{title}}} {sample}\strut}}"
        yield rf"\makebox[0pt][l]{{{box}}} \\[2pt]"


def _header(piece: Piece) -> Iterator[str]:
    spans, rules = [""], []
    for group, columns, width in _groups(piece):
        text = _boxed(group, width, "b", r"\centering")
        spans.append(rf"\multicolumn{{{len(columns)}}}{{c}}{{{text}}}")
        if group:
            rules.append(rf"\cmidrule{{{columns.start + 1}-{columns.stop}}}")
    if piece.section.groups:
        yield " & ".join(spans) + r" \\ " + "".join(rules)
    heads = [
        HEADS.get(head) or _boxed(head, width, "b", r"\raggedleft")
        for (_, head), width in zip(piece.section.heads, piece.widths[1:], strict=True)
    ]
    yield " & ".join(["", *heads]) + r" \\"
    yield r"\midrule"


def _lines(piece: Piece) -> Iterator[str]:
    current = ""
    for family, label, places in piece.section.lines:
        if family and family != current:
            yield rf"\addlinespace[2pt]\makebox[0pt][l]{{\textit{{{escape(family)}}}}} \\"
        current = family
        for depth in range(max(1, *map(len, places))):
            texts = ["" if depth else label]
            texts += [cells[depth].text if depth < len(cells) else "" for cells in places]
            yield " & ".join(map(_boxed, texts, piece.widths)) + r" \\"


def _boxed(text: str, width: float, level: str = "t", ragged: str = r"\raggedright") -> str:
    """A text that wraps if it is wider than its column."""
    if len(fitting.wrapped(text, width)) == 1:
        return escape(text)
    return rf"\parbox[{level}]{{{width:.1f}em}}{{{ragged}\strut {escape(text)}\strut}}"
