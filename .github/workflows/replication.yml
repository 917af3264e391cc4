name: replication

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: envs/requirements*.txt
      # Each run starts from the latest saved downloads, and saves any that it adds.
      - uses: actions/cache/restore@v4
        id: downloads
        with:
          path: resources/raw
          key: downloads
          restore-keys: downloads-
      - run: make lint test
      - run: make check
      - run: make
        if: ${{ !cancelled() }}
      - uses: actions/cache/save@v4
        if: ${{ !cancelled() && steps.downloads.outputs.cache-matched-key != format('downloads-{0}', hashFiles('resources/raw/*.*')) }}
        with:
          path: resources/raw
          key: downloads-${{ hashFiles('resources/raw/*.*') }}
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report
          path: |
            results/report.html
            results/replication.csv
