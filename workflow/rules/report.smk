# Grades, the record of the inputs, the report, and the replication check.


use rule source as replication with:
    input:
        driver.inputs("replication"),
    output:
        report("results/replication.csv", category="verdict"),
        report("results/claims.csv", category="verdict"),
    log:
        "results/logs/replication.log",
    params:
        **driver.params("replication"),


# {folder} is empty, or the folder of a user's study.
use rule source as manifest with:
    input:
        driver.inputs("manifest"),
    output:
        "results/{folder}manifest.json",
    log:
        "results/logs/{folder}manifest.log",
    params:
        **driver.params("manifest"),


use rule source as report with:
    input:
        driver.inputs("report"),
    output:
        "results/{folder}report.html",
    log:
        "results/logs/{folder}report.log",
    params:
        **driver.params("report"),


# It has no output, so it runs whenever it is asked for.
rule check:
    input:
        driver.inputs("check"),
    log:
        "results/logs/check.log",
    localrule: True
    conda:
        "../../envs/factorworks.yaml"
    params:
        **driver.params("check"),
    script:
        "../scripts/job.py"
