# Test assets and constructed factors, each by its recipe under `portfolios` in the config.


rule excess_returns:
    """Long-only portfolios less the risk-free rate."""
    input:
        portfolios=built_from(0),
        risk_free=built_from(1),
    output:
        returns="results/work/data/excess_returns/{assets}.parquet",
        total="results/work/data/total_returns/{assets}.parquet",
    log:
        "results/logs/excess_returns/{assets}.log",
    conda:
        "../../envs/factorworks.yaml"
    params:
        selection=selection,
        rate_column=recipe_setting("risk_free"),
        rate_per=recipe_setting("risk_free_per"),
        code=code_hash("portfolios.recipes", "portfolios.risk_free", "runtime.store"),
    script:
        "../scripts/excess_returns.py"


rule high_minus_low:
    """Each sort's highest portfolio less its lowest."""
    input:
        portfolios=built_from(0),
    output:
        returns="results/work/data/high_minus_low/{assets}.parquet",
    log:
        "results/logs/high_minus_low/{assets}.log",
    conda:
        "../../envs/factorworks.yaml"
    params:
        selection=selection,
        low_minus_high=recipe_setting("low_minus_high"),
        code=code_hash("portfolios.recipes", "runtime.store"),
    script:
        "../scripts/high_minus_low.py"


rule select_returns:
    """Some of a table's series and periods, which are excess returns already."""
    input:
        returns=built_from(0),
    output:
        returns="results/work/data/select_returns/{assets}.parquet",
    log:
        "results/logs/select_returns/{assets}.log",
    conda:
        "../../envs/factorworks.yaml"
    params:
        selection=selection,
        recipe=recipe_setting("recipe"),
        code=code_hash("portfolios.recipes", "runtime.store"),
    script:
        "../scripts/select_returns.py"


rule size_neutral_factor:
    """The stand-in for RMWCP, from a 3 × 5 sort on size and cash profitability."""
    input:
        portfolios=built_from(0),
    output:
        returns="results/work/data/size_neutral_factor/{assets}.parquet",
    log:
        "results/logs/size_neutral_factor/{assets}.log",
    conda:
        "../../envs/factorworks.yaml"
    params:
        selection=selection,
        code=code_hash("portfolios.recipes", "runtime.store"),
    script:
        "../scripts/size_neutral_factor.py"


rule forward_rates:
    """Spot rates, and forwards from interest differentials by covered interest parity."""
    input:
        spot=built_from(0),
        differentials=built_from(1),
        policy_rates=built_from(2),
    output:
        quotes="results/work/data/forward_rates/{assets}.parquet",
    log:
        "results/logs/forward_rates/{assets}.log",
    conda:
        "../../envs/factorworks.yaml"
    params:
        code=code_hash("portfolios.recipes", "runtime.store"),
    script:
        "../scripts/forward_rates.py"


rule currency_returns:
    """Each currency's excess return in one numeraire (fusing paper, equations 18 and 22)."""
    input:
        quotes=built_from(0),
    output:
        returns="results/work/data/currency_returns/{assets}.parquet",
        dropped="results/work/data/dropped_quotes/{assets}.parquet",
    log:
        "results/logs/currency_returns/{assets}.log",
    conda:
        "../../envs/factorworks.yaml"
    params:
        numeraire=recipe_setting("numeraire"),
        base=recipe_setting("base"),
        selection=selection,
        code=code_hash("portfolios.recipes", "runtime.store"),
    script:
        "../scripts/currency_returns.py"


rule rx_hml:
    """The dollar factor RX and the carry factor HML in one numeraire."""
    input:
        quotes=built_from(0),
        bids_and_asks=bids_and_asks,
    output:
        factors="results/work/data/rx_hml/{assets}.parquet",
    log:
        "results/logs/rx_hml/{assets}.log",
    conda:
        "../../envs/factorworks.yaml"
    params:
        numeraire=recipe_setting("numeraire"),
        base=recipe_setting("base"),
        groups=recipe_setting("groups"),
        selection=selection,
        code=code_hash("portfolios.recipes", "runtime.store"),
    script:
        "../scripts/rx_hml.py"


rule carry_portfolios:
    """Currencies sorted into groups by their forward discount, as test assets."""
    input:
        quotes=built_from(0),
        bids_and_asks=bids_and_asks,
    output:
        returns="results/work/data/carry_portfolios/{assets}.parquet",
    log:
        "results/logs/carry_portfolios/{assets}.log",
    conda:
        "../../envs/factorworks.yaml"
    params:
        numeraire=recipe_setting("numeraire"),
        base=recipe_setting("base"),
        groups=recipe_setting("groups"),
        selection=selection,
        code=code_hash("portfolios.recipes", "runtime.store"),
    script:
        "../scripts/carry_portfolios.py"
