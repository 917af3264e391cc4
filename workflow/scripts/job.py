"""Every rule's script: it runs the function in factorworks.stages that has the rule's name."""

import sys
from pathlib import Path
from typing import Any

snakemake: Any  # Snakemake defines it before this file runs.

# In a checkout, run the package beside this file, which is the code that was hashed.
sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from factorworks.startup import collect_seldom  # noqa: E402

collect_seldom()

from factorworks.stages.job import run  # noqa: E402

run(snakemake)  # noqa: F821
