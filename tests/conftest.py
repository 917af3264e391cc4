"""Fixtures for every test. No test reaches the network."""

import os
from pathlib import Path

for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"):
    os.environ.setdefault(variable, "1")
os.environ["FACTORWORKS_OFFLINE"] = "1"
# Tests choose their own mirrors, so the caller's is handed on under another name.
os.environ.setdefault("FACTORWORKS_TEST_MIRROR", os.environ.pop("FACTORWORKS_MIRROR", ""))

import pytest  # noqa: E402


@pytest.fixture(scope="session")
def mirror():
    """The last folder of FACTORWORKS_MIRROR: real files under their publishers' names."""
    folder = os.environ["FACTORWORKS_TEST_MIRROR"].split(os.pathsep)[-1]
    if not folder or not Path(folder).is_dir():
        pytest.skip("FACTORWORKS_MIRROR names no folder of real files")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def beside_mirror(mirror):
    """Find a folder or file of further real data that lies next to the mirror."""

    def find(name):
        if not (mirror.parent / name).exists():
            pytest.skip(f"no {name} beside the mirror")
        return mirror.parent / name

    return find


@pytest.fixture(scope="session")
def french():
    """The real French data in the linearmodels wheel: percent, by month, portfolios in excess."""
    from linearmodels.datasets import french

    data = french.load().set_index("dates").to_period("M") * 100
    portfolios = data.columns[5:]
    return data.assign(**data[portfolios].sub(data["RF"], axis=0))
