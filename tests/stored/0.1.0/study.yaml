study:
  name: kept
  title: A study on invented numbers
  start: 1960-03
  factors:
    - {file: factors.csv, units: decimal}
  assets:
    - {file: assets.csv, name: mine, units: percent, returns: total}
  published_models: [FF3, FF6]
  models:
    Quality: [MKT, QUALITY]
