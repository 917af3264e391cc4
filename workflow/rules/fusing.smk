# Moment fusing.


# The methods and protocols on one set of assets. These are the longest jobs, so they start first.
use rule source as fusing with:
    input:
        driver.inputs("fusing"),
    output:
        directory("results/work/fusing/{name}"),
    log:
        "results/logs/fusing/{name}.log",
    priority: 1
    resources:
        mem_mb=driver.memory,
        runtime=120,
    params:
        **driver.params("fusing"),


# Numbers that are reproduced under one convention and not under another.
use rule source as conventions with:
    input:
        driver.inputs("conventions"),
    output:
        directory("results/work/conventions/{name}"),
    log:
        "results/logs/conventions/{name}.log",
    params:
        **driver.params("conventions"),
