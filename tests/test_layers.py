"""Imports point one way, and in the form that the workflow's code hashes can follow."""

import ast

import pytest

import factorworks as fw
from factorworks.home import PACKAGE

BASE = {"errors", "arrays", "risk_free", "frames"}
ALLOWED = {
    "frames": set(),
    "sources": set(),
    "readers": {"sources"},
    "portfolios": {"sources", "readers"},
    "pricing": set(),
    "fusing": {"pricing"},
    "exhibits": {"fusing"},
    "replication": {"pricing", "fusing", "exhibits"},
    "plan": {"home", "sources", "readers"},
    "stages": {"sources", "readers", "portfolios", "pricing", "fusing", "exhibits", "replication"},
    "cli": {
        "home",
        "startup",
        "sources",
        "readers",
        "portfolios",
        "pricing",
        "fusing",
        "exhibits",
        "plan",
    },
}


@pytest.mark.parametrize("layer", ALLOWED)
def test_a_layer_imports_only_from_those_before_it(layer):
    for path in (PACKAGE / layer).glob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                assert not any(alias.name.startswith("factorworks") for alias in node.names), path
            if isinstance(node, ast.ImportFrom) and node.module.startswith("factorworks."):
                parts = node.module.split(".")[1:]
                assert parts[0] in {layer, *BASE, *ALLOWED[layer]}, path
                assert layer == "cli" or PACKAGE.joinpath(*parts).with_suffix(".py").is_file(), path


def test_every_public_name_exists():
    assert all(callable(getattr(fw, name)) for name in fw.__all__)
