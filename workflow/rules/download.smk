# Raw files, from resources/raw/, then the mirrors, then the publisher.


# It runs only for a source that is nowhere on disk, and again in each run until that changes.
checkpoint download:
    output:
        "results/work/download/{name}.txt",
    log:
        "results/logs/download/{name}.log",
    localrule: True
    conda:
        "../../envs/factorworks.yaml"
    resources:
        connections=1,
    params:
        attempt=driver.attempt,
        spec=driver.download_spec,
    script:
        "../scripts/job.py"


# Parses one source. The later rules take their script and environment from this one.
rule source:
    input:
        driver.inputs("source"),
    output:
        directory("results/work/source/{name}"),
    log:
        "results/logs/source/{name}.log",
    conda:
        "../../envs/factorworks.yaml"
    threads: 1
    resources:
        mem_mb=driver.memory,
        runtime=10,
    params:
        **driver.params("source"),
    script:
        "../scripts/job.py"
