"""Config files as plain YAML, before they are checked."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from factorworks.errors import InputError
from factorworks.home import HOME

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


def read_yaml(path: Path) -> dict[str, Any]:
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


def defaults() -> dict[str, Any]:
    return read_yaml(HOME / "config/sources.yaml") | read_yaml(HOME / "config/config.yaml")


@cache
def published_models() -> dict[str, list[str]]:
    return read_yaml(HOME / "config/config.yaml")["models"]


def merged(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Mappings merge and anything else replaces, as with Snakemake's --configfile."""
    result = dict(base)
    for key, value in changes.items():
        both = isinstance(value, Mapping) and isinstance(base.get(key), Mapping)
        result[key] = merged(base[key], value) if both else value
    return result
