# Test assets and constructed factors.


# Excess returns, H-L spreads, the panel of quotes, or currency returns with RX and HML.
use rule source as portfolios with:
    input:
        driver.inputs("portfolios"),
    output:
        directory("results/work/portfolios/{name}"),
    log:
        "results/logs/portfolios/{name}.log",
    params:
        **driver.params("portfolios"),
