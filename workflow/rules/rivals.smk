# A paper's first tables, and the tests that rival the distance paper's.


rule describe:
    """Each factor's moments, and the factors' correlations."""
    input:
        factors=factor_files(priced_models),
    output:
        moments="results/work/{study}/moments.parquet",
        factor_correlations="results/work/{study}/factor_correlations.parquet",
    log:
        "results/logs/{study}/describe.log",
    conda:
        "../../envs/factorworks.yaml"
    params:
        models=priced_models,
        factors=factor_columns(priced_models),
        sample=study_sample,
        lags=setting("newey_west_lags"),
        code=code_hash("analyses.describe", "runtime.study_inputs"),
    script:
        "../scripts/describe.py"


rule compare_sharpe:
    """Tests of equal squared Sharpe ratios, for each pair of models."""
    input:
        factors=factor_files(),
    output:
        squared_sharpe="results/work/{study}/squared_sharpe.parquet",
    log:
        "results/logs/{study}/compare_sharpe.log",
    conda:
        "../../envs/factorworks.yaml"
    params:
        models=available_models,
        factors=factor_columns(),
        sample=study_sample,
        compare_sharpe=setting("compare_sharpe"),
        code=code_hash("analyses.squared_sharpe", "runtime.study_inputs"),
    script:
        "../scripts/compare_sharpe.py"


rule model_probabilities:
    """The posterior probability of every subset of the models' factors."""
    input:
        factors=factor_files(),
    output:
        likeliest="results/work/{study}/likeliest.parquet",
        inclusion="results/work/{study}/inclusion.parquet",
    log:
        "results/logs/{study}/model_probabilities.log",
    conda:
        "../../envs/factorworks.yaml"
    params:
        models=available_models,
        factors=factor_columns(),
        sample=study_sample,
        model_probabilities=setting("model_probabilities"),
        code=code_hash("analyses.probabilities", "runtime.study_inputs"),
    script:
        "../scripts/model_probabilities.py"


rule risk_premia:
    """Two-pass risk premia by OLS and GLS, with R² and the test of identification."""
    input:
        returns=test_assets,
        factors=factor_files(priced_models),
    output:
        premia="results/work/{study}/{assets}/premia.parquet",
        fitted_means="results/work/{study}/{assets}/fitted_means.parquet",
    log:
        "results/logs/{study}/{assets}/risk_premia.log",
    conda:
        "../../envs/factorworks.yaml"
    params:
        models=priced_models,
        factors=factor_columns(priced_models),
        sample=study_sample,
        risk_premia=setting("risk_premia"),
        lags=setting("newey_west_lags"),
        code=code_hash("analyses.premia", "runtime.study_inputs"),
    script:
        "../scripts/risk_premia.py"


rule hj_distance:
    """Each model's Hansen-Jagannathan distance."""
    input:
        returns=test_assets,
        factors=factor_files(priced_models),
    output:
        hj_distance="results/work/{study}/{assets}/hj_distance.parquet",
    log:
        "results/logs/{study}/{assets}/hj_distance.log",
    conda:
        "../../envs/factorworks.yaml"
    params:
        models=priced_models,
        factors=factor_columns(priced_models),
        sample=study_sample,
        lags=setting("newey_west_lags"),
        code=code_hash("analyses.hj_distance", "runtime.study_inputs"),
    script:
        "../scripts/hj_distance.py"


rule alpha_test:
    """A joint test of zero alphas that works for any number of assets."""
    input:
        returns=test_assets,
        factors=factor_files(),
    output:
        alpha_test="results/work/{study}/{assets}/alpha_test.parquet",
    log:
        "results/logs/{study}/{assets}/alpha_test.log",
    conda:
        "../../envs/factorworks.yaml"
    params:
        models=available_models,
        factors=factor_columns(),
        sample=study_sample,
        alpha_test=setting("alpha_test"),
        code=code_hash("analyses.alpha_test", "runtime.study_inputs"),
    script:
        "../scripts/alpha_test.py"


rule scorecard:
    """The models' ranks by AD and by six rival measures."""
    input:
        returns=test_assets,
        factors=factor_files(),
    output:
        scorecard="results/work/{study}/{assets}/scorecard.parquet",
        agreement="results/work/{study}/{assets}/agreement.parquet",
    log:
        "results/logs/{study}/{assets}/scorecard.log",
    conda:
        "../../envs/factorworks.yaml"
    params:
        models=available_models,
        factors=factor_columns(),
        sample=study_sample,
        scorecard=setting("scorecard"),
        code=code_hash("analyses.scorecard", "runtime.study_inputs"),
    script:
        "../scripts/scorecard.py"
