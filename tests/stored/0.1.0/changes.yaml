# Changes to the replication, with the keys that the config reference of 0.1.0 lists.
run: [distance, fusing]
own_data:
  ghz-85: {file: assets.csv, units: percent}
  currencies: {spot: assets.csv, forward: factors.csv}
factors:
  SMB3: {from: french-3, column: SMB}
models:
  FF3: [MKT, SMB3, HML]
portfolios:
  small-5: {title: Small stocks, recipe: excess, from: [french-size-value, french-3], keep: '^\(1'}
sources:
  stambaugh-yuan:
    files:
      M4.csv: [https://example.org/M4.csv]
studies:
  distance:
    exhibits:
      two: {kind: models, title: Two models, assets: [ff-25], models: [CAPM, FF3]}
  fusing:
    fusing: {rolling: true}
