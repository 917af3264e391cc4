# The driver answers, for each job, what it reads and what must rerun it.

import sys

sys.path.insert(0, f"{workflow.basedir}/workflow")

from factorworks.plan.driver import Driver

driver = Driver(config, workflow, checkpoints)


wildcard_constraints:
    name="[^/]+",
    study="[^/.]+",
    folder="([^/]+/)?",
