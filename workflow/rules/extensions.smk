# What the papers leave open.


# One stretch of the draws of a large bootstrap.
use rule source as resample with:
    input:
        driver.inputs("resample"),
    output:
        directory("results/work/resample/{name}"),
    log:
        "results/logs/resample/{name}.log",
    resources:
        mem_mb=driver.memory,
        runtime=60,
    params:
        **driver.params("resample"),


# Intervals, shares of wins and the model confidence set.
use rule source as bootstrap with:
    input:
        driver.inputs("bootstrap"),
    output:
        directory("results/work/bootstrap/{name}"),
    log:
        "results/logs/bootstrap/{name}.log",
    resources:
        mem_mb=driver.memory,
        runtime=60,
    params:
        **driver.params("bootstrap"),


# Every subset of the factors.
use rule source as search with:
    input:
        driver.inputs("search"),
    output:
        directory("results/work/search/{name}"),
    log:
        "results/logs/search/{name}.log",
    resources:
        mem_mb=driver.memory,
        runtime=30,
    params:
        **driver.params("search"),


# The models in later years and in rolling windows.
use rule source as history with:
    input:
        driver.inputs("history"),
    output:
        directory("results/work/history/{name}"),
    log:
        "results/logs/history/{name}.log",
    resources:
        mem_mb=driver.memory,
        runtime=30,
    params:
        **driver.params("history"),


# Candidate factors regressed on the models.
use rule source as spanning with:
    input:
        driver.inputs("spanning"),
    output:
        directory("results/work/spanning/{name}"),
    log:
        "results/logs/spanning/{name}.log",
    params:
        **driver.params("spanning"),
