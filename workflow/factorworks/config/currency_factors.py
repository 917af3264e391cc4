"""RX and HML of a study's own currencies, as factors that its models can name."""

from collections.abc import Sequence

from factorworks.config.config import Config
from factorworks.config.data import Factor
from factorworks.errors import InputError

# Each factor's name in a study, and its column. Plain HML is Fama and French's value factor.
COLUMNS = {"RX": "RX", "HML_FX": "HML"}


class CurrencyFactors:
    """They are RX and HML_FX, or with the name of one set of currencies, "RX (fx-JPY)"."""

    def __init__(self, config: Config, assets: Sequence[str]) -> None:
        self._config = config
        self._sets = [key for key in assets if config.portfolios[key].of_currencies]
        self._homes = {name: (self._sets[0], name) for name in COLUMNS if self._sets}
        for key in self._sets:
            self._homes |= {f"{name} ({self._name(key)})": (key, name) for name in COLUMNS}
        self.names = list(self._homes)
        self.used: dict[str, Factor] = {}

    def find(self, name: str, beside: Sequence[str]) -> str | None:
        """The factor that a name means, if any. `beside` RX, HML is the carry factor."""
        dollar = [other for other in beside if self._homes.get(other, ("", ""))[1] == "RX"]
        if name == "HML" and dollar:
            name = dollar[0].replace("RX", "HML_FX", 1)
        if name not in self._homes:
            return None
        if name in COLUMNS and len(set(map(self._market, self._sets))) > 1:
            choices = " or ".join(f'"{name} ({self._name(key)})"' for key in self._sets)
            raise InputError(f"The study's sets of currencies differ in {name}. Write {choices}.")
        key, factor = self._homes[name]
        portfolios, table = self._config.portfolios, f"{key}.rx-hml"
        portfolios[table] = portfolios[key].model_copy(update={"recipe": "rx-hml", "keep": None})
        self.used[name] = Factor(**{"from": table, "column": COLUMNS[factor]})
        return name

    def _name(self, key: str) -> str:
        return self._config.portfolios[key].name or key

    def _market(self, key: str) -> str:
        """All that a set's RX and HML depend on."""
        chosen, sources = self._config.portfolios[key], self._config.sources
        quotes = [sources.get(table, table) for table in chosen.tables]
        return repr([quotes, chosen.numeraire, chosen.groups])
