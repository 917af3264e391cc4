# The config, and the short functions that give rules their inputs and params.

import sys
import time
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

sys.path.insert(0, f"{workflow.basedir}/workflow")

from factorworks import __version__
from factorworks.config.files import read_yaml
from factorworks.errors import InputError, require_known
from factorworks.exhibits.kinds import KINDS
from factorworks.fusing.methods import PAPERS_METHODS
from factorworks.names import distinct
from factorworks.runtime.code_hash import code_hash, package_hash, versions
from factorworks.runtime.exhibits import (
    contents_of,
    exhibit_files,
    exhibits_of,
    figure_names,
    layout_file,
    wanted,
)
from factorworks.runtime.inventory import Inventory
from factorworks.runtime.manifest import describe_missing, describe_source
from factorworks.runtime.reported import exhibits_lacking, report_entries, report_titles
from factorworks.runtime.results_folder import refuse_inputs_among_outputs, remove_stale_exhibits
from factorworks.runtime.summary import download_failure, job_errors, missing_data, summary
from factorworks.runtime.warm_start import start_jobs_warm
from factorworks.sources.locate import offline, run_locator, sha256
from factorworks.sources.publishers import parser_modules
from factorworks.startup import make_python_safe_for_shells

make_python_safe_for_shells()
# Ctrl-C would show a traceback in a job that is still starting. scripts/_job.py lets it in again.
shell.prefix("set -euo pipefail; trap '' INT; ")

STARTED = time.time()
RESOURCES = Path(workflow.basedir, "resources")
# The rule that builds each recipe of `portfolios` in the config.
RECIPE_RULES = {
    "excess": "excess_returns",
    "spreads": "high_minus_low",
    "unchanged": "select_returns",
    "complete": "select_returns",
    "size-neutral-factor": "size_neutral_factor",
    "public-quotes": "forward_rates",
    "currencies": "currency_returns",
    "carry": "carry_portfolios",
    "rx-hml": "rx_hml",
}


wildcard_constraints:
    source="[^/]+",
    assets="[^/]+",
    methods="[^/]+",
    study="[^/.]+",
    exhibit="[^/.]+",
    folder="([^/]+/)?",


# ---- The config and the data at hand


@contextmanager
def plain_errors():
    """Snakemake would show any exception with a traceback."""
    try:
        yield
    except InputError as error:
        sys.exit(f"Error: {error}")


def may_download(source):
    return source.downloadable and not offline() and workflow.is_main_process


def runs_jobs():
    """False for --dry-run, --summary, --rulegraph and the like."""
    return workflow.execution_settings is not None and not workflow.dryrun


def obtain(source):
    """A run downloads a source before giving it up. A dry run counts on it, unless it has failed."""
    if not may_download(source):
        return False
    if not runs_jobs():
        return not download_failure(source.name)
    checkpoints.download.get(source=source.name)
    return False


@plain_errors()
def take_inventory():
    locator = run_locator(changed_folder=bool(workflow.overwrite_workdir))
    # The paths of a user's files start from the folder of the config file that names them.
    files = workflow.overwrite_configfiles or []
    own = [file for file in files if {"study", "own_data"} & set(read_yaml(file))]
    found = Inventory(config, own[-1].parent if own else Path.cwd(), locator, obtain)
    refuse_inputs_among_outputs(found)
    return found


inventory = take_inventory()
settings = inventory.config


def stop_for_lack_of(sources):
    noun = "sources" if len(sources) > 1 else "source"
    sys.exit(f"Error: missing {noun} {', '.join(sources)}.\n{missing_data(inventory, sources)}")


def at_hand(tables):
    return [name for name in tables if not inventory.missing([name])]


# ---- Sources and portfolios


def raw_files(wildcards):
    """Their hashes are in params, so their dates need not count, and nor need a file whose path
    has braces, which Snakemake would take for wildcards."""
    if inventory.on_disk(wildcards.source):
        return [ancient(path) for path in raw_paths(wildcards).values() if "{" not in path]
    if missing := inventory.missing([wildcards.source]):
        stop_for_lack_of(missing)
    return f"results/work/downloads/{wildcards.source}.txt"


def raw_paths(wildcards):
    return {part: str(path) for part, path in inventory.files(wildcards.source).items()}


def raw_hashes(wildcards):
    return {part: sha256(path) for part, path in inventory.files(wildcards.source).items()}


def source_setting(key):
    return lambda wildcards: getattr(inventory.sources[wildcards.source], key)


def parser_name(wildcards):
    source = inventory.sources[wildcards.source]
    return source.generator or source.parser


@plain_errors()
def parser_code(wildcards):
    """Only this source's own parser counts."""
    require_known("parser", [parser_name(wildcards)], parser_modules())
    return code_hash("sources.parsers", "runtime.store", parser_modules()[parser_name(wildcards)])


def source_folder(source):
    return "parse_own" if inventory.sources[source].paths else "parse"


@plain_errors()
def table_file(name):
    """The intermediate file of a source or of a set of portfolios."""
    require_known("source or portfolio", [name], [*settings.portfolios, *inventory.sources])
    if missing := inventory.missing([name]):
        stop_for_lack_of(missing)
    if name not in settings.portfolios:
        return f"results/work/data/{source_folder(name)}/{name}.parquet"
    chosen = inventory.portfolios(name)
    if chosen.recipe == "unchanged" and not (chosen.keep or chosen.start or chosen.end):
        return table_file(chosen.tables[0])
    return f"results/work/data/{RECIPE_RULES[chosen.recipe]}/{name}.parquet"


def source_records(sources):
    return [f"results/work/data/{source_folder(name)}/{name}.json" for name in sources]


def built_from(position):
    """One of the tables that a set's `from` lists."""
    return lambda wildcards: table_file(inventory.portfolios(wildcards.assets).tables[position])


def bids_and_asks(wildcards):
    """The tables that follow the mid quotes, in a set that is net of the spread."""
    return [table_file(name) for name in inventory.portfolios(wildcards.assets).tables[1:]]


def recipe_setting(key):
    return lambda wildcards: getattr(inventory.portfolios(wildcards.assets), key)


def selection(wildcards):
    return inventory.portfolios(wildcards.assets).pick("keep", "start", "end")


# ---- A study's test assets, models and settings


@plain_errors()
def study_of(wildcards):
    require_known("study", [wildcards.study], settings.studies)
    return settings.studies[wildcards.study]


def setting(key, without=()):
    """One key of the study, in plain values: Snakemake does not notice a change in any other."""

    def value(wildcards):
        return study_of(wildcards).model_dump(include={key}, exclude={key: set(without)})[key]

    return value


def study_sample(wildcards):
    return study_of(wildcards).pick("start", "end", "half", "common_sample", "model_samples")


def test_assets(wildcards):
    return table_file(wildcards.assets)


def models_at_hand(study, models):
    tables = {model: study.tables(study.all_models[model]) for model in models}
    usable = {m: study.all_models[m] for m in models if not inventory.missing(tables[m])}
    if not usable:
        stop_for_lack_of(inventory.missing(distinct(tables.values())))
    return usable


def factors_at_hand(study, factors):
    return [name for name in factors if at_hand(study.tables([name]))]


def available_models(wildcards):
    return models_at_hand(study_of(wildcards), study_of(wildcards).models)


def regressed_models(wildcards):
    return models_at_hand(study_of(wildcards), study_of(wildcards).regressed_models)


def priced_models(wildcards):
    return models_at_hand(study_of(wildcards), study_of(wildcards).priced_models)


def spanning_models(wildcards):
    return models_at_hand(study_of(wildcards), study_of(wildcards).spanning_models)


def searched_factors(wildcards):
    return factors_at_hand(study_of(wildcards), study_of(wildcards).searched_factors)


def spanning_candidates(wildcards):
    return factors_at_hand(study_of(wildcards), study_of(wildcards).spanning.candidates)


def factor_columns(models=available_models, more=lambda wildcards: []):
    """The table and the column of each factor of some models, and of `more`."""

    def columns(wildcards):
        factors = study_of(wildcards).factors
        names = distinct([more(wildcards), *models(wildcards).values()])
        return {name: (factors[name].table, factors[name].column) for name in names}

    return columns


def factor_files(models=available_models, more=lambda wildcards: []):
    """The files with those columns, by table."""

    def files(wildcards):
        columns = factor_columns(models, more)(wildcards).values()
        return [table_file(table) for table in dict.fromkeys(table for table, _ in columns)]

    return files


def stretches_of_draws(wildcards):
    """Beyond `draws_per_job`, the draws are made by jobs of their own."""
    draws, size = study_of(wildcards).bootstrap.draws, study_of(wildcards).bootstrap.draws_per_job
    if draws <= size:
        return []
    folder = f"results/work/{wildcards.study}/{wildcards.assets}"
    return [
        f"{folder}/draws-{first}-{min(first + size, draws)}.parquet"
        for first in range(0, draws, size)
    ]


# ---- Fusing


def is_currencies(name):
    return name in settings.portfolios and inventory.portfolios(name).recipe == "currencies"


def currency_files(rule, names):
    """RX and HML, or the dropped quotes, of those sets that are currencies."""
    return [f"results/work/data/{rule}/{name}.parquet" for name in names if is_currencies(name)]


@plain_errors()
def this_set(wildcards):
    require_known("set of assets for fusing", [wildcards.assets], study_of(wildcards).fusing.assets)
    return [wildcards.assets]


def fused_currencies(wildcards):
    return list(filter(is_currencies, at_hand(study_of(wildcards).fusing.assets)))


def fused_inputs(sets):
    """The returns of some sets. Only a paper's protocols need total returns and quotes."""

    def files(wildcards):
        names, study = sets(wildcards), study_of(wildcards)
        total = [name for name in names if study.fusing.assets[name].published_total]
        currencies = filter(is_currencies, names) if study.paper else []
        return {
            "returns": [table_file(name) for name in names],
            "rx_hml": currency_files("rx_hml", names),
            "total": [f"results/work/data/total_returns/{name}.parquet" for name in total],
            "quotes": [table_file(inventory.portfolios(name).tables[0]) for name in currencies],
        }

    return files


def fused_settings(sets):
    def values(wildcards):
        fused = study_of(wildcards).fusing.assets
        return {
            name: fused[name].pick("start", "end") | inventory.portfolios(name).pick("numeraire")
            for name in sets(wildcards)
        }

    return values


def design_of(fusing, assets, methods):
    shared = fusing.pick("window", "rolling", "floor", "scaled_test_assets")
    return {"methods": methods} | shared | fusing.assets[assets].pick("factors", "gammas")


def fusing_design(wildcards):
    fusing = study_of(wildcards).fusing
    methods = fusing.methods if wildcards.methods == "all" else wildcards.methods.split("+")
    return design_of(fusing, wildcards.assets, methods)


def fused_assets(wildcards):
    (name,) = this_set(wildcards)
    return study_of(wildcards).fusing.assets[name]


def no_models(wildcards):
    return {}


def benchmark_at_hand(wildcards):
    benchmark = fused_assets(wildcards).benchmark
    return factors_at_hand(study_of(wildcards), [benchmark] if benchmark else [])


def holds_first_method(wildcards):
    """Of several jobs on one set of assets, that one reports on RX and HML."""
    return study_of(wildcards).fusing.methods[0] in fusing_design(wildcards)["methods"]


def result_files(study, assets, name):
    """One table of results. `methods_per_job` splits those of the rule `fuse` over several files."""
    folder = f"results/work/{study}/{assets}"
    if name not in ("measures", "paths"):
        return [f"{folder}/{name}.parquet"]
    methods, size = (
        settings.studies[study].fusing.methods,
        settings.studies[study].fusing.methods_per_job,
    )
    if size is None:
        return [f"{folder}/all/{name}.parquet"]
    groups = ["+".join(methods[first : first + size]) for first in range(0, len(methods), size)]
    return [f"{folder}/{group}/{name}.parquet" for group in groups]


def results_of(name):
    return lambda wildcards: result_files(wildcards.study, wildcards.assets, name)


# ---- The evidence on the papers' conventions


def evidence_sets(wildcards):
    return at_hand(study_of(wildcards).exhibits["conventions"].assets)


def evidence_designs(wildcards):
    fusing = study_of(wildcards).fusing
    return {name: design_of(fusing, name, PAPERS_METHODS) for name in evidence_sets(wildcards)}


def evidence_priors(wildcards):
    if "ghz-85" not in evidence_sets(wildcards):
        return []
    return [
        f"results/work/{wildcards.study}/ghz-85/{name}.parquet"
        for name in ("prior_grid", "exclusions")
    ]


# ---- Exhibits, the report and the check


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


# ---- The start and the end of a run


def start_run():
    from filelock import FileLock, Timeout

    global LOCK
    LOCK = FileLock(".snakemake/factorworks.lock", thread_local=False)
    try:
        LOCK.acquire(timeout=0)
    except Timeout:
        sys.exit("Error: another run is working in this folder.")
    for path in remove_stale_exhibits(inventory):
        print(f"Removed {path}, which the study no longer has.", file=sys.stderr)
    start_jobs_warm({job.rule.name for job in workflow.dag.needrun_jobs()})


def print_summary():
    if ASKED_FOR_EVERYTHING:
        print(summary(inventory, exhibits_of(inventory, settings.run)), file=sys.stderr)
