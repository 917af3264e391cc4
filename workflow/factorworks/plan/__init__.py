"""From a config to the jobs that build it. Light imports only: every Snakemake start runs this."""
