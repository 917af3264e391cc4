# factorworks: `snakemake --cores 8` builds everything that the data at hand allows.

from snakemake.utils import min_version

min_version("9.27")


configfile: f"{workflow.basedir}/config/sources.yaml"
configfile: f"{workflow.basedir}/config/config.yaml"


report: "workflow/report.rst"


include: "workflow/rules/common.smk"
include: "workflow/rules/inputs/sources.smk"
include: "workflow/rules/inputs/studies.smk"
include: "workflow/rules/inputs/fusing.smk"
include: "workflow/rules/inputs/papers.smk"
include: "workflow/rules/inputs/exhibits.smk"
include: "workflow/rules/sources.smk"
include: "workflow/rules/portfolios.smk"
include: "workflow/rules/regressions.smk"
include: "workflow/rules/fusing.smk"
include: "workflow/rules/extensions.smk"
include: "workflow/rules/rivals.smk"
include: "workflow/rules/papers.smk"
include: "workflow/rules/exhibits.smk"


rule all:
    """The report, and every table and figure of the studies in `run`."""
    default_target: True
    input:
        downloads=wanted_downloads,
        exhibits=report_and_exhibits,


onstart:
    start_run()


onsuccess:
    print_summary()


onerror:
    print(job_errors(STARTED), end="", file=sys.stderr)
