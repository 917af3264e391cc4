# PYTHON names the interpreter for .venv. Without it, a working .venv stays as it is.
ifdef PYTHON
INSTALL := "$(PYTHON:~/%=$(HOME)/%)" envs/install.py --this-python
else
INSTALL := python3 envs/install.py
endif
CORES ?= 8
BIN := .venv/bin

.PHONY: all check test lint bench schema graph pins wheels install install-dev install-bench

all: install
	@$(BIN)/factorworks replicate --cores $(CORES)

check: install
	@$(BIN)/factorworks replicate check --cores $(CORES)

test: install-dev
	$(BIN)/pytest -q -n auto --maxprocesses 4 --dist loadfile

lint: install-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/snakefmt --check Snakefile workflow/rules
	FACTORWORKS_OFFLINE=1 $(BIN)/snakemake --lint

bench: install-bench
	$(BIN)/python benchmarks/run.py $(BENCH)

schema: install
	$(BIN)/python -m factorworks.config.config > workflow/schemas/config.schema.json

# Needs Graphviz. A folder without data shows the download rule too, and nothing is downloaded.
graph: install
	FACTORWORKS_MIRROR= FACTORWORKS_OFFLINE= $(BIN)/snakemake --directory build/graph --rulegraph | dot -Tsvg > docs/rules.svg

install:
	@$(INSTALL)

install-dev install-bench:
	@$(INSTALL) $(@:install-%=%)

# These two need uv. Its universal pins hold on every platform and name no registry.
COMPILE := uv pip compile pyproject.toml --quiet --universal --python-version 3.11 \
	--no-header --no-annotate
pins:
	$(COMPILE) --extra dev -o envs/requirements-dev.txt
	$(COMPILE) -c envs/requirements-dev.txt -o envs/requirements.txt
	$(COMPILE) --extra dev --extra bench -o envs/requirements-bench.txt

# Fails unless every pin of `make` and `make test` has a wheel wherever docs/install.md says so.
# connection-pool has none anywhere, but is plain Python.
VERSIONS := 3.11 3.12 3.13
SYSTEMS := x86_64-manylinux_2_28 aarch64-manylinux_2_28 x86_64-apple-darwin aarch64-apple-darwin \
	x86_64-pc-windows-msvc
wheels:
	@for version in $(VERSIONS); do for system in $(SYSTEMS); do \
		echo "Python $$version on $$system"; \
		MACOSX_DEPLOYMENT_TARGET=13.0 uv pip install --quiet --dry-run --target build/wheels \
			--python-version $$version --python-platform $$system \
			--only-binary :all: --no-binary connection-pool \
			-r envs/requirements.txt -r envs/requirements-dev.txt || exit 1; \
	done; done
