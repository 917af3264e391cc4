# Tables and figures, one job each, and the report that gathers them.


rule table:
    """One table as CSV and LaTeX, with its cells for grading and its layout for the report."""
    input:
        unpack(exhibit_inputs),
    output:
        csv=report("results/{study}/{exhibit}.csv", category="{study}"),
        tex="results/{study}/{exhibit}.tex",
        cells="results/work/{study}/tables/{exhibit}.cells.parquet",
        layout="results/work/{study}/tables/{exhibit}.json",
    log:
        "results/logs/{study}/tables/{exhibit}.log",
    wildcard_constraints:
        exhibit=rf"(?!(?:exhibits|{figure_names(settings)})\.)[^/.]+",
    conda:
        "../../envs/factorworks.yaml"
    params:
        contents=lambda wildcards: asdict(exhibit_contents(wildcards)),
        module=drawing_module,
        code=drawing_code("exhibits.latex"),
    script:
        "../scripts/table.py"


rule figure:
    """One figure as PDF and PNG, with its caption as LaTeX and for the report."""
    input:
        unpack(exhibit_inputs),
    output:
        pdf="results/{study}/{exhibit}.pdf",
        png=report("results/{study}/{exhibit}.png", category="{study}"),
        tex="results/{study}/{exhibit}.tex",
        layout="results/work/{study}/figures/{exhibit}.json",
    log:
        "results/logs/{study}/figures/{exhibit}.log",
    wildcard_constraints:
        exhibit=figure_names(settings),
    conda:
        "../../envs/factorworks.yaml"
    params:
        contents=lambda wildcards: asdict(exhibit_contents(wildcards)),
        module=drawing_module,
        code=drawing_code("exhibits.canvas", "exhibits.latex"),
    script:
        "../scripts/figure.py"


rule document:
    """A LaTeX article of all of a study's exhibits."""
    input:
        exhibits=latex_inputs,
    output:
        tex="results/{study}/exhibits.tex",
    log:
        "results/logs/{study}/document.log",
    localrule: True
    conda:
        "../../envs/factorworks.yaml"
    params:
        title=setting("title"),
        code=code_hash("exhibits.latex"),
    script:
        "../scripts/document.py"


rule manifest:
    """The files and the code behind a run. {folder} is empty, or that of a user's study."""
    input:
        records=lambda wildcards: source_records(reported_sources(wildcards)),
    output:
        manifest="results/{folder}manifest.json",
    log:
        "results/logs/{folder}manifest.log",
    conda:
        "../../envs/factorworks.yaml"
    params:
        sources=lambda wildcards: {
            name: describe_source(inventory, name) for name in reported_sources(wildcards)
        },
        missing=lambda wildcards: describe_missing(inventory, tables_wanted(settings.run)),
        versions={"factorworks": __version__} | versions(),
        code=package_hash(),
    script:
        "../scripts/manifest.py"


rule report:
    """Everything in one HTML file."""
    input:
        unpack(report_inputs),
        manifest="results/{folder}manifest.json",
    output:
        page="results/{folder}report.html",
    log:
        "results/logs/{folder}report.log",
    conda:
        "../../envs/factorworks.yaml"
    params:
        titles=lambda wildcards: report_titles(inventory),
        entries=lambda wildcards: report_entries(inventory),
        lacking=lambda wildcards: exhibits_lacking(inventory),
        papers={
            name: settings.studies[name].paper for name in settings.papers if name in settings.run
        },
        assets={key: portfolios.title for key, portfolios in settings.portfolios.items()},
        code=code_hash("exhibits.report", "papers.verdict", *paper_modules()),
    script:
        "../scripts/report.py"
