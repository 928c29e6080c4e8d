PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test quick quick-tests lint services bench soak

run: .venv/.site
	$(BIN)/mazesite serve $(ARGS)

test:
	@# On a new machine apt, pip and npm each take a while, so they go side by side.
	@$(MAKE) --no-print-directory -j3 lint services
	@# The tests start hundreds of processes, which must not each compile the site again.
	@$(BIN)/python -m compileall -q mazesite frontend lobbies games
	$(BIN)/pytest -n 3 --dist loadscope --no-loadscope-reorder -m "not long" $(ARGS)

quick: .venv/.dev
	@$(MAKE) --no-print-directory -j2 lint quick-tests

quick-tests: .venv/.dev
	$(BIN)/pytest -q -n 2 -m "not service" $(ARGS)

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
	$(BIN)/pytest -m long
	$(BIN)/python -m tests.cluster.soak
	$(BIN)/python -m tests.fuzz

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.site: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/.dev: pyproject.toml | $(BIN)/python
	$(BIN)/pip install --quiet --editable ".[dev]"
	@touch $@ .venv/.site

node_modules/.package-lock.json: package-lock.json
	@if command -v npm >/dev/null; then npm ci --silent; fi
