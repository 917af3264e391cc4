# Inputs and params of the rules that parse sources and build portfolios.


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
