"""Imports point one way, and each rule's code hash covers what its script imports."""

import ast
import re

import pytest

import factorworks as fw
from factorworks.home import PACKAGE
from factorworks.runtime.code_hash import with_imports
from support import ROOT

# A layer may import from those before it.
LAYERS = [
    *("home", "startup", "errors", "arrays", "names", "provenance", "frames", "sources", "readers"),
    *(
        "portfolios",
        "pricing",
        "fusing",
        "analyses",
        "exhibits",
        "papers",
        "config",
        "runtime",
        "cli",
    ),
]
# Plain YAML, which holds the published models.
ANYWHERE = "factorworks.config.files"


@pytest.mark.parametrize("layer", [name for name in LAYERS if (PACKAGE / name).is_dir()])
def test_a_layer_imports_only_from_those_before_it(layer):
    allowed = LAYERS[: LAYERS.index(layer) + 1]
    for path in (PACKAGE / layer).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("factorworks."):
                assert node.module.split(".")[1] in allowed or node.module == ANYWHERE, path


def test_no_text_or_list_is_multiplied_by_a_boolean():
    for path in PACKAGE.rglob("*.py"):
        assert not re.search(r"""[\]"')] \* (bool\(|any\(|\(not )""", path.read_text("utf-8")), path


def test_every_public_name_exists():
    assert len(fw.__all__) > 20 and all(callable(getattr(fw, name)) for name in fw.__all__)


def test_each_rule_hashes_the_code_that_its_script_imports():
    text = "\n".join(path.read_text("utf-8") for path in (ROOT / "workflow/rules").glob("*.smk"))
    rules = re.findall(r'code=code_hash\(([^)]*)\).*?"\.\./scripts/(\w+\.py)"', text, re.DOTALL)
    assert len(rules) > 15
    for arguments, script in rules:
        names = re.findall(r'"([\w.]+)"', arguments)
        hashed = with_imports({PACKAGE / f"{name.replace('.', '/')}.py" for name in names})
        used = with_imports({ROOT / "workflow/scripts" / script})
        assert {path for path in used if PACKAGE in path.parents} <= hashed, script
