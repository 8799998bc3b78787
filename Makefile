PYTHON ?= python3
PORT ?= 8000

BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check --constraint constraints.txt

# The tests start the command hundreds of times, and each start would compile it anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: help run test lint format messages constraints

help:
	@echo "make run          serve the demo (PORT=$(PORT))"
	@echo "make test         lint, and test on SQLite and on PostgreSQL with Redis"
	@echo "make lint         check style, types, imports and migrations"
	@echo "make format       format the code and fix what ruff can"
	@echo "make messages     update the translation catalogs and compile them"
	@echo "make constraints  pin the newest version of every dependency"

run: .venv/installed
	$(BIN)/multitext serve --demo --port $(PORT)

test: .venv/installed-dev
	$(BIN)/python -m scripts.check $(if $(STRICT),--strict)

lint: .venv/installed-dev
	$(BIN)/python -m scripts.check --lint-only $(if $(STRICT),--strict)

format: .venv/installed-dev
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

messages: .venv/installed
	$(BIN)/python -m scripts.messages

constraints:
	PYTHON=$(PYTHON) scripts/pin

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || { \
		echo "multitext needs Python 3.11 or newer, and $(PYTHON) is older or missing."; \
		echo "Install one and name it, such as: make $(MAKECMDGOALS) PYTHON=python3.12"; \
		exit 1; } >&2
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --editable .
	@touch $@

# Compiling all of PyTorch and Transformers would take longer than what the tests import of them.
.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) --no-compile --editable '.[dev]'
	@touch $@ .venv/installed
