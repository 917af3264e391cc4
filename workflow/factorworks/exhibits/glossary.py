"""What conventions and terms mean. Each statistic's meaning is in statistics.py."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from factorworks.exhibits.statistics import BETA, Statistic

# The scale of σ and the fusing paper's protocols each have one convention called `published`.
SIGMA_SCALES = {
    "per-year": "σ is in percent per year.",
    "published": "σ is on the scale that reproduces the paper's tables: 2% is 0.02 applied to "
    "returns in percent per month, which is 0.24% a year.",
}
PROTOCOLS = {
    "real-time": "Real time: weights as in the paper's equations; each period's weights, γ and w "
    "come from earlier periods only.",
    "tables-real-time": "Real time, with weights as in the paper's tables (the eigenvectors "
    "applied to unscaled returns).",
    "published": "Under the conventions inferred from the paper's print, so these cells are fitted "
    "rather than predicted. Three use the future: each month is in its own estimation window, its "
    "γ is picked by its own return, and OW takes the printed w.",
}
NAMES = {
    "real-time": "Real time",
    "tables-real-time": "Real time, with the tables' weights",
    "published": "Inferred conventions",
    "per-year": "σ per year",
    "text": "As the text says",
}


def convention_name(convention: str) -> str:
    """In words. "Published" is kept off the page, where it would seem to mean the print."""
    return NAMES.get(convention, convention.replace("-", " ").capitalize())


# Each printed number is graded twice. These are the conventions of the cells behind each grade.
AS_PUBLISHED = ("", "published")
AS_TEXT = ("", "per-year", "real-time", "text")
SIGNS = {"match": "✓", "differs": "✗", "stand-in": "◇", "unavailable": "?", "not comparable": "≠"}
# In every report on the papers.
GRADING = {
    "Printed": "The number as the paper prints it.",
    "Match": "Ours is within the tolerance of the printed number: half a unit of its last digit, "
    "plus an allowance for revisions to the data. The allowance is about the 95th percentile of "
    "that kind of statistic's move between French's files of June 2020 and recent ones; no printed "
    "number enters it. A cell outside the tolerance differs.",
    "As the text says": "Computed from the paper's equations and words alone: out of sample with "
    "nothing from the future, and with σ per year.",
    "Inferred conventions": "Departures from the text that bring our numbers near the printed "
    "ones. We found them by trying candidates against the print, and have not seen the authors' "
    "code, so a match under them is a fit and confirms nothing. CSV files call them 'published'.",
    "Stand-in": "Public data in place of data that we cannot get, marked †. A cell that rests on a "
    "stand-in or on a shorter sample never counts as a match, however near it comes.",
}
# In a report that uses them.
TERMS = {
    "Real time": "Each period's weights and settings come from earlier periods only.",
    "Out of sample": "On periods after the first estimation window. In sample is on the periods "
    "that the weights were fitted to.",
    "σ": "The prior standard deviation of alpha: 0 is full faith in the model, and a large σ "
    "trusts the data alone.",
    "(US)": "A model from the literature, with its authors' US factors.",
    "H-L": "High minus low: long in one extreme portfolio of a sort, and short in the other.",
    "PCA": "Principal components of the assets' covariance matrix.",
    "RP-PCA": "Lettau and Pelger's risk-premium PCA, which also weighs the mean returns, by γ.",
    "SR-PCA": "RP-PCA of returns scaled so that each asset's variance is its Sharpe ratio's size.",
    "ISR-PCA": "The lowest components of returns divided by their means, whose variances are "
    "inverse squared Sharpe ratios.",
    "EW": "The equally weighted blend of SR-PCA and ISR-PCA.",
    "OW": "The blend of SR-PCA and ISR-PCA whose weight w gives the highest Sharpe ratio.",
    "Corr-PCA": "Principal components of the assets' correlation matrix.",
    "RX-HML": "The currency factors of Lustig, Roussanov and Verdelhan: RX is the mean excess "
    "return, and HML is the carry trade.",
    "HJ": "Hansen and Jagannathan's distance: how far a model's discount factor is from any that "
    "prices the test assets.",
    "GLS": "Generalised least squares, which weights by the assets' inverse covariance matrix.",
    "Tangency": "The portfolio with the highest Sharpe ratio in the estimation window.",
    "Ridge": "The tangency portfolio, with a constant added to each asset's variance.",
    "1/N": "Equal weights on all the assets.",
    "Ledoit-Wolf": "The tangency portfolio under Ledoit and Wolf's shrunk covariance matrix.",
}
# For those of the built-in models that a report shows.
MODELS = {
    "CAPM": "The market alone.",
    "FF3": "Fama and French's market, size and value factors.",
    "FF5": "FF3 with profitability and investment.",
    "FF6": "FF5 with momentum.",
    "BKRS": "Barillas, Kan, Robotti and Shanken's FF6, with monthly value and cash profitability.",
    "q4": "Hou, Xue and Zhang's market, size, investment and return on equity.",
    "q5": "q4 with expected growth.",
    "BS": "Barillas and Shanken's six factors.",
    "SY": "Stambaugh and Yuan's market, size and two mispricing factors.",
    "DHS": "Daniel, Hirshleifer and Sun's market and two behavioural factors.",
}


class Term(NamedTuple):
    label: str
    meaning: str

    @property
    def anchor(self) -> str:
        return self.label.replace(" ", "-")


def described(each: Statistic) -> Term:
    """All loadings share one entry."""
    return Term("β" if each.key.startswith(BETA) else each.label, each.meaning)


def glossary(
    statistics: Iterable[Statistic], models: Iterable[str], text: str, graded: bool
) -> list[Term]:
    """Some statistics and models, and the terms in `text`. Meanings of one label are joined."""
    terms = [described(each) for each in statistics]
    terms += [Term(model, MODELS[model]) for model in models if model in MODELS]
    terms += [Term(*item) for item in GRADING.items() if graded]
    for label, meaning in TERMS.items():
        if re.search(rf"(?<![\w-]){re.escape(label)}(?![\w-])", text, re.IGNORECASE):
            terms.append(Term(label, meaning))
    meanings: dict[str, list[str]] = {}
    for label, meaning in dict.fromkeys(terms):
        meanings.setdefault(label, []).append(meaning)
    return [Term(label, " Or: ".join(meanings[label])) for label in sorted(meanings, key=str.lower)]
