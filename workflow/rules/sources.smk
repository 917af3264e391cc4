# Raw files, from resources/raw/, then the mirrors, then the publisher.


checkpoint download:
    """Fetch the files of a source that are nowhere on disk, into resources/raw/. The output says
    why that failed, if it did: the run then goes on without the source, and the next run tries
    again."""
    output:
        receipt="results/work/downloads/{source}.txt",
    log:
        "results/logs/download/{source}.log",
    localrule: True
    conda:
        "../../envs/factorworks.yaml"
    resources:
        connections=1,
    params:
        source=lambda wildcards: settings.sources[wildcards.source].model_dump(exclude_none=True),
        attempt=STARTED,
    script:
        "../scripts/download.py"


rule parse:
    """A publisher's files as one table, and a record of each file's vintage and hash."""
    input:
        raw=raw_files,
    output:
        table="results/work/data/parse/{source}.parquet",
        record="results/work/data/parse/{source}.json",
    log:
        "results/logs/parse/{source}.log",
    conda:
        "../../envs/factorworks.yaml"
    params:
        paths=raw_paths,
        hashes=raw_hashes,
        parser=parser_name,
        options=source_setting("options"),
        code=parser_code,
    script:
        "../scripts/parse.py"


rule parse_own:
    """A user's file of returns, or their currency quotes, as one table."""
    input:
        raw=raw_files,
    output:
        table="results/work/data/parse_own/{source}.parquet",
        record="results/work/data/parse_own/{source}.json",
    log:
        "results/logs/parse_own/{source}.log",
    conda:
        "../../envs/factorworks.yaml"
    params:
        paths=raw_paths,
        hashes=raw_hashes,
        options=source_setting("options"),
        code=code_hash("analyses.own_files", "sources.parsers", "runtime.store"),
    script:
        "../scripts/parse_own.py"
