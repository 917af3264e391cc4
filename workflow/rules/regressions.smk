# The distance paper's analyses: time-series regressions, and prior uncertainty about alpha.


rule regress:
    """Each model's distance metrics, and each asset's pricing error (Tables 2 to 5, Figures 1 to
    3)."""
    input:
        returns=test_assets,
        factors=factor_files(regressed_models),
    output:
        metrics="results/work/{study}/{assets}/metrics.parquet",
        alphas="results/work/{study}/{assets}/alphas.parquet",
    log:
        "results/logs/{study}/{assets}/regress.log",
    conda:
        "../../envs/factorworks.yaml"
    params:
        models=regressed_models,
        factors=factor_columns(regressed_models),
        sample=study_sample,
        lags=setting("newey_west_lags"),
        code=code_hash("analyses.compare", "runtime.study_inputs"),
    script:
        "../scripts/regress.py"


rule prior_grid:
    """AD as prior uncertainty about alpha grows (Tables 6 and 7, Figure 4)."""
    input:
        returns=test_assets,
        factors=factor_files(),
    output:
        grid="results/work/{study}/{assets}/prior_grid.parquet",
        curves="results/work/{study}/{assets}/prior_curves.parquet",
        equivalence="results/work/{study}/{assets}/equivalence.parquet",
        near_equivalence="results/work/{study}/{assets}/near_equivalence.parquet",
        exclusions="results/work/{study}/{assets}/exclusions.parquet",
    log:
        "results/logs/{study}/{assets}/prior_grid.log",
    conda:
        "../../envs/factorworks.yaml"
    params:
        models=available_models,
        factors=factor_columns(),
        sample=study_sample,
        priors=setting("priors"),
        code=code_hash("analyses.priors", "papers.distance.scales", "runtime.study_inputs"),
    script:
        "../scripts/prior_grid.py"
