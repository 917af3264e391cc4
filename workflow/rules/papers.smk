# Our numbers against the printed ones.


rule correlations:
    """Correlations of currency factors, within and across numeraires (fusing paper, Table 2)."""
    input:
        unpack(fused_inputs(fused_currencies)),
    output:
        correlations="results/work/{study}/correlations.parquet",
    log:
        "results/logs/{study}/correlations.log",
    conda:
        "../../envs/factorworks.yaml"
    params:
        sets=fused_settings(fused_currencies),
        protocols=lambda wildcards: study_of(wildcards).fusing.protocols,
        code=code_hash("papers.fusing.correlations", "runtime.fused_inputs"),
    script:
        "../scripts/correlations.py"


rule fusing_conventions:
    """Tables 2, 3 and 6 of the fusing paper again, with each convention dropped in turn."""
    input:
        unpack(fused_inputs(evidence_sets)),
        printed=RESOURCES / "published.csv",
    output:
        conventions="results/work/{study,fusing}/conventions.parquet",
    log:
        "results/logs/{study}/conventions.log",
    priority: 1
    conda:
        "../../envs/factorworks.yaml"
    params:
        sets=fused_settings(evidence_sets),
        designs=evidence_designs,
        code=code_hash("papers.fusing.evidence", "runtime.fused_inputs"),
    script:
        "../scripts/fusing_conventions.py"


rule distance_conventions:
    """The distance paper's cells again, with each convention dropped in turn."""
    input:
        assets=lambda wildcards: [table_file(name) for name in evidence_sets(wildcards)],
        factors=factor_files(),
        priors=evidence_priors,
        printed=RESOURCES / "published.csv",
    output:
        conventions="results/work/{study,distance}/conventions.parquet",
        regraded="results/work/{study,distance}/regraded.parquet",
    log:
        "results/logs/{study}/conventions.log",
    conda:
        "../../envs/factorworks.yaml"
    params:
        sets=evidence_sets,
        models=available_models,
        factors=factor_columns(),
        sample=study_sample,
        low_minus_high=settings.portfolios["hxz-30"].low_minus_high,
        code=code_hash("papers.distance.evidence", "runtime.study_inputs"),
    script:
        "../scripts/distance_conventions.py"


rule outside_checks:
    """Our results beside Lettau and Pelger's, and our RX and HML beside those from dealers."""
    input:
        tables=lambda wildcards: [table_file(name) for name in at_hand(KINDS["outside"].data)],
        rx_hml=lambda wildcards: currency_files("rx_hml", at_hand(["fx-USD"])),
    output:
        outside="results/work/{study}/outside.parquet",
    log:
        "results/logs/{study}/outside.log",
    conda:
        "../../envs/factorworks.yaml"
    params:
        names=lambda wildcards: at_hand(KINDS["outside"].data),
        code=code_hash("papers.fusing.outside", "runtime.store"),
    script:
        "../scripts/outside_checks.py"


rule grade:
    """Every printed number beside ours, and the papers' claims."""
    input:
        cells=cells_of_papers,
        printed=RESOURCES / "published.csv",
        recorded=RESOURCES / "recorded.json",
    output:
        cells=report("results/replication.csv", category="verdict"),
        claims=report("results/claims.csv", category="verdict"),
    log:
        "results/logs/grade.log",
    conda:
        "../../envs/factorworks.yaml"
    params:
        studies=papers_settings,
        not_built=lambda wildcards: not_built(settings.papers),
        resources_hash=[sha256(RESOURCES / name) for name in ("published.csv", "recorded.json")],
        code=code_hash("papers.claims", "exhibits.text", "runtime.store", *paper_modules()),
    script:
        "../scripts/grade.py"


rule nearness:
    """How near the print the panels on stand-in data come."""
    input:
        grades="results/replication.csv",
    output:
        nearness="results/work/{study}/nearness.parquet",
    log:
        "results/logs/{study}/nearness.log",
    conda:
        "../../envs/factorworks.yaml"
    params:
        paper=setting("paper"),
        code=code_hash("papers.nearness", "papers.grading", "runtime.store", *paper_modules()),
    script:
        "../scripts/nearness.py"


rule check:
    """Fail unless the replication holds. It has no output, so it runs whenever it is asked for."""
    input:
        grades="results/replication.csv",
        cells=lambda wildcards: cells_of([*settings.papers, "sample"]),
        factors=lambda wildcards: distinct(
            [table_file(table)] for table, _ in checked_factors(wildcards).values()
        ),
        recorded=RESOURCES / "recorded.json",
    log:
        "results/logs/check.log",
    localrule: True
    conda:
        "../../envs/factorworks.yaml"
    params:
        factors=checked_factors,
        missing=lambda wildcards: inventory.missing(
            inventory.preferred_sources(tables_wanted(settings.papers))
        ),
    script:
        "../scripts/check.py"
