# snakemake --profile profiles/slurm, after: pip install snakemake-executor-plugin-slurm
# profiles/default applies as well. Downloads and the check are local rules: they run where
# Snakemake does, so compute nodes need no network, only the same files and environment.
executor: slurm
jobs: 50
local-cores: 2
latency-wait: 60
# A job asks for twice the memory on a second try.
retries: 1
# default-resources:
#   slurm_account: your-account
#   slurm_partition: your-partition
