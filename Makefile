PYTHON ?= python3
CORES ?= 8
BIN := .venv/bin

.PHONY: all test lint check bench pins schema graph

all: .venv/.run
	$(BIN)/snakemake --cores $(CORES)

check: .venv/.run
	$(BIN)/snakemake check --cores $(CORES)

test: .venv/.dev
	$(BIN)/pytest -q -n auto --maxprocesses 4 --dist loadfile

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile workflow/rules
	FACTORWORKS_OFFLINE=1 $(BIN)/snakemake --lint

bench: .venv/.dev
	$(BIN)/python benchmarks/run.py $(BENCH)

# Needs uv. Its universal pins hold on every platform and name no registry.
COMPILE := uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate
pins:
	$(COMPILE) pyproject.toml --extra dev -o envs/requirements-dev.txt
	$(COMPILE) pyproject.toml -c envs/requirements-dev.txt -o envs/requirements.txt

# Needs Graphviz. A folder without data shows the download rule too, and nothing is downloaded.
graph: .venv/.run
	FACTORWORKS_MIRROR= FACTORWORKS_OFFLINE= $(BIN)/snakemake --directory build/graph --rulegraph | dot -Tsvg > docs/rules.svg

schema: .venv/.run
	$(BIN)/python -m factorworks.config.config > workflow/schemas/config.schema.json

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "factorworks needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

# Compiling the package spares each of the workflow's jobs that work.
.venv/.run: envs/requirements.txt pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --quiet -r envs/requirements.txt
	$(BIN)/python -m pip install --quiet --no-deps -e .
	$(BIN)/python -m compileall -q workflow/factorworks
	touch $@

.venv/.dev: envs/requirements-dev.txt .venv/.run
	$(BIN)/python -m pip install --quiet -r envs/requirements-dev.txt
	touch $@
