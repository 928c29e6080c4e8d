PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench soak

run: .venv/.site
	$(BIN)/mazesite serve $(ARGS)

test: lint
	@tests/get-services.sh
	@# The tests start hundreds of processes, which must not each compile the site again.
	@$(BIN)/python -m compileall -q mazesite frontend lobbies games
	$(BIN)/pytest -n 3 --dist loadscope --no-loadscope-reorder $(ARGS)

lint: .venv/.dev node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	DJANGO_SETTINGS_MODULE=tests.settings $(BIN)/python manage.py makemigrations --check --dry-run
	@tests/check-scripts.sh

bench: .venv/.dev
	@tests/get-services.sh
	npm ci --silent --prefix tests/bench/peers
	$(BIN)/python -m tests.bench $(ARGS)

soak: .venv/.dev
	@tests/get-services.sh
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
