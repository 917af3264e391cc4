# What the papers leave open.


rule resample:
    """One stretch of the draws of a large bootstrap."""
    input:
        returns=test_assets,
        factors=factor_files(),
    output:
        draws="results/work/{study}/{assets}/draws-{first}-{stop}.parquet",
    log:
        "results/logs/{study}/{assets}/resample-{first}-{stop}.log",
    conda:
        "../../envs/factorworks.yaml"
    params:
        models=available_models,
        factors=factor_columns(),
        sample=study_sample,
        bootstrap=setting("bootstrap", without=["draws", "draws_per_job"]),
        code=code_hash("analyses.bootstrap", "runtime.study_inputs"),
    script:
        "../scripts/resample.py"


rule bootstrap:
    """Intervals for AD and its differences, shares of wins and the model confidence set."""
    input:
        returns=test_assets,
        factors=factor_files(),
        draws=stretches_of_draws,
    output:
        intervals="results/work/{study}/{assets}/intervals.parquet",
        differences="results/work/{study}/{assets}/differences.parquet",
    log:
        "results/logs/{study}/{assets}/bootstrap.log",
    conda:
        "../../envs/factorworks.yaml"
    params:
        models=available_models,
        factors=factor_columns(),
        sample=study_sample,
        bootstrap=setting("bootstrap", without=["draws_per_job"]),
        code=code_hash("analyses.bootstrap", "runtime.study_inputs"),
    script:
        "../scripts/bootstrap.py"


rule search:
    """The AD of every subset of the factors, and how the winners do later."""
    input:
        returns=test_assets,
        factors=factor_files(more=searched_factors),
    output:
        frontier="results/work/{study}/{assets}/frontier.parquet",
        ranks="results/work/{study}/{assets}/ranks.parquet",
        shapley="results/work/{study}/{assets}/shapley.parquet",
        holdout="results/work/{study}/{assets}/holdout.parquet",
    log:
        "results/logs/{study}/{assets}/search.log",
    conda:
        "../../envs/factorworks.yaml"
    params:
        models=available_models,
        factors=factor_columns(more=searched_factors),
        sample=study_sample,
        searched=searched_factors,
        search=setting("search", without=["factors", "excluded"]),
        code=code_hash("analyses.search", "runtime.study_inputs"),
    script:
        "../scripts/search.py"


rule history:
    """The models in later years and in rolling windows."""
    input:
        returns=test_assets,
        factors=factor_files(),
    output:
        since="results/work/{study}/{assets}/since.parquet",
        rolling="results/work/{study}/{assets}/rolling.parquet",
    log:
        "results/logs/{study}/{assets}/history.log",
    conda:
        "../../envs/factorworks.yaml"
    params:
        models=available_models,
        factors=factor_columns(),
        sample=study_sample,
        history=setting("history"),
        code=code_hash("analyses.history", "runtime.study_inputs"),
    script:
        "../scripts/history.py"


rule spanning:
    """Candidate factors regressed on the models' other factors."""
    input:
        factors=factor_files(spanning_models, more=spanning_candidates),
    output:
        spanning="results/work/{study}/spanning.parquet",
        joint_spanning="results/work/{study}/joint_spanning.parquet",
    log:
        "results/logs/{study}/spanning.log",
    conda:
        "../../envs/factorworks.yaml"
    params:
        models=spanning_models,
        factors=factor_columns(spanning_models, more=spanning_candidates),
        candidates=spanning_candidates,
        sample=study_sample,
        lags=setting("newey_west_lags"),
        code=code_hash("analyses.spanning", "runtime.study_inputs"),
    script:
        "../scripts/spanning.py"


rule vintages:
    """How the distance metrics move when each file gives way to its second vintage."""
    input:
        first="results/work/{study}/{assets}/metrics.parquet",
        other="results/work/{study}@other/{assets}@other/metrics.parquet",
    output:
        vintages="results/work/{study}/{assets}/vintages.parquet",
    log:
        "results/logs/{study}/{assets}/vintages.log",
    conda:
        "../../envs/factorworks.yaml"
    params:
        code=code_hash("analyses.compare", "runtime.store"),
    script:
        "../scripts/vintages.py"
