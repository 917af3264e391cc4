from argparse import Namespace

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure

import factorworks as fw
from factorworks.analyses.sample import load_sample
from factorworks.cli.output import show
from factorworks.exhibits.context import Context
from factorworks.exhibits.latex import to_latex
from factorworks.exhibits.latex_text import escape
from factorworks.exhibits.statistics import STATISTICS, Statistic, Unit
from factorworks.exhibits.table import Cell, Table
from factorworks.exhibits.text import number, to_csv
from factorworks.runtime.exhibits import contents_of
from support import inventory, market


def test_numbers_and_text():
    assert [number(v, 2) for v in (-0.001, -1.5, np.nan, 12345.0)] == [
        "0.00",
        "−1.50",
        "–",
        "12,345.00",
    ]
    assert escape(r"S&P_500 \x{<b>} [1]") == r"S\&P\_500 \textbackslash{}x\{$<$b$>$\} {[}1{]}"
    assert (
        to_csv(pd.DataFrame({"=h": ["=1+1", "a"], "v": [-1.5, 2]})) == "'=h,v\n'=1+1,-1.5\na,2.0\n"
    )


def test_a_long_table_continues_over_pages_and_loses_no_line():
    cells = [Cell("", "", "", 1, text="1", line=f"m{i}", head="AD") for i in range(200)]
    text = to_latex(Table("Long", cells, []), "long")
    assert text.count(r"\begin{table}") == 4 and all(f"m{i} & 1" in text for i in range(200))


def test_a_section_names_the_lines_with_a_sample_of_their_own():
    samples = dict.fromkeys("abc", "1972 to 2015") | {"DHS": "1972 to 2014"}
    cells = [Cell("", "", "", 1, sample=sample, line=line) for line, sample in samples.items()]
    assert Table("", cells, []).blocks()[""][0].sample == "1972 to 2015; DHS: 1972 to 2014"


def test_plots_draw_the_librarys_numbers_on_the_callers_axes():
    returns, factors = market(0, 300, 8)
    first, second, third = Figure().subplots(3)
    assert fw.plot_alphas(fw.pricing_errors(returns, factors), 0.2, ax=first) is first
    assert np.hypot(*first.texts[0].xy) == pytest.approx(fw.average_distance(returns, factors))
    record = fw.walk_forward(returns, "pca", 2)
    (line,) = fw.plot_cumulative({"_mine": record.returns}, 12, ax=second).lines
    assert np.diff(line.get_ydata(), prepend=0).std() * np.sqrt(12) == pytest.approx(12)
    assert second.get_legend().get_texts()[0].get_text() == "_mine"
    table = fw.compare(returns, factors, {"one": ["f0"], "all": list(factors)})
    assert (
        list(fw.plot_distances(table, ax=third).lines[0].get_xdata()) == sorted(table["AD"])[::-1]
    )


def test_an_unknown_statistic_or_one_that_the_results_lack_raises(tmp_path):
    contents = contents_of(inventory(tmp_path), "sample", "models")
    context = Context(contents, {}, {})
    assert context.cells("sample-sorts", "FF3", {"AD": 0.1234}, ["AD"])[0].text == "0.123"
    with pytest.raises(fw.InputError, match=r"statistic 'RMSE_alfa'\. Did you mean RMSE_alpha"):
        context.cells("sample-sorts", "FF3", {"RMSE_alfa": 0.1}, ["RMSE_alfa"])
    with pytest.raises(fw.InputError, match="column of these results 'MAE'"):
        context.cells("sample-sorts", "FF3", {"AD": 0.1}, ["MAE"])


def test_a_new_statistic_follows_its_unit_into_a_decimal_csv(monkeypatch, capsys):
    options = Namespace(format="csv", units="decimal")
    table, sample = (
        pd.DataFrame({"median_alpha": [2.0], "GRS": 3.0}),
        load_sample(*market(0, 30, 2)),
    )
    with pytest.raises(fw.InputError, match="statistic 'median_alpha'"):
        show(options, table, sample, "")
    monkeypatch.setitem(
        STATISTICS, "median_alpha", Statistic("median_alpha", "Median", "", Unit.RETURN)
    )
    show(options, table, sample, "")
    assert capsys.readouterr().out.splitlines()[1] == "0,0.02,3.0"
