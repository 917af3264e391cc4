# Prior uncertainty about alpha.


# The grid of priors, distance equivalence and the exclusion triangles, for one set of assets.
use rule source as priors with:
    input:
        driver.inputs("priors"),
    output:
        directory("results/work/priors/{name}"),
    log:
        "results/logs/priors/{name}.log",
    resources:
        mem_mb=driver.memory,
        runtime=30,
    params:
        **driver.params("priors"),
