PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: demo test lint bench browser

demo: $(INSTALLED)
	$(BIN)/companion demo

test: $(INSTALLED) browser
	$(BIN)/pytest -n auto

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# For example: make bench BENCH="--seed 7 --games 20 --mishaps family,glare"
bench: $(INSTALLED)
	$(BIN)/python -m benchmarks $(BENCH)
	$(BIN)/python -m benchmarks.tournament
	$(BIN)/python -m benchmarks.history
	$(BIN)/python -m benchmarks.memory

browser: $(INSTALLED)
	@sh tests/install-browser.sh $(BIN)

$(INSTALLED): pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable '.[dev]'
	$(BIN)/pip install --quiet --no-deps picamera2==0.3.38  # To check our fake against; its dependencies need a Pi.
	touch $@
