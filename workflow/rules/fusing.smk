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


rule sharpe_tests:
    """Intervals and paired tests for the real-time Sharpe ratios."""
    input:
        measures=results_of("measures"),
        paths=results_of("paths"),
    output:
        tests="results/work/{study}/{assets}/sharpe_tests.parquet",
    log:
        "results/logs/{study}/{assets}/sharpe_tests.log",
    conda:
        "../../envs/factorworks.yaml"
    params:
        code=code_hash("analyses.sharpe", "runtime.store"),
    script:
        "../scripts/sharpe_tests.py"
