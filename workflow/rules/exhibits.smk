# Tables and figures, one job each.


use rule source as table with:
    input:
        driver.inputs("table"),
    output:
        "results/work/table/{study}.{name}.json",
        report("results/{study}/{name}.csv", category="{study}"),
        "results/{study}/{name}.tex",
    log:
        "results/logs/table/{study}.{name}.log",
    params:
        **driver.params("table"),


use rule source as figure with:
    input:
        driver.inputs("figure"),
    output:
        "results/work/figure/{study}.{name}.json",
        "results/{study}/{name}.pdf",
        report("results/{study}/{name}.png", category="{study}"),
    log:
        "results/logs/figure/{study}.{name}.log",
    params:
        **driver.params("figure"),
