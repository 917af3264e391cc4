# Inputs and params of the rules that construct factors.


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
