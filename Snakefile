# factorworks: `snakemake --cores 8` builds everything that the data at hand allows.

from snakemake.utils import min_version

min_version("9.27")


configfile: f"{workflow.basedir}/config/sources.yaml"
configfile: f"{workflow.basedir}/config/config.yaml"


report: "workflow/report.rst"


include: "workflow/rules/common.smk"
include: "workflow/rules/download.smk"
include: "workflow/rules/portfolios.smk"
include: "workflow/rules/regressions.smk"
include: "workflow/rules/priors.smk"
include: "workflow/rules/fusing.smk"
include: "workflow/rules/extensions.smk"
include: "workflow/rules/exhibits.smk"
include: "workflow/rules/report.smk"


rule all:
    default_target: True
    input:
        driver.downloads(),
        driver.default_targets,


onstart:
    driver.start()


onsuccess:
    driver.print_summary()


onerror:
    driver.print_errors()
