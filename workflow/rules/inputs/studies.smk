# Inputs and params that give a rule its study's test assets, models and settings.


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
