# The default solver is slower, and fails on Apple silicon.
scheduler: greedy
# One bad file should not stop the exhibits that do not use it.
keep-going: true
# After a kill the next run finishes the work. The workflow takes a lock of its own, which the
# system releases when the process dies; Snakemake's would wait for `--unlock`.
rerun-incomplete: true
nolock: true
# At most two downloads at once.
resources:
  - connections=2
