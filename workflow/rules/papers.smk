# Our numbers against the printed ones.


rule correlations:
    """Correlations of currency factors, within and across numeraires (fusing paper, Table 2)."""
    input:
        returns=lambda wildcards: [table_file(name) for name in fused_currencies(wildcards)],
        rx_hml=lambda wildcards: [
            currency_file("rx_hml", name)[0] for name in fused_currencies(wildcards)
        ],
    output:
        correlations="results/work/{study}/correlations.parquet",
    log:
        "results/logs/{study}/correlations.log",
    conda:
        "../../envs/factorworks.yaml"
    params:
        samples=fused_currencies,
        protocols=lambda wildcards: study_of(wildcards).fusing.protocols,
        code=code_hash("papers.fusing.correlations", "runtime.store"),
    script:
        "../scripts/correlations.py"


rule conventions:
    """Numbers that are reproduced under one convention and not under another."""
    input:
        tables=lambda wildcards: [table_file(name) for name in at_hand(KINDS["conventions"].data)],
        printed=RESOURCES / "published.csv",
        more=lambda wildcards: [
            f"results/work/data/total_returns/{name}.parquet" for name in at_hand(["ff-25"])
        ]
        + [currency_file("rx_hml", name)[0] for name in fused_currencies(wildcards)],
    output:
        conventions="results/work/{study}/conventions.parquet",
        candidates="results/work/{study}/candidates.parquet",
        outside="results/work/{study}/outside.parquet",
    log:
        "results/logs/{study}/conventions.log",
    conda:
        "../../envs/factorworks.yaml"
    params:
        code=code_hash(
            "papers.fusing.candidates", "papers.fusing.outside", "papers.paper", "runtime.store"
        ),
    script:
        "../scripts/conventions.py"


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


rule check:
    """Fail unless the replication holds. It has no output, so it runs whenever it is asked for."""
    input:
        grades="results/replication.csv",
        cells=cells_of_papers,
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
        missing=lambda wildcards: inventory.missing(tables_wanted(settings.papers)),
    script:
        "../scripts/check.py"
