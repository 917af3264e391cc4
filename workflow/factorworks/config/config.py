"""The whole config, checked. `python -m factorworks.config.config` prints its JSON schema."""

import json
from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError, ValidationInfo, field_validator

from factorworks.config.base import NEEDS_QUOTES, Key, Names, Settings
from factorworks.config.data import Factor, OwnData, Portfolios, SourceSettings
from factorworks.config.own import OwnStudy
from factorworks.config.study import Study
from factorworks.errors import InputError, require_known


class Config(Settings):
    """config/config.yaml and config/sources.yaml, with a user's config merged in."""

    run: Names
    study: OwnStudy | None = None
    own_data: OwnData = OwnData()
    sources: dict[Key, SourceSettings]
    factors: dict[str, Factor]
    models: dict[str, Names]
    portfolios: dict[Key, Portfolios]
    studies: dict[Key, Study]

    @field_validator("studies", mode="before")
    @classmethod
    def _look_up_published_models(cls, studies: Any, info: ValidationInfo) -> Any:
        published = info.data.get("models", {})
        for study in studies.values() if isinstance(studies, dict) else []:
            named = study.get("models") if isinstance(study, dict) else None
            if named == "all":
                study["models"] = published
            elif isinstance(named, list):
                require_known("published model", map(str, named), published)
                study["models"] = {str(name): published[str(name)] for name in named}
        return studies

    @property
    def papers(self) -> list[str]:
        """The studies that rebuild a paper's tables."""
        return [name for name, study in self.studies.items() if study.paper]

    @property
    def report_folder(self) -> str:
        return f"results/{self.study.name}" if self.study else "results"


def validated(given: Mapping[str, Any]) -> Config:
    """Refuses a wrong config with one plain sentence."""
    # YAML reads 1972-01-31 as a date and some keys as numbers. JSON makes them text again.
    plain = json.loads(json.dumps(given, default=str))
    try:
        return Config.model_validate(plain)
    except ValidationError as error:
        raise InputError(_message(error, plain)) from None


def _message(failure: ValidationError, given: Any) -> str:
    # Where a value may take several forms, the one that got furthest is the one that was meant.
    error = max(failure.errors(), key=lambda each: len(_keys(each["loc"], given)))
    where = ".".join(_keys(error["loc"], given)) or "the config"
    if error["type"] == "value_error":
        return f"In {where}: {error['ctx']['error']}"
    if error["type"] == "missing":
        return f"In {where}: {error['loc'][-1]!r} is a required key."
    if isinstance(error["input"], bool):
        return f"In {where}: {NEEDS_QUOTES.format(error['input'])}"
    if error["type"] == "model_type":
        return f"In {where}: {error['input']!r} should be `key: value` lines."
    return f"In {where}: {error['msg'].replace('Input', repr(error['input']), 1)}."


def _keys(location: tuple[int | str, ...], given: Any) -> list[str]:
    """The parts of an error's location that are keys of the config, not pydantic's own labels."""
    keys = []
    for part in location:
        is_key = isinstance(given, dict) and part in given
        if is_key or (isinstance(given, list) and isinstance(part, int) and part < len(given)):
            keys.append(str(part))
            given = given[part]
    return keys


if __name__ == "__main__":
    print(json.dumps(Config.model_json_schema(), indent=1))
