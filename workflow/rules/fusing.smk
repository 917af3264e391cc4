# Moment fusing.


rule fuse:
    """Factors constructed from one set of assets, in and out of sample, under each protocol
    (Tables 3 to 6, Figures 1 and 2). These are the longest jobs, so they start first."""
    input:
        unpack(fused_inputs(this_set)),
        dropped=lambda wildcards: currency_files("dropped_quotes", [wildcards.assets]),
    output:
        measures="results/work/{study}/{assets}/{methods}/measures.parquet",
        paths="results/work/{study}/{assets}/{methods}/paths.parquet",
    log:
        "results/logs/{study}/{assets}/fuse-{methods}.log",
    priority: 1
    conda:
        "../../envs/factorworks.yaml"
    params:
        design=fusing_design,
        sets=fused_settings(this_set),
        protocols=lambda wildcards: study_of(wildcards).fusing.protocols,
        with_rx_hml=holds_first_method,
        code=code_hash("papers.fusing.protocols", "runtime.fused_inputs"),
    script:
        "../scripts/fuse.py"


rule baselines:
    """1/N, tangency, Ledoit-Wolf, ridge and any benchmark on the same windows, and each method's
    real-time Sharpe ratio, trading and costs beside theirs."""
    input:
        returns=test_assets,
        benchmark=factor_files(no_models, benchmark_at_hand),
        paths=results_of("paths"),
    output:
        standings="results/work/{study}/{assets}/standings.parquet",
        comparisons="results/work/{study}/{assets}/comparisons.parquet",
        baseline_paths="results/work/{study}/{assets}/baseline_paths.parquet",
    log:
        "results/logs/{study}/{assets}/baselines.log",
    conda:
        "../../envs/factorworks.yaml"
    params:
        sample=lambda wildcards: fused_assets(wildcards).pick("start", "end"),
        schedule=lambda wildcards: study_of(wildcards).fusing.pick("window", "rolling"),
        benchmark=factor_columns(no_models, benchmark_at_hand),
        cost=lambda wildcards: study_of(wildcards).fusing.cost,
        code=code_hash("analyses.holding", "runtime.study_inputs"),
    script:
        "../scripts/baselines.py"
