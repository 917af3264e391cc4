"""How a user's study becomes a `Study`, the same type as a paper's."""

from collections.abc import Sequence

from factorworks.config.currency_factors import CurrencyFactors
from factorworks.config.data import Factor, OwnSource
from factorworks.config.french import add_file, factor_file_columns, library_name
from factorworks.config.own import FileAssets, FrenchFactors, OwnFusing, OwnStudy
from factorworks.config.own_files import OwnFiles
from factorworks.config.study import Exhibit, FusedAssets, Fusing, Priors, Spanning, Study
from factorworks.config.subsamples import add_subsample
from factorworks.errors import InputError, located, require_known, unknown
from factorworks.exhibits.kinds import KINDS
from factorworks.names import FileColumns, distinct, find_factor, is_traded, with_file
from factorworks.readers.names import clean_name

RESERVED = ("work", "logs")


def add_study(given: OwnStudy, files: OwnFiles) -> None:
    """Make it the config's only study to run."""
    config = files.config
    if given.name.lower() in (*RESERVED, *map(str.lower, config.studies)):
        raise InputError(f"In study.name: results/{given.name} is taken. Choose another name.")
    factor_files = {}
    rates = [each.risk_free for each in given.assets if isinstance(each, FileAssets)]
    for number, entry in enumerate(given.factors, 1):
        if isinstance(entry, FrenchFactors):
            name = library_name(entry.french)
            factor_files[add_file(config, name)] = factor_file_columns(name, entry.columns)
            continue
        source = files.add_returns(f"{given.name}.factors-{number}", entry)
        config.sources[source].options["rates"] = list(filter(None, rates))
        factor_files[source] = files.columns(source)
    with located("In study.assets"):
        assets = [files.add_assets(given.name, entry, factor_files) for entry in given.assets]
        if len(set(assets)) < len(assets):
            raise InputError("two entries have the same name. Give one a `name`.")
    study = Study(
        title=given.title or given.name,
        start=given.start,
        end=given.end,
        assets=assets,
        newey_west_lags=given.newey_west_lags,
        priors=Priors(**dict(given.priors)),
        exhibits={},
    )
    study.bootstrap = given.bootstrap or study.bootstrap
    study.history = given.history or study.history
    factors = OwnFactors(files, factor_files, CurrencyFactors(config, assets))
    study.factors = factors.by_key
    _add_models(study, given, config.models, factors)
    _add_rival_tests(study, given, factors)
    currencies = [key for key in assets if config.portfolios[key].of_currencies]
    single = [key for key in assets if config.portfolios[key].recipe == "currencies"]
    study.fusing = _fusing(given, assets if given.fusing else single, currencies, factors)
    study.factors |= factors.currencies.used
    study.exhibits = _exhibits(study, given)
    config.studies[given.name], config.run = study, [given.name]
    own_files = [key for key in factor_files if isinstance(config.sources[key], OwnSource)]
    _read_only_what_is_used(study, files, own_files)
    for name, subsample in given.subsamples.items():
        with located(f"In study.subsamples.{name}"):
            add_subsample(config, given.name, name, subsample)


class OwnFactors:
    """The user's columns. One that has a built-in factor's name gets its file's name attached."""

    def __init__(
        self, files: OwnFiles, columns: dict[str, FileColumns], currencies: CurrencyFactors
    ) -> None:
        self.currencies = currencies
        self.built_in = files.config.factors
        self.from_files: list[str] = []  # the keys of those that are not French's
        self.by_key: dict[str, Factor] = {}
        self.keys: dict[str, str] = {}  # by column
        for source, names in columns.items():
            file = files.config.sources[source].title
            for column in names.factors:
                if column in self.keys:
                    raise InputError(f"Two factor files have a column {column!r}: `exclude` one.")
                self.keys[column] = with_file(column, file) if column in self.built_in else column
                self.by_key[self.keys[column]] = Factor(**{"from": source, "column": column})
                if isinstance(files.config.sources[source], OwnSource):
                    self.from_files.append(self.keys[column])

    def find(self, names: Sequence[str]) -> list[str]:
        """The user's own column wins over a built-in factor."""
        found, names = [], list(map(clean_name, names))
        not_own = [name for name in names if name not in self.keys]
        for name in names:
            if column := find_factor(name, list(self.keys)):
                found.append(self.keys[column])
            elif of_currencies := self.currencies.find(name, beside=not_own):
                found.append(of_currencies)
            elif built_in := find_factor(name, list(self.built_in)):
                found.append(built_in)
            else:
                raise unknown("factor", name, [*self.keys, *self.currencies.names, *self.built_in])
        return found


def _add_models(
    study: Study, given: OwnStudy, published: dict[str, list[str]], factors: OwnFactors
) -> None:
    """Published models keep the built-in US factors. All other settings prefer the user's."""
    named = list(published) if given.published_models == "all" else given.published_models
    require_known("published model", named, published)
    study.models = {model: names for model, names in published.items() if model in named}
    study.us_models = list(study.models)
    for model, names in given.models.items():
        if model in study.models:
            raise InputError(f"In study.models: {model} is also a published model. Rename yours.")
        found = factors.find(names)
        home = study.models if all(map(is_traded, found)) else study.non_traded_models
        home[model] = found
    if given.search:
        study.search = search = given.search.model_copy()
        search.forced, search.excluded = factors.find(search.forced), factors.find(search.excluded)
        if search.factors != "all":
            search.factors = factors.find(search.factors)
    if given.spanning.candidates is None:
        candidates = [
            name for name in distinct(study.models.values()) if name in factors.from_files
        ]
    else:
        candidates = factors.find(given.spanning.candidates)
    study.spanning = Spanning(candidates=candidates, models=given.spanning.models)


def _add_rival_tests(study: Study, given: OwnStudy, factors: OwnFactors) -> None:
    study.compare_sharpe = given.compare_sharpe or study.compare_sharpe
    study.risk_premia = given.risk_premia or study.risk_premia
    study.alpha_test = given.alpha_test or study.alpha_test
    study.scorecard = given.scorecard or study.scorecard
    if subsets := given.model_probabilities:
        found = {"forced": factors.find(subsets.forced), "excluded": factors.find(subsets.excluded)}
        study.model_probabilities = subsets.model_copy(update=found)


def _fusing(
    given: OwnStudy, fused: list[str], currencies: list[str], factors: OwnFactors
) -> Fusing:
    own = given.fusing or OwnFusing()
    with located("In study.fusing.benchmark"):
        benchmark = factors.find([own.benchmark])[0] if own.benchmark else None
    assets = {
        key: FusedAssets(
            start=given.start,
            end=given.end,
            factors=own.factors or ([2] if key in currencies else [3, 5]),
            gammas=own.gammas,
            benchmark=benchmark,
        )
        for key in fused
    }
    shared = own.model_dump(exclude={"factors", "gammas", "benchmark"}, exclude_none=True)
    return Fusing(assets=assets, **shared)


def _exhibits(study: Study, given: OwnStudy) -> dict[str, Exhibit]:
    """Each kind of exhibit whose section the study asks for, named after the kind."""
    asked = {
        "models": True,
        "benchmarks": study.priors.benchmarks,
        "spanning": study.spanning.candidates,
        "bootstrap": given.bootstrap,
        "search": given.search,
        "history": given.history,
        "compare_sharpe": given.compare_sharpe and len(study.models) > 1,
        "model_probabilities": given.model_probabilities,
        "alpha_test": given.alpha_test,
        "scorecard": given.scorecard,
    }
    # These also take factors that are not returns, whose models must appear somewhere.
    priced = {
        "describe": given.describe,
        "risk_premia": given.risk_premia or study.non_traded_models,
        "hj_distance": given.hj_distance,
    }
    sections = [section for section, present in asked.items() if present and study.models]
    sections += [section for section, present in priced.items() if present and study.priced_models]
    if study.fusing.assets:
        sections.append("fusing")
    if not sections:
        raise InputError("The study has nothing to do: give it models, published_models or fusing.")
    exhibits = {}
    for name, kind in KINDS.items():
        if kind.section in sections:
            assets = list(study.fusing.assets) if kind.section == "fusing" else None
            exhibits[name] = Exhibit(kind=name, title=kind.title, assets=assets)
    return exhibits


def _read_only_what_is_used(study: Study, files: OwnFiles, factor_files: list[str]) -> None:
    """A factor file's other columns may be prices, and must not be checked as returns."""
    study.factors = files.config.factors | study.factors
    used = [*study.all_models.values(), study.searched_factors, study.spanning.candidates or []]
    factors = [study.factors[name] for name in distinct([*used, study.benchmarks])]
    for source in factor_files:
        columns = [factor.column for factor in factors if factor.table == source]
        files.config.sources[source].options["used"] = sorted(columns)
