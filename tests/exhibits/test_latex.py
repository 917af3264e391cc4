"""Whatever a table holds, it compiles and stays on the page."""

import random
import re

from factorworks.exhibits import latex_text
from factorworks.exhibits.latex import document, to_latex
from factorworks.exhibits.latex_text import escape, foreign
from factorworks.exhibits.table import Cell, Table
from pages import needs_tex, typeset


def complaints(tables, folder):
    for number, table in enumerate(tables):
        (folder / f"t{number}.tex").write_text(to_latex(table, f"t{number}"), encoding="utf-8")
    article = document("All", ".", [f"t{number}" for number in range(len(tables))])
    (folder / "all.tex").write_text(article)
    return typeset(folder / "all.tex", folder)


def named(names):
    return Table("Names", [Cell("", "", "", 1, text="1", line=n, head="AD") for n in names], [])


def test_greek_letters_accents_and_symbols_become_commands():
    assert escape("ΔLiq") == r"$\Delta$Liq"
    assert escape("β̂ x₁ Ω") == r"$\hat{\beta}$ x$_{1}$ $\Omega$"
    assert escape("Pástor") == escape("Pa\u0301stor") == r"P\'{a}stor"
    assert escape("a--b") == "a-{}-b"


@needs_tex
def test_every_latin_and_greek_letter_and_listed_symbol_compiles(tmp_path):
    letters = [*map(chr, range(0x391, 0x3A2)), *map(chr, range(0x3A3, 0x3CF))]
    letters += [*map(chr, range(0x21, 0x7F)), *map(chr, range(0xC0, 0x126)), *"łŁőşșțžệ²³⁻₂ᵢ"]
    letters += [*latex_text.IN_TEXT, *latex_text.IN_T1, *latex_text.IN_MATH]
    names = ["".join(letters[first : first + 12]) for first in range(0, len(letters), 12)]
    assert foreign(to_latex(named(names), "")) == ""
    assert complaints([named(names)], tmp_path) == []


@needs_tex
def test_another_script_names_the_engine_that_it_needs(tmp_path):
    assert "XeLaTeX or LuaLaTeX and a font with its letters: 动量й" in to_latex(
        named(["动量й"]), ""
    )
    assert "needs XeLaTeX or LuaLaTeX" in complaints([named(["动量"])], tmp_path)[0]


def any_table(seed):
    rng = random.Random(seed)

    def words(most):
        vocabulary = ["RMW", "MOMENTUM", "of", "small", "WML", "portfolios", "illiquidity", "25"]
        return " ".join(rng.choices(vocabulary, k=rng.randint(1, most)))

    grouped, cells = rng.random() < 0.5, []
    for _ in range(rng.randint(1, 3)):
        section, groups = words(25), [words(4) if grouped else "" for _ in range(3)]
        heads = [(rng.choice(groups), f"{words(3)} {i}") for i in range(rng.choice([1, 4, 9, 25]))]
        longest = rng.choice([1, 12])
        for row in range(rng.choice([2, 12, 70])):
            place = {"section": section, "line": f"{words(longest)} {row}"}
            for at, (group, head) in enumerate(heads):
                text = words(20) if at == 2 else f"−{len(cells):,}.25"
                cells.append(Cell("", "", "", 1, text=text, group=group, head=head, **place))
    return Table(words(15), cells, [words(250)])


@needs_tex
def test_tables_of_any_shape_fit_a_12_point_article_and_lose_no_number(tmp_path):
    tables = [any_table(seed) for seed in range(10)]
    assert complaints(tables, tmp_path) == []
    for number, table in enumerate(tables):
        written = re.findall(r"\$-\$([\d,.]+)", (tmp_path / f"t{number}.tex").read_text())
        assert sorted(written) == sorted(c.text[1:] for c in table.cells if c.text[0] == "−")
