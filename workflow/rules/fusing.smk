# Moment fusing.


# Every method and protocol on one set of assets, since they share their eigenvectors.
use rule source as fusing with:
    input:
        driver.inputs("fusing"),
    output:
        directory("results/work/fusing/{name}"),
    log:
        "results/logs/fusing/{name}.log",
    resources:
        mem_mb=driver.memory("fusing"),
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
