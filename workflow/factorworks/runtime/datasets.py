"""The built-in data by name, found and cached as the workflow does it, but without Snakemake."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from factorworks.config.data import Factor, Portfolios
from factorworks.config.files import defaults
from factorworks.config.french import (
    BILL_RATE,
    add_file,
    add_portfolio_file,
    holds_factors,
    library_name,
)
from factorworks.errors import MissingData, unknown
from factorworks.frames.named import NamedTable
from factorworks.names import distinct
from factorworks.runtime.inventory import Inventory
from factorworks.runtime.summary import missing_data
from factorworks.runtime.tables import Tables
from factorworks.sources.catalogue import library_names
from factorworks.sources.locate import Locator, mirrors, offline
from factorworks.sources.registry import Source

FRENCH = "french:"
FACTORS = "factors"
SAMPLE_FACTORS = "sample-factors"
US_DATA = "the built-in US data"
# Unless the caller sets up logging, Python prints these warnings on standard error.
log = logging.getLogger("factorworks")


def load(name: str) -> pd.DataFrame:
    """Built-in data in percent, with a row per period. Test assets are excess returns.

    `name` is "factors" for all 17, a published model such as "FF5" for its own, a set of test
    assets such as "ff-150" or "fx-USD", or "french:" and any file of Ken French's library.
    `datasets` lists them. Each series has all its periods, with NaN outside them.

    Files come from resources/raw/, then FACTORWORKS_MIRROR, then the publisher. A stand-in, or a
    factor whose source cannot be had, is reported on standard error and in `attrs["notes"]`.

    >>> load("sample-industries").shape
    (819, 12)
    """
    data = BuiltInData()
    frame = data.table(name).frame
    frame.attrs = {"notes": data.notes}
    for note in data.notes:
        log.warning(note)
    return frame


def datasets(french: bool = False) -> pd.Series:
    """What `load` takes, with a description of each. With `french`, the files of his library.

    >>> datasets()["ff-25"]
    '25 size and book-to-market portfolios'
    """
    data = BuiltInData()
    titles = data.titles()
    if french:
        titles = {
            FRENCH + name: "Factors" if holds_factors(name) else "Portfolios"
            for name in library_names(data.inventory.locator)
        }
    return pd.Series(titles, dtype=str, name="holds").rename_axis("name")


class BuiltInData:
    """Builds tables on demand. `notes` gathers what a user must know about those built so far."""

    def __init__(self) -> None:
        self.notes: list[str] = []
        self._failures: dict[str, str] = {}
        self.inventory = Inventory(defaults(), Path(), Locator(mirrors=mirrors()), self._download)
        self.config, self._tables = self.inventory.config, Tables(self.inventory)

    def titles(self) -> dict[str, str]:
        titles = {FACTORS: f"The {len(self.config.factors)} factors of the published models"}
        titles |= {model: ", ".join(names) for model, names in self.config.models.items()}
        for name, portfolios in self.config.portfolios.items():
            if portfolios.recipe != "size-neutral-factor":
                titles[name] = portfolios.title
            if portfolios.recipe == "currencies":
                titles[f"{name}-{FACTORS}"] = f"RX and HML of {name}"
        return titles | {SAMPLE_FACTORS: "MKT, SMB, HML and UMD to 2017, with no download"}

    def table(self, name: str) -> NamedTable:
        if isinstance(name, str) and name.lower().startswith(FRENCH):
            return self._built(self._declare_french(library_name(name[len(FRENCH) :])))
        if not isinstance(name, str) or name not in self.titles():
            raise unknown("data set", name, [*self.titles(), f"{FRENCH}NAME"])
        if name == FACTORS:
            return self._factors_at_hand()
        if name == SAMPLE_FACTORS:
            study = self.config.studies["sample"]
            return self._joined(
                {key: study.factors[key] for key in distinct(study.models.values())}
            )
        if name in self.config.models:
            return self.factors(self.config.models[name])
        if name in self.config.portfolios:
            return replace(self._built(name), origin=name)
        currencies = name.removesuffix(f"-{FACTORS}")
        self._built(currencies)
        return replace(self._tables.currencies(currencies).rx_hml, origin=name)

    def factors(self, names: Sequence[str]) -> NamedTable:
        """Some of the built-in factors. Only their own sources are read."""
        return self._joined({name: self.config.factors[name] for name in names})

    def bill_rate(self) -> NamedTable:
        """The table with French's monthly risk-free rate."""
        return self._built(BILL_RATE.table)

    def _joined(self, homes: dict[str, Factor]) -> NamedTable:
        series = {name: self._built(home.table).frame[home.column] for name, home in homes.items()}
        frame = pd.DataFrame(series).sort_index().dropna(how="all")
        return NamedTable(frame, US_DATA)

    def _factors_at_hand(self) -> NamedTable:
        """One publisher's dead address must not cost the user every factor."""
        homes = self.config.factors
        lost = [name for name, home in homes.items() if self.inventory.missing([home.table])]
        advice = self._advice([homes[name].table for name in lost])
        if len(lost) == len(homes):
            raise MissingData(advice)
        if lost:
            self._note(f"Left out for a missing source: {', '.join(lost)}.\n{advice}")
        return self.factors([name for name in homes if name not in lost])

    def _declare_french(self, name: str) -> str:
        if holds_factors(name):
            key = add_file(self.config, name)
        else:
            key, tables = f"{FRENCH}{name}", add_portfolio_file(self.config, name)
            recipe = {"title": name, "recipe": "excess", "from": tables}
            self.config.portfolios[key] = Portfolios.model_validate(recipe)
        self.inventory.declare_sources()
        return key

    def _built(self, table: str) -> NamedTable:
        if self.inventory.missing([table]):
            raise MissingData(self._advice([table]))
        provenance = self.inventory.provenance([table])
        for note in (*provenance.stand_ins, *provenance.notes):
            self._note(note)
        return self._tables[table]

    def _download(self, source: Source) -> bool:
        if offline() or not source.downloadable:
            return False
        from factorworks.sources.cache import download

        self._failures[source.name] = download(source, self.inventory.locator)
        return not self._failures[source.name]

    def _advice(self, tables: list[str]) -> str:
        return missing_data(self.inventory, self.inventory.missing(tables), self._failures.get)

    def _note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)
