PYTHON ?= python3
ESSAYS ?= resources/demo/essays.csv
DATA ?= ../shared/data
BIN := .venv/bin
DEMO := out/demo
INSTALL := $(BIN)/python -m pip install --quiet --constraint constraints.txt --editable

.PHONY: demo features test lint packs ready-model adapters windows test-windows install

# The demo's cross-validated figure says nothing about accuracy, so it opens the reserved essays regardless.
demo: install
	rm -rf $(DEMO)
	$(BIN)/betyg suggest resources/demo/class.csv -o $(DEMO)/suggestions.csv --evidence
	$(BIN)/betyg features resources/demo/essays.csv -o $(DEMO)/features.csv
	$(BIN)/betyg select $(DEMO)/features.csv -o $(DEMO)/run
	$(BIN)/betyg test $(DEMO)/run --force
	$(BIN)/betyg score $(DEMO)/run/model.betyg resources/demo/essays.csv -o $(DEMO)/scores.csv

features: install
	$(BIN)/betyg features "$(ESSAYS)" -o features.csv

test: install
	$(BIN)/pytest -n auto

lint: install node_modules
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	npm run --silent lint

# Trains the taggers too, which takes a while. Commit rebuilt packs rarely: they are large.
packs: install
	$(BIN)/betyg pack build --lang sv -o resources/sv --data "$(DATA)"
	$(BIN)/betyg pack build --lang en -o resources/en --data "$(DATA)"

ready-model: install
	$(INSTALL) ".[encoder]"
	$(BIN)/python -m training.ready_model --data "$(DATA)"

adapters: install
	$(INSTALL) ".[encoder,neural]"
	$(BIN)/python -m training.adapters sv en --data "$(DATA)"

# These need micromamba and NSIS, and the tests Wine too: see docs/installing.md.
windows: install
	$(BIN)/python -m installer

test-windows: install
	$(BIN)/pytest tests/windows

install: .venv/installed

.venv/installed: pyproject.toml constraints.txt
	test -x $(BIN)/python || $(PYTHON) -m venv .venv
	$(INSTALL) ".[dev]"
	touch $@

node_modules: package-lock.json
	npm ci --silent
	touch $@
