"""Recompute the evidence on the papers' conventions."""

import pandas as pd

from factorworks.replication.candidates import candidates
from factorworks.replication.evidence import Evidence, Line, conventions
from factorworks.replication.outside import outside
from factorworks.replication.printed import lookup, read_printed
from factorworks.stages.store import Inputs, Spec, Tables


def run(inputs: Inputs, spec: Spec) -> Tables:
    evidence = Evidence(lookup(read_printed(spec["published"]["_path"]), "printed"), inputs)
    return {
        "conventions": pd.DataFrame(conventions(evidence), columns=Line._fields),
        "candidates": pd.DataFrame(candidates(evidence), columns=Line._fields),
        "outside": pd.DataFrame(outside(evidence), columns=Line._fields),
    }
