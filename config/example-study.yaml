# A study: your factors and portfolios through the same rules as the papers'.
#
#   factorworks run study.yaml        or        snakemake --cores 8 --configfile study.yaml
#
# It runs as it stands. Paths start from this file's folder.
study:
  name: my-study                  # tables, figures and report.html go to results/my-study/
  # start: 1972-01                # by default, all the periods that the series have in common
  # end: 2015-12

  # Your own factors: each column of each file, under its own name.
  # factors:
  #   - file: my_factors.xlsx     # CSV, TSV, Excel, Parquet or Stata
  #     units: percent            # or decimal
  #     non_traded: [LIQ]         # any columns that are not returns
  #   - french: Japan_5_Factors   # or a file of factors in Ken French's library

  assets:
    - ff-25                       # or size-mom-25, ff-150, ff-15, hxz-300, hxz-30, ghz-85, lp-74, lp-370, cz
    # - french: 49_Industry_Portfolios      # any file of portfolios in Ken French's library
    # - file: my_portfolios.csv
    #   units: percent
    #   returns: excess           # or total: less the column named by risk_free, your RF, or French's
    # - spot: spot.csv            # currency quotes, for fusing
    #   forward: forward.csv
    # - fx-carry                  # five carry portfolios; with currencies, a model may be [RX, HML]

  # CAPM, FF3, FF5, FF6, BKRS, q4, q5, BS, SY and DHS. Models are compared on their common
  # periods, and SY's factors end in 2016: list fewer models to keep the later years.
  published_models: all

  # Your own models. They may mix your columns with these: MKT SMB HML RMW CMA UMD HMLm RMWCP
  # ME IA ROE EG SMB_SY MGMT PERF FIN PEAD.
  models:
    Carhart: [MKT, SMB, HML, UMD]
    # FF5 and mine: [MKT, SMB, HML, RMW, CMA, MY_FACTOR]

  # Each section below adds exhibits. Delete those that you do not need.
  describe:                       # the factors' means, volatilities and correlations
  scorecard:                      # the models' ranks by AD and by six other measures
  compare_sharpe:                 # tests of equal squared Sharpe ratios
  alpha_test:                     # a test of zero alphas for any number of assets
  risk_premia:                    # in two passes, by OLS and GLS
  hj_distance:
  model_probabilities:            # of every subset of the models' factors
    forced: [MKT]
  subsamples:                     # some exhibits again, on other periods
    first-half: {half: first, exhibits: [scorecard]}
    second-half: {half: second, exhibits: [scorecard]}
    # recent: {start: 2000-01, exhibits: [models, premia], models: [FF5, q5]}
  priors:
    sigmas: [0, 2, 4, 6]          # prior standard deviations of alpha, in percent per year
    benchmarks: [FF6]             # distance equivalence to these, and the value of their factors
  bootstrap:
    draws: 2000
    seed: 0
  # search:                       # every subset of the models' factors
  #   forced: [MKT]
  # history:                      # later years, and rolling windows
  #   after: 2015-12
  #   years: 20
  # fusing:                       # factors constructed from the assets, tested in real time
  #   methods: [pca, rp-pca, sr-pca, isr-pca]
  #   factors: [3, 5]
  #   gammas: {from: -1, to: 15}
  #   window: 240
  #   benchmark: MKT              # a factor to show beside 1/N, tangency, Ledoit-Wolf and ridge
  #   cost: 10                    # basis points per unit traded
