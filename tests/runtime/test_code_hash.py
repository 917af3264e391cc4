import pytest

from factorworks.home import PACKAGE
from factorworks.runtime import code_hash


@pytest.mark.parametrize(
    "line",
    [
        "import factorworks as fw",
        "import factorworks.pricing.regression",
        "from factorworks.pricing import regression",
        "from factorworks.pricing import (\n    hac,\n    regression,\n)",
        "def late():\n    from factorworks.pricing.distance import ratio",
    ],
)
def test_every_form_of_import_is_followed(tmp_path, line):
    (tmp_path / "mine.py").write_text(line)
    assert PACKAGE / "pricing/regression.py" in code_hash.with_imports({tmp_path / "mine.py"})


@pytest.mark.parametrize("library", ["pyarrow", "python-calamine", "numpy"])
def test_a_librarys_version_changes_the_hash(monkeypatch, library):
    before, versions = code_hash.code_hash("names"), code_hash.versions()
    assert library in versions
    monkeypatch.setattr(code_hash, "versions", lambda: versions | {library: "0"})
    assert code_hash.code_hash.__wrapped__("names") != before
