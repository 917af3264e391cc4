# Inputs and params of the exhibits, the report and the check.


@plain_errors()
def exhibit_contents(wildcards):
    contents = contents_of(inventory, wildcards.study, wildcards.exhibit)
    if contents.whole.missing:
        stop_for_lack_of(contents.whole.missing)
    if contents.why_not_built:
        raise InputError(f"{contents.why_not_built}.")
    return contents


def exhibit_inputs(wildcards):
    contents = exhibit_contents(wildcards)
    kind = KINDS[contents.kind]
    study = study_of(wildcards).exhibits[contents.name].study or contents.study
    results = [f"results/work/{study}/{name}.parquet" for name in kind.reads_once]
    for assets in contents.panels_at_hand:
        results += [file for name in kind.reads for file in result_files(study, assets, name)]
    printed = [RESOURCES / "published.csv"] if kind.printed else []
    return {
        "results": results,
        "sources": source_records(contents.whole.sources),
        "printed": printed,
    }


@plain_errors()
def latex_inputs(wildcards):
    require_known("study", [wildcards.study], settings.studies)
    if not (exhibits := built([wildcards.study])):
        stop_for_lack_of(inventory.missing(tables_wanted([wildcards.study])))
    return [f"results/{each.study}/{each.name}.tex" for each in exhibits]


def drawing_module(wildcards):
    return KINDS[exhibit_contents(wildcards).kind].module


def drawing_code(*modules):
    return lambda wildcards: code_hash("runtime.exhibit_jobs", drawing_module(wildcards), *modules)


def built(studies):
    return [each for each in exhibits_of(inventory, studies) if not each.why_not_built]


def not_built(studies):
    exhibits = exhibits_of(inventory, studies)
    return {
        f"{each.study}.{each.name}": each.why_not_built for each in exhibits if each.why_not_built
    }


def is_graded(kind):
    return not (kind.figure or kind.from_grades)


def cells_of(studies):
    tables = [each for each in built(studies) if is_graded(KINDS[each.kind])]
    return [f"results/work/{each.study}/tables/{each.name}.cells.parquet" for each in tables]


def cells_of_papers(wildcards):
    return cells_of(settings.papers)


def papers_settings(wildcards):
    return {
        name: settings.studies[name].model_dump(exclude={"exhibits", "title"})
        for name in settings.papers
    }


def paper_modules():
    return [f"papers.{settings.studies[name].paper}" for name in settings.papers]


def reported_studies(wildcards):
    if f"results/{wildcards.folder}".rstrip("/") != settings.report_folder:
        sys.exit(
            f"Error: results/{wildcards.folder} belongs to another config. With a study, the report "
            "is results/<name>/report.html; without one, results/report.html."
        )
    return settings.run


def reported_sources(wildcards):
    return distinct(each.whole.sources for each in built(reported_studies(wildcards)))


def report_inputs(wildcards):
    exhibits = built(
        name for name in reported_studies(wildcards) if name in report_titles(inventory)
    )
    graded = not settings.study and set(settings.papers) & set(settings.run)
    return {
        "layouts": [layout_file(each.study, each.name, each.kind) for each in exhibits],
        "grades": ["results/replication.csv", "results/claims.csv"] if graded else [],
    }


def tables_wanted(studies):
    exhibits = [(study, name) for study in studies for name in settings.studies[study].exhibits]
    return distinct(wanted(settings, *exhibit).tables for exhibit in exhibits)


def wanted_downloads(wildcards):
    """Listed at once, so that they run side by side."""
    names = [
        n
        for n in inventory.preferred_sources(tables_wanted(settings.run))
        if not inventory.on_disk(n)
    ]
    names = [
        n
        for n in names
        if may_download(inventory.sources[n]) and n not in inventory.locator.withheld
    ]
    return [f"results/work/downloads/{name}.txt" for name in names if runs_jobs()]


ASKED_FOR_EVERYTHING = []


def report_and_exhibits(wildcards):
    ASKED_FOR_EVERYTHING.append(True)
    exhibits = built(settings.run)
    if settings.study and not exhibits:
        stop_for_lack_of(inventory.given_up)
    files = [file for each in exhibits for file in exhibit_files(each.study, each.name, each.kind)]
    documents = {f"results/{each.study}/exhibits.tex" for each in exhibits}
    return [f"{settings.report_folder}/report.html", *files, *sorted(documents)]


def checked_factors(wildcards):
    return {name: (f.table, f.column) for name, f in settings.factors.items() if at_hand([f.table])}
