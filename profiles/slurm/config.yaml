# snakemake --profile profiles/slurm, after: pip install snakemake-executor-plugin-slurm
# profiles/default applies as well. Downloads and the check are local rules: they run where
# Snakemake does, so compute nodes need no network, only the same files and environment.
executor: slurm
jobs: 50
local-cores: 2
latency-wait: 60
retries: 1
default-resources:
  # 1 GB plus 60 times the job's input, and twice that on a second try.
  mem_mb: (1000 + 60 * input.size_mb) * attempt
  runtime: 120
  # slurm_account: your-account
  # slurm_partition: your-partition
