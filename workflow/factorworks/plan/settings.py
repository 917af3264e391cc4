"""Reading and checking the config."""

import json
import re
from collections.abc import Mapping
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any

import yaml

from factorworks.errors import InputError, unknown
from factorworks.home import HOME

Settings = dict[str, Any]
Loader: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class _Strict(Loader):
    """YAML's default is to keep the last of two equal keys, which would lose a model."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        keys = [key.value for key, _ in node.value]
        for place, (key, _) in enumerate(node.value):
            if key.value in keys[:place]:
                raise yaml.MarkedYAMLError(
                    problem=f"{key.value!r} appears twice", problem_mark=key.start_mark
                )
        return super().construct_mapping(node, deep)


def read_yaml(path: Path) -> Settings:
    try:
        with path.open("rb") as file:
            content = yaml.load(file, _Strict)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from None
    except yaml.YAMLError as error:
        raise InputError(f"{path} is not valid YAML: {' '.join(str(error).split())}") from None
    if not isinstance(content, dict):
        raise InputError(f"{path} is not a config: it has no `key: value` lines.")
    return content


def defaults() -> Settings:
    return read_yaml(HOME / "config/sources.yaml") | read_yaml(HOME / "config/config.yaml")


def merged(base: Mapping[str, Any], changes: Mapping[str, Any]) -> Settings:
    """Mappings merge and anything else replaces, as with Snakemake's --configfile."""
    result = dict(base)
    for key, value in changes.items():
        both = isinstance(value, Mapping) and isinstance(base.get(key), Mapping)
        result[key] = merged(base[key], value) if both else value
    return result


def validated(config: Mapping[str, Any]) -> Settings:
    """The config as plain JSON values, once it fits the schema."""
    from jsonschema import Draft202012Validator
    from jsonschema.exceptions import best_match

    settings = json.loads(json.dumps(config, default=str), object_hook=_without_blanks)
    schema = read_yaml(HOME / "workflow/schemas/config.schema.yaml")
    validator = Draft202012Validator(schema)
    errors = list(validator.iter_errors(settings))
    if [error for error in errors if _respell(settings, error)]:
        errors = list(validator.iter_errors(settings))
    if not errors:
        return settings
    error: Any = next(
        (e for e in errors if e.validator == "additionalProperties"), best_match(errors)
    )
    where = ".".join(map(str, error.absolute_path)) or "the config"
    if error.validator == "additionalProperties":
        known = error.schema["properties"]
        extra = next(key for key in error.instance if key not in known)
        raise InputError(f"In {where}: {unknown('key', extra, known)}")
    if isinstance(error.instance, bool):
        raise InputError(f"In {where}: YAML reads this word as {error.instance}. Put it in quotes.")
    raise InputError(f"In {where}: {error.message}.")


def _respell(settings: Settings, error: Any) -> bool:
    """Mend a choice in capitals, or a number that YAML took for text, as it does 1e-6."""
    text = error.instance
    if not isinstance(text, str):
        return False
    *parents, key = error.absolute_path
    place = reduce(getitem, parents, settings)
    if error.validator == "enum" and text.lower() in error.validator_value:
        place[key] = text.lower()
    elif error.validator == "type" and re.fullmatch(r"[-+]?\d*\.?\d+([eE][-+]?\d{1,2})?", text):
        place[key] = int(float(text)) if float(text).is_integer() else float(text)
    return place[key] != text


def _without_blanks(mapping: Settings) -> Settings:
    """`fusing:` with nothing under it asks for the defaults, and `end:` for no limit."""
    sections = ("priors", "bootstrap", "search", "history", "spanning", "fusing", "own_data")
    blanks = [key for key, value in mapping.items() if value is None]
    dropped = ("start", "end", "title", "factors", "models", "published_models")
    kept = {key: value for key, value in mapping.items() if key not in blanks or key not in dropped}
    return kept | {key: {} for key in blanks if key in sections}
