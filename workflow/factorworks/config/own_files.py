"""A user's files, declared as sources and portfolios like the built-in ones."""

import hashlib
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from factorworks.config.config import Config
from factorworks.config.data import OwnSource, Portfolios, QuoteFiles, ReturnsFile
from factorworks.config.french import BILL_RATE, add_portfolio_file, library_name
from factorworks.config.own import Assets, FileAssets, FrenchAssets, QuoteAssets
from factorworks.errors import InputError, require_known
from factorworks.names import FileColumns, find_rate
from factorworks.readers.names import clean_name

NET_CARRY = "Carry portfolios are net of the bid-ask spread: P1 as sold, and the others as bought."


@dataclass
class OwnFiles:
    """Adds to `config`. Paths start from `folder`, and `columns_of` opens a file for its names."""

    config: Config
    folder: Path
    columns_of: Callable[[OwnSource], FileColumns]

    def replace_stand_ins(self) -> None:
        own, portfolios = self.config.own_data, self.config.portfolios
        if own.ghz_85:
            portfolios["ghz-85"].tables = [self.add_returns("own.ghz-85", own.ghz_85)]
            portfolios["ghz-85"].label = ""
        if own.currencies:
            del portfolios["currencies"]
            self.add_quotes("currencies", own.currencies)

    def add_returns(self, key: str, entry: ReturnsFile) -> str:
        options = entry.model_dump(exclude={"name", "file"}, exclude_none=True)
        return self._add_source(key, {"file": entry.file}, options)

    def add_quotes(self, key: str, entry: QuoteFiles) -> str:
        files = {}
        for leg, given in (("spot", entry.spot), ("forward", entry.forward or [])):
            for number, file in enumerate([given] if isinstance(given, str) else given, 1):
                files[leg if number == 1 else f"{leg}-{number}"] = file
        not_for_reading = {"name", "numeraire", "carry_portfolios", "net", "spot", "forward"}
        options = entry.model_dump(exclude=not_for_reading, exclude_none=True)
        return self._add_source(key, files, options)

    def columns(self, key: str) -> FileColumns:
        source = self.config.sources[key]
        assert isinstance(source, OwnSource)
        return self.columns_of(source)

    def add_assets(self, study: str, entry: Assets, factor_files: dict[str, FileColumns]) -> str:
        """Declare one entry of study.assets, and give the key of its portfolios."""
        if isinstance(entry, str):
            not_assets = ("public-quotes", "size-neutral-factor")
            built_in = [k for k, p in self.config.portfolios.items() if p.recipe not in not_assets]
            require_known("set of test assets", [entry], built_in)
            return entry
        name = entry.name or _default_name(entry)
        key = f"{study}.{slug(name)}"
        settings: dict[str, Any]
        if isinstance(entry, FrenchAssets):
            tables = add_portfolio_file(self.config, library_name(entry.french))
            settings = {"recipe": "excess", "from": tables}
        elif isinstance(entry, QuoteAssets):
            settings = self._currencies(key, entry)
        elif entry.returns == "excess":
            settings = {"recipe": "unchanged", "from": [self.add_returns(f"{key}.file", entry)]}
        else:
            source = self.add_returns(f"{key}.file", entry)
            named = clean_name(entry.risk_free) if entry.risk_free else None
            rate = find_rate(named, {source: self.columns(source)} | factor_files) or BILL_RATE
            settings = {"recipe": "excess", "from": [source, rate.table], "risk_free": rate.name}
            if rate != BILL_RATE:
                settings["risk_free_per"] = entry.risk_free_per or "unsaid"
        title = entry.name or name.replace("_", " ")
        self.config.portfolios[key] = Portfolios(name=name, title=title, **settings)
        return key

    def _currencies(self, key: str, entry: QuoteAssets) -> dict[str, Any]:
        """The settings of a set of single currencies, or of their carry portfolios."""
        tables = [self.add_quotes(f"{key}.file", entry)]
        settings = {"from": tables, "base": entry.base, "numeraire": entry.numeraire or entry.base}
        if entry.carry_portfolios is None:
            if entry.net:
                raise InputError("net returns need carry_portfolios, which fix each trade's side.")
            return settings | {"recipe": "currencies"}
        if entry.net:
            for side in ("bid", "ask"):
                tables.append(self.add_quotes(f"{key}.{side}", entry))
                self.config.sources[tables[-1]].options["side"] = side
            settings["note"] = NET_CARRY
        return settings | {"recipe": "carry", "groups": entry.carry_portfolios}

    def _add_source(self, key: str, files: dict[str, str], options: dict[str, Any]) -> str:
        paths = {part: self.folder / Path(file).expanduser() for part, file in files.items()}
        title = " and ".join(path.name for path in paths.values())
        self.config.sources[key] = OwnSource(title=title, paths=paths, options=options)
        return key


def _default_name(entry: FrenchAssets | FileAssets | QuoteAssets) -> str:
    if isinstance(entry, FrenchAssets):
        return entry.french
    if isinstance(entry, FileAssets):
        return Path(entry.file).stem
    return "currencies" if entry.carry_portfolios is None else "carry"


def slug(text: str) -> str:
    """A file name for any text. Different texts get different names, whatever the case rules."""
    plain = re.sub(r"[^A-Za-z0-9]+", "-", text).strip("-")[:40]
    if text and plain == text.lower() == text:
        return text
    return f"{plain}-{hashlib.sha256(text.encode()).hexdigest()[:6]}".lstrip("-")
