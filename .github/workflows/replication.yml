name: replication

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:
  # GitHub drops a cache that is unused for seven days, and old releases vanish from their sites.
  schedule:
    - cron: "23 5 * * 1,4"

permissions:
  contents: read

jobs:
  test:
    if: github.event_name != 'schedule'
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, python: "3.11", bin: .venv/bin }
          - { os: macos-latest, python: "3.12", bin: .venv/bin }
          - { os: windows-latest, python: "3.13", bin: .venv/Scripts }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
          cache: pip
          cache-dependency-path: envs/requirements-dev.txt
      - run: python envs/install.py dev
      - run: ${{ matrix.bin }}/python -m pytest -q -n auto --dist loadfile
        env:
          PYTHONUTF8: "1"
      - run: make lint
        if: ${{ !cancelled() && runner.os == 'Linux' }}

  # A job of its own, so that it runs whatever becomes of the tests.
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: envs/requirements.txt
      # Each run starts from the latest saved downloads, and saves any that it adds.
      - uses: actions/cache/restore@v6
        id: downloads
        with:
          path: resources/raw
          key: downloads
          restore-keys: downloads-
      - run: make check
      - run: make
        if: ${{ !cancelled() }}
      - uses: actions/cache/save@v6
        if: >-
          !cancelled() && hashFiles('resources/raw/*.*') != '' &&
          steps.downloads.outputs.cache-matched-key != format('downloads-{0}', hashFiles('resources/raw/*.*'))
        with:
          path: resources/raw
          key: downloads-${{ hashFiles('resources/raw/*.*') }}
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: report
          path: |
            results/report.html
            results/replication.csv
            results/logs/
