# What runs. config/README.md explains every key; sources.yaml says where the data comes from.

# The studies that `snakemake` builds. A config file with a `study` replaces this list.
run: [distance, fusing, extensions, sample]

# Licensed or private data that replaces a public stand-in. For example:
#   ghz-85: {file: ghz.csv, units: percent}
#   currencies: {spot: spot.csv, forward: forward.csv}
own_data: {}

factors:
  MKT: {from: french-5, column: Mkt-RF}
  SMB: {from: french-5, column: SMB}
  HML: {from: french-5, column: HML}
  RMW: {from: french-5, column: RMW}
  CMA: {from: french-5, column: CMA}
  UMD: {from: french-momentum, column: Mom}
  HMLm: {from: aqr, column: USA}
  RMWCP: {from: cash-profitability, column: factor}
  ME: {from: q-factors, column: R_ME}
  IA: {from: q-factors, column: R_IA}
  ROE: {from: q-factors, column: R_ROE}
  EG: {from: q-factors, column: R_EG}
  SMB_SY: {from: stambaugh-yuan, column: SMB}
  MGMT: {from: stambaugh-yuan, column: MGMT}
  PERF: {from: stambaugh-yuan, column: PERF}
  FIN: {from: daniel-hirshleifer-sun, column: FIN}
  PEAD: {from: daniel-hirshleifer-sun, column: PEAD}

models:
  CAPM: [MKT]
  FF3: [MKT, SMB, HML]
  FF5: [MKT, SMB, HML, RMW, CMA]
  FF6: [MKT, SMB, HML, RMW, CMA, UMD]
  BKRS: [MKT, SMB, HMLm, RMWCP, CMA, UMD]
  q4: [MKT, ME, IA, ROE]
  q5: [MKT, ME, IA, ROE, EG]
  BS: [MKT, SMB, HMLm, IA, ROE, UMD]
  SY: [MKT, SMB_SY, MGMT, PERF]
  DHS: [MKT, FIN, PEAD]

portfolios:
  size-mom-25:
    title: 25 size and momentum portfolios
    recipe: excess
    from: [french-size-momentum, french-3]
  ff-25:
    title: 25 size and book-to-market portfolios
    recipe: excess
    from: [french-size-value, french-3]
  ff-150:
    title: 150 deciles of Fama and French
    recipe: excess
    from: [french-deciles, french-3]
  ff-140:
    title: 140 deciles of Fama and French, without momentum
    recipe: excess
    from: [french-deciles, french-3]
    keep: ^(?!MOM/)
  ff-15:
    title: 15 H-L portfolios of Fama and French
    recipe: spreads
    from: [french-deciles]
  hxz-300:
    title: 300 portfolios of Hou, Xue and Zhang
    recipe: excess
    from: [hxz-deciles, french-3]
    otherwise:
      from: [hxz-by-size, french-3]
      keep: /[23]/
      label: "Stand-in: Hou, Xue and Zhang's 300 portfolios are the quintiles of small and of big stocks, not the deciles."
  hxz-30:
    title: 30 H-L portfolios of Hou, Xue and Zhang
    recipe: spreads
    from: [hxz-deciles]
    low_minus_high: [em, ir, dur, ia, ig, ivc, nsi, cei, oa, r5n, dtv_12]
    otherwise:
      from: [hxz-by-size]
      keep: /[23]/
      label: "Stand-in: Hou, Xue and Zhang's 30 H-L portfolios average quintile spreads of small and of big stocks, not decile spreads."
  ghz-85:
    title: H-L portfolios of Green, Hand and Zhang
    recipe: unchanged
    from: [ghz-public]
    start: 1980-01
    label: "Stand-in: Green, Hand and Zhang's H-L portfolios are a third party's 79 series, not the distance paper's private 85."
  cash-profitability:
    title: Cash profitability factor
    recipe: size-neutral-factor
    from: [hxz-by-size]
    keep: ^cop/
    label: "Stand-in: RMWCP, a factor of BKRS, is built from a 3 × 5 sort on size and cash profitability."
  lp-74:
    title: 74 extreme deciles of Lettau and Pelger
    recipe: excess
    from: [kozak, french-3]
    keep: /(1|10)$
    start: 1963-11
  lp-370:
    title: 370 deciles of Lettau and Pelger
    recipe: excess
    from: [kozak, french-3]
    start: 1963-11
  cz:
    title: Chen and Zimmermann's anomalies with a full record
    recipe: complete
    from: [chen-zimmermann]
    start: 1972-01
    end: 2024-12
  currencies:
    title: Spot and forward rates of ten currencies
    recipe: public-quotes
    from: [fred, verdelhan, bis]
    note: Forward rates come from public interest differentials, not from dealers' quotes.
  fx-USD: &fx {title: Currencies in USD, recipe: currencies, from: [currencies], numeraire: USD, start: 1985-01}
  fx-JPY: {<<: *fx, title: Currencies in JPY, numeraire: JPY}
  fx-AUD: {<<: *fx, title: Currencies in AUD, numeraire: AUD}
  fx-GBP: {<<: *fx, title: Currencies in GBP, numeraire: GBP}
  fx-carry: {<<: *fx, title: Five carry portfolios in USD, recipe: carry}
  sample-sorts:
    title: 18 portfolios on size and value or momentum
    recipe: excess
    from: [linearmodels, linearmodels]
    keep: ^S\d[VM]\d$
  sample-industries:
    title: 12 industries
    recipe: excess
    from: [linearmodels, linearmodels]
    keep: ^(?!S\d|MktRF|SMB|HML|Mom|RF)
  sample-currencies:
    title: Ten simulated currencies
    recipe: currencies
    from: [simulated-currencies]
    numeraire: USD

studies:
  distance:
    title: "Goyal, He and Huh (2019): distance-based metrics"
    paper: distance
    start: 1972-01
    end: 2015-12
    common_sample: false
    model_samples: {DHS: {start: 1972-07, end: 2014-12}}
    assets: [size-mom-25, ff-150, hxz-300, ff-15, hxz-30, ghz-85, ff-140]
    models: all
    further_models:
      Ten factors: [MKT, SMB, HML, UMD, RMW, CMA, HMLm, ME, IA, ROE]
      BS without HMLm: [MKT, SMB, IA, ROE, UMD]
    families:
      FF models: [FF3, FF5, FF6, BKRS]
      q models: [q4, q5]
      Other models: [BS, SY, DHS]
    priors:
      sigmas: [0, 2, 4, 6, 8, 10]
      scales: [per-year, published]
      benchmarks: &leaders [FF6, q5, SY]
    exhibits:
      table2: {kind: alpha-grid, title: Pricing errors of FF6 and q5, assets: [size-mom-25], models: [FF6, q5]}
      table3: {kind: models, title: The ten models on size and momentum, assets: [size-mom-25], note: &dhs "DHS is shown on its own months, from July 1972. Its grade uses the convention in the table of regraded cells."}
      table4: {kind: models, title: The ten models on decile portfolios, assets: [ff-150, hxz-300], note: *dhs}
      table5: {kind: models, title: The ten models on H-L portfolios, assets: [ff-15, hxz-30, ghz-85]}
      table6: {kind: priors, title: Distances under prior uncertainty, assets: [ghz-85]}
      table7: {kind: exclusions, title: The value of each factor in three models, assets: [ghz-85], factor_names: {SMB_SY: SMB}}
      figure1: {kind: alpha-plot, title: Alphas and standard errors on size and momentum, assets: [size-mom-25], models: [FF6, q5], radius: 0.2}
      figure2: {kind: alpha-plot, title: "Alphas and standard errors on Hou, Xue and Zhang's H-L portfolios", assets: [hxz-30], models: *leaders, radius: 0.4}
      figure3: {kind: alpha-plot, title: "Alphas and standard errors on Green, Hand and Zhang's H-L portfolios", assets: [ghz-85], models: *leaders, radius: 0.4}
      figure4: {kind: prior-plot, title: AD as prior uncertainty grows, assets: [ghz-85]}
      equivalence: {kind: equivalence, title: Distance equivalence (section 6.2 and footnote 14), assets: [ghz-85]}
      footnote16: {kind: models, title: More factors or fewer (footnote 16), assets: [ghz-85], models: [FF6, Ten factors, BS, BS without HMLm]}
      without-momentum: {kind: models, title: The deciles without momentum (section 5.1.1), assets: [ff-140]}
      conventions: {kind: conventions, title: Conventions inferred from the print, assets: &six-sets [size-mom-25, ff-150, hxz-300, ff-15, hxz-30, ghz-85]}
      regraded: {kind: regraded, title: Regraded cells, assets: *six-sets}
      stand-ins: {kind: stand-ins, title: How near the stand-ins come, assets: [hxz-300, hxz-30, ghz-85]}

  fusing:
    title: "Lin, Tran and Zhou (2026): moment fusing"
    paper: fusing
    # The market from the file with the risk-free rate, so that it covers any excess returns.
    factors:
      MKT: {from: french-3, column: Mkt-RF}
    fusing:
      methods: [pca, rp-pca, isr-pca, sr-pca, equal-weight, optimal-weight, corr-pca]
      protocols: [real-time, tables-real-time, published, published-past-gamma, published-past-choices, published-past-window]
      window: 240
      rolling: false
      floor: 0
      scaled_test_assets: false
      assets:
        fx-USD: &currency {factors: [2], gammas: {from: -1, to: 50}, start: 1985-01, end: 2025-10}
        fx-JPY: *currency
        fx-AUD: *currency
        fx-GBP: *currency
        lp-74: {factors: [3, 5], gammas: {from: -1, to: 15}, start: 1963-11, end: 2024-12, benchmark: MKT}
        lp-370: {factors: [3, 5], gammas: {from: -1, to: 10}, start: 1963-11, end: 2024-12, benchmark: MKT}
        ff-25: {factors: [3, 5], gammas: {from: -1, to: 50}, start: 1963-11, end: 2024-12, benchmark: MKT, published_total: true}
    exhibits:
      table2: {kind: correlations, title: Correlations of currency factors, assets: &numeraires [fx-USD, fx-JPY, fx-AUD, fx-GBP]}
      table3: {kind: fusing, title: Currency factors, assets: *numeraires, methods: &six [pca, rp-pca, isr-pca, sr-pca, equal-weight, optimal-weight]}
      table4: {kind: fusing, title: Factors from 74 extreme deciles, assets: [lp-74], methods: *six}
      table5: {kind: fusing, title: Factors from 370 deciles, assets: [lp-370], methods: *six}
      table6: {kind: fusing, title: Factors from 25 size and book-to-market portfolios, assets: [ff-25], methods: *six}
      figure1: {kind: gamma-plot, title: The trained γ for currencies, assets: [fx-USD], protocols: [published, real-time]}
      figure2: {kind: gamma-plot, title: The trained γ for equities, assets: [lp-74], protocols: [published, real-time]}
      appendixA1: {kind: blends, title: The optimal weight on ISR-PCA, assets: &seven [fx-USD, fx-JPY, fx-AUD, fx-GBP, lp-74, lp-370, ff-25]}
      headline: {kind: headline-plot, title: "The optimal blend: printed, reproduced, and earned in real time", assets: *seven}
      bridge: {kind: bridge-plot, title: "From the printed Sharpe ratio to the real-time one, step by step", assets: *seven, methods: *six}
      conventions: {kind: conventions, title: Conventions inferred from the print, assets: [fx-USD, fx-JPY, fx-AUD, fx-GBP, ff-25]}
      stand-ins: {kind: stand-ins, title: How near the shorter samples come, assets: [lp-74, lp-370]}
      outside: {kind: outside, title: Checks against other authors' results}

  extensions:
    title: What the papers leave open
    start: 1972-01
    end: 2015-12
    assets: *six-sets
    models: all
    bootstrap: {draws: 2000, seed: 0}
    search: {factors: all}
    history: {after: 2015-12, years: 20, benchmark: FF6}
    spanning: {candidates: [UMD, HML, EG, MGMT, PERF, FIN, PEAD], models: *leaders}
    exhibits:
      scorecard: {kind: scorecard, title: The ten models' ranks by seven measures}
      squared-sharpe: {kind: squared-sharpe, title: Tests of equal squared Sharpe ratios}
      probabilities: {kind: probabilities, title: Posterior probabilities of models and factors}
      intervals: {kind: intervals, title: "Intervals for AD, shares of wins and the model confidence set"}
      differences: {kind: differences, title: Intervals for differences in AD}
      intervals-plot: {kind: interval-plot, title: AD with 90% intervals}
      search: {kind: search, title: The best model of each size}
      ranks: {kind: ranks, title: The published models among all subsets of the factors}
      shapley: {kind: shapley, title: Each factor's Shapley value}
      holdout: {kind: holdout, title: "Chosen on earlier months, scored on later ones"}
      frontier: {kind: frontier-plot, title: The lowest AD at each number of factors}
      sharpe: {kind: sharpe, title: "Real-time Sharpe ratios: methods and baselines, with paired tests", study: fusing, assets: *seven}
      trading: {kind: trading, title: "Trading in real time: turnover, costs and drawdown", study: fusing, assets: *seven}
      cumulative: {kind: cumulative-plot, title: Cumulative real-time returns at 10% volatility, study: fusing, assets: *seven}
      fusions: {kind: fusing, title: Correlation-matrix PCA beside the other fusions, study: fusing, assets: *seven, methods: [pca, corr-pca, rp-pca, sr-pca], protocols: [real-time]}
      since: {kind: since, title: The ten models after 2015, assets: &lasting [size-mom-25, ff-150, ff-15, hxz-30, cz]}
      rolling: {kind: rolling-plot, title: AD in rolling 20-year windows, assets: *lasting}
      anomalies: {kind: models, title: The ten models on anomalies that neither paper chose, assets: [cz]}
      newey-west: {kind: newey-west, title: Newey-West distances and maximum Sharpe ratios, study: distance, assets: *six-sets}
      spanning: {kind: spanning, title: Spanning regressions}
      vintages: {kind: vintages, title: What moves between two vintages of the data, study: distance, assets: *six-sets}

  sample:
    title: A sample study that needs no download
    assets: [sample-sorts, sample-industries]
    factors:
      MKT: {from: linearmodels, column: MktRF}
      SMB: {from: linearmodels, column: SMB}
      HML: {from: linearmodels, column: HML}
      UMD: {from: linearmodels, column: Mom}
    models: {CAPM: [MKT], FF3: [MKT, SMB, HML], Carhart: [MKT, SMB, HML, UMD]}
    priors: {sigmas: [0, 2, 4, 6], benchmarks: [Carhart]}
    bootstrap: {draws: 500, seed: 0}
    fusing:
      assets:
        sample-sorts: {factors: [3], gammas: {from: -1, to: 15}}
        sample-currencies: {factors: [2], gammas: {from: -1, to: 15}}
    exhibits:
      models: {kind: models, title: The models compared}
      alphas-plot: {kind: alpha-plot, title: Alphas and their standard errors}
      priors: {kind: priors, title: Distances under prior uncertainty, assets: [sample-sorts]}
      exclusions: {kind: exclusions, title: The value of each factor, assets: [sample-sorts]}
      intervals: {kind: intervals, title: Intervals for AD, assets: [sample-sorts]}
      fusing: {kind: fusing, title: Constructed factors, assets: [sample-sorts, sample-currencies]}
      gamma-plot: {kind: gamma-plot, title: The trained γ, assets: [sample-sorts, sample-currencies]}
