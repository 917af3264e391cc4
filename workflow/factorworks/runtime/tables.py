"""A source or a set of portfolios built in this process, by the same functions as its rules."""

from factorworks.errors import MissingData
from factorworks.frames.named import NamedTable
from factorworks.portfolios import recipes
from factorworks.portfolios.risk_free import excess_returns
from factorworks.runtime.inventory import Inventory
from factorworks.runtime.summary import missing_data
from factorworks.sources.parsers import parse_source


class Tables:
    """Each table is built once."""

    def __init__(self, inventory: Inventory) -> None:
        self.inventory = inventory
        self._built: dict[str, NamedTable] = {}

    def __getitem__(self, name: str) -> NamedTable:
        if name not in self._built:
            if missing := self.inventory.missing([name]):
                raise MissingData(missing_data(self.inventory, missing))
            is_source = name not in self.inventory.config.portfolios
            self._built[name] = self._source(name) if is_source else self._portfolios(name)
        return self._built[name]

    def currencies(self, name: str) -> recipes.Currencies:
        chosen = self.inventory.portfolios(name)
        quotes, *sides = (self[table] for table in chosen.tables)
        return recipes.currencies(
            quotes, chosen.numeraire, chosen.base, self._selection(name), chosen.groups, sides
        )

    def selected(self, name: str) -> NamedTable:
        """What a set's recipe starts from: for long-only portfolios, their total returns."""
        return self._selection(name).of(self[self.inventory.portfolios(name).tables[0]])

    def _selection(self, name: str) -> recipes.Selection:
        return recipes.Selection(**self.inventory.portfolios(name).pick("keep", "start", "end"))

    def _source(self, name: str) -> NamedTable:
        source, files = self.inventory.sources[name], self.inventory.files(name)
        if source.paths:
            from factorworks.analyses.own_files import read_own_source

            return read_own_source(files, source.options)
        return parse_source(name, source.generator or source.parser, files, source.options)[0]

    def _portfolios(self, name: str) -> NamedTable:
        chosen = self.inventory.portfolios(name)
        match chosen.recipe:
            case "excess":
                total, rates = self.selected(name), self[chosen.tables[1]]
                return excess_returns(total, rates, chosen.risk_free, chosen.risk_free_per)
            case "spreads":
                return recipes.high_minus_low(self.selected(name), chosen.low_minus_high)
            case "unchanged":
                return self.selected(name)
            case "complete":
                return recipes.complete_series(self.selected(name))
            case "size-neutral-factor":
                return recipes.size_neutral_factor(self.selected(name))
            case "public-quotes":
                return recipes.forward_rates(*(self[table] for table in chosen.tables))
            case "currencies":
                return self.currencies(name).returns
            case "carry":
                return self.currencies(name).carry
            case "rx-hml":
                return self.currencies(name).rx_hml
