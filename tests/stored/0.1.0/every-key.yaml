# Each key that the config reference of 0.1.0 lists. Only the settings are read, not the files.
study:
  name: every-key
  title: Every key
  start: 1960
  end: 1963-12-31
  factors:
    - {file: factors.csv, units: decimal, columns: [QUALITY], sheet: 1, date_format: "%Y-%m", decimal: "."}
  assets:
    - ff-25
    - {french: 49_Industry_Portfolios, name: industries}
    - {file: assets.csv, units: percent, returns: total, risk_free: a5}
    - {spot: assets.csv, forward: factors.csv, name: fx, numeraire: JPY, base: USD, direction: {JPY: units-per-base}, forwards: points}
  published_models: all
  models: {Quality: [MKT, QUALITY]}
  newey_west_lags: 3
  priors: {sigmas: [0, 2], benchmarks: [FF6]}
  bootstrap: {draws: 200, seed: 1, draws_per_job: 100}
  search: {factors: all, forced: [MKT], excluded: [EG], split: 1962-01}
  history: {after: 1962-12, years: 2, benchmark: FF6}
  spanning: {candidates: [QUALITY], models: [FF3]}
  fusing:
    methods: [pca, corr-pca, isr-pca]
    factors: [1, 2]
    gammas: [-1, 0, 5]
    window: 24
    rolling: true
    methods_per_job: 2
    floor: 0.001
    scaled_test_assets: true
