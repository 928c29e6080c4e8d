PYTHON ?= python3
BIN := .venv/bin
# Two libraries bring plugins that no test uses, and that take seconds to load.
PYTEST := $(BIN)/pytest -p no:schemathesis -p no:anyio
# The tests start hundreds of processes, which must not each compile the site again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test all-tests compiled quick quick-tests lint services bench soak

run: .venv/.site
	$(BIN)/mazesite serve $(ARGS)

test:
	@# Installing, linting and testing each leave a core idle at times, so they go side by side.
	@$(MAKE) --no-print-directory -j4 lint all-tests

all-tests: services compiled node_modules/.package-lock.json
	$(PYTEST) -n 4 --dist loadscope --no-loadscope-reorder -m "not long" $(ARGS)

# Once, and not by all workers at the same time. A fault shows in the run that follows.
compiled: .venv/.dev
	@$(PYTEST) --collect-only $(ARGS) >/dev/null 2>&1 || true

quick: .venv/.dev
	@$(MAKE) --no-print-directory -j2 lint quick-tests

quick-tests: .venv/.dev
	$(PYTEST) -q -n 2 -m "not service" $(ARGS)

lint: .venv/.dev node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	DJANGO_SETTINGS_MODULE=tests.settings $(BIN)/python manage.py makemigrations --check --dry-run
	@tests/check-scripts.sh

services:
	@tests/get-services.sh

bench: .venv/.dev services
	npm ci --silent --prefix tests/bench/peers
	$(BIN)/python -m tests.bench $(ARGS)

soak: .venv/.dev services
	$(PYTEST) -m long
	$(BIN)/python -m tests.cluster.soak
	$(BIN)/python -m tests.fuzz

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.site: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --no-compile --editable ".[dev]"
	@touch $@ .venv/.site

node_modules/.package-lock.json: package-lock.json
	@if command -v npm >/dev/null; then npm ci --silent; fi
