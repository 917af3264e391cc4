"""A user's study and private data, rewritten in the terms of the built-in config."""

import re
from pathlib import Path

from factorworks.errors import InputError, unknown
from factorworks.plan.jobs import distinct, slug
from factorworks.plan.own_exhibits import exhibits
from factorworks.plan.settings import Settings
from factorworks.readers.names import clean_name
from factorworks.risk_free import is_rate
from factorworks.sources.locate import Locator
from factorworks.sources.registry import own_part

RESERVED = ("work", "logs")
AS_GIVEN = (
    "start",
    "end",
    "newey_west_lags",
    "priors",
    "bootstrap",
    "search",
    "history",
    "spanning",
)
READING = ("sheet", "date_format", "decimal")


def expand(settings: Settings, folder: Path, locator: Locator) -> None:
    """Declare the user's files as sources, with paths from `folder`, and their study as a study."""
    own = settings.get("own_data", {})
    if "ghz-85" in own:
        entry = settings["portfolios"]["ghz-85"]
        entry["from"] = [_returns_source(settings, "own.ghz-85", own["ghz-85"], folder)]
        del entry["label"]
    if "currencies" in own:
        source = _quotes_source(settings, "own.currencies", own["currencies"], folder)
        settings["portfolios"]["currencies"] = {
            "title": "Own quotes",
            "recipe": "quotes",
            "from": [source],
        }
    if "study" in settings:
        _study(settings, settings.pop("study"), folder, locator)


def _study(settings: Settings, given: Settings, folder: Path, locator: Locator) -> None:
    name = str(given["name"])
    if name.lower() in (*RESERVED, *map(str.lower, settings["studies"])):
        raise InputError(f"In study.name: results/{name} is taken. Choose another name.")
    assets = [_assets(settings, name, entry, folder) for entry in given["assets"]]
    if len(set(assets)) < len(assets):
        raise InputError("In study.assets: two entries have the same name. Give one a `name`.")
    currencies = [key for key in assets if settings["portfolios"][key]["recipe"] == "currencies"]
    study: Settings = {key: given[key] for key in AS_GIVEN if key in given}
    study |= {
        "title": str(given.get("title", name)),
        "assets": [a for a in assets if a not in currencies],
    }
    _models(settings, study, given, folder, locator)
    if "fusing" in given or currencies:
        study["fusing"] = _fusing(given, assets if "fusing" in given else currencies, currencies)
    study["exhibits"] = exhibits(study)
    if not study["exhibits"]:
        raise InputError("The study has nothing to do: give it models, published_models or fusing.")
    settings["studies"][name] = study
    settings["run"] = [name]
    settings["own_study"] = name


def _models(
    settings: Settings, study: Settings, given: Settings, folder: Path, locator: Locator
) -> None:
    """A column of the user's that has a built-in factor's name means that column in their own
    settings, and gets the file's name attached. Published models keep the built-in factors."""
    own: dict[str, str] = {}
    study["factors"] = {}
    for i, entry in enumerate(given.get("factors", [])):
        source = _returns_source(settings, f"{given['name']}.factors-{i + 1}", entry, folder)
        path = locator.own(folder / entry["file"], own_part("", entry["file"]))
        for column in _columns(path, entry):
            key = f"{column} ({path.name})" if column in settings["factors"] else column
            if column in own:
                raise InputError(
                    f"Two factor files have a column {column!r}: choose with `columns`."
                )
            own[column] = key
            study["factors"][key] = {"from": source, "column": column}

    def resolved(names: list[str]) -> list[str]:
        names = list(map(clean_name, names))
        for name in names:
            if name not in own and name not in settings["factors"]:
                raise unknown("factor", name, [*own, *settings["factors"]])
        return [own.get(name, name) for name in names]

    published = given.get("published_models", [])
    for model in [] if published == "all" else published:
        if model not in settings["models"]:
            raise unknown("published model", model, settings["models"])
    study["models"] = {
        m: f for m, f in settings["models"].items() if published == "all" or m in published
    }
    for model, names in given.get("models", {}).items():
        if model in study["models"]:
            raise InputError(f"In study.models: {model} is also a published model. Rename yours.")
        study["models"][model] = resolved(names)

    search, used = study.get("search", {}), distinct(study["models"].values())
    for key in ("factors", "forced", "excluded"):
        if key in search and search[key] != "all":
            search[key] = resolved(search[key])
    spanning = study.setdefault("spanning", {})
    new = [name for name in used if name in study["factors"]]
    spanning["candidates"] = resolved(spanning["candidates"]) if "candidates" in spanning else new
    needed = {*used, *spanning["candidates"], *search.get("forced", []), *search.get("factors", [])}
    for source in distinct([factor["from"]] for factor in study["factors"].values()):
        mine = {key: f["column"] for key, f in study["factors"].items() if f["from"] == source}
        columns = [c for key, c in mine.items() if key in needed or search.get("factors") == "all"]
        settings["sources"][source]["options"]["columns"] = columns


def _columns(path: Path, entry: Settings) -> list[str]:
    from factorworks.readers.files import column_names
    from factorworks.readers.tables import read_table

    sheet = str(entry["sheet"]) if "sheet" in entry else None
    names = column_names(read_table(path, sheet, entry.get("date_format")))
    wanted = list(map(clean_name, entry.get("columns", names)))
    for name in wanted:
        if name not in names:
            raise InputError(f"{path.name}: {unknown('column', name, names)}")
    return [name for name in wanted if not is_rate(name)]


def _fusing(given: Settings, assets: list[str], currencies: list[str]) -> Settings:
    fusing = dict(given.get("fusing", {}))
    counts, gammas = fusing.pop("factors", None), fusing.pop("gammas", {"from": -1, "to": 15})
    shared = {key: given[key] for key in ("start", "end") if key in given} | {"gammas": gammas}
    sets = {
        key: shared | {"factors": counts or ([2] if key in currencies else [3, 5])}
        for key in assets
    }
    return fusing | {"assets": sets}


def _assets(settings: Settings, study: str, entry: Settings | str, folder: Path) -> str:
    """Declare one entry of study.assets as portfolios, and give their key."""
    if isinstance(entry, str):
        recipes = ("public-quotes", "quotes", "size-neutral-factor")
        built_in = [key for key, p in settings["portfolios"].items() if p["recipe"] not in recipes]
        if entry not in built_in:
            raise unknown("set of test assets", entry, built_in)
        return entry
    default = entry.get("french") or Path(entry.get("file") or "currencies").stem
    name = str(entry.get("name", default))
    key = f"{study}.{slug(name)}"
    portfolios: Settings = {"name": name, "title": name}
    if "french" in entry:
        portfolios |= {"recipe": "excess", "from": _french_sources(settings, entry["french"])}
    elif "spot" in entry:
        base = entry.get("base", "USD")
        portfolios |= {
            "recipe": "currencies",
            "base": base,
            "numeraire": entry.get("numeraire", base),
        }
        portfolios["from"] = [_quotes_source(settings, f"{key}.file", entry, folder)]
    else:
        source = _returns_source(settings, f"{key}.file", entry, folder)
        public_rate = entry["returns"] == "total" and "risk_free" not in entry
        portfolios["recipe"] = "excess" if public_rate else "unchanged"
        portfolios["from"] = [source, *["french-3"] * public_rate]
        if public_rate:
            portfolios["note"] = f"{name} is in excess of the US one-month bill rate."
    settings["portfolios"][key] = portfolios
    return key


def _french_sources(settings: Settings, given: str) -> list[str]:
    """A file of French's library, and the file with the risk-free rate at its frequency."""
    name = re.sub(r"(_CSV\.zip|\.csv|\.zip)$", "", given.strip(), flags=re.IGNORECASE)
    if not re.fullmatch(r"[\w.+-]+", name):
        raise InputError(
            f"In study.assets: {given!r} is not the name of a file in French's library."
        )
    if "Factor" in name:
        raise InputError(f"In study.assets: {name} holds factors, not portfolios' total returns.")
    frequency = re.search(r"_(daily|weekly)$", name, re.IGNORECASE)
    files = [name, f"F-F_Research_Data_Factors{frequency[0].lower()}"] if frequency else [name]
    for file in files:
        entry = {"title": file, "parts": [file], "parser": "french"}
        settings["sources"][f"french.{file}"] = settings["sources"]["french-3"] | entry
    return [f"french.{file}" for file in files] + ["french-3"] * (not frequency)


def _returns_source(settings: Settings, key: str, entry: Settings, folder: Path) -> str:
    options: Settings = {k: str(entry[k]) for k in ("units", "returns", *READING) if k in entry}
    if "risk_free" in entry:
        options["risk_free"] = clean_name(entry["risk_free"])
    if "columns" in entry:
        options["columns"] = list(map(clean_name, entry["columns"]))
    return _source(settings, key, "own_returns", {"file": entry["file"]}, options, folder)


def _quotes_source(settings: Settings, key: str, entry: Settings, folder: Path) -> str:
    files: Settings = {part: entry[part] for part in ("spot", "forward") if part in entry}
    options = {k: entry[k] for k in ("base", "direction", "forwards", *READING) if k in entry}
    return _source(settings, key, "own_quotes", files, options, folder)


def _source(
    settings: Settings,
    key: str,
    parser: str,
    files: dict[str, str],
    options: Settings,
    folder: Path,
) -> str:
    paths = {part: str(folder / Path(file).expanduser()) for part, file in files.items()}
    title = " and ".join(Path(file).name for file in files.values())
    settings["sources"][key] = {
        "title": title,
        "parser": parser,
        "paths": paths,
        "options": options,
    }
    return key
