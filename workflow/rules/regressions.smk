# Time-series regressions and their distance metrics.


# One model on every set of assets; on a common sample, every model on one set.
use rule source as regressions with:
    input:
        driver.inputs("regressions"),
    output:
        directory("results/work/regressions/{name}"),
    log:
        "results/logs/regressions/{name}.log",
    resources:
        mem_mb=driver.memory,
        runtime=30,
    params:
        **driver.params("regressions"),
