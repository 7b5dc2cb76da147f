PYTHON ?= python3
BIN := .venv/bin
PIP := $(BIN)/pip install --quiet --disable-pip-version-check

.PHONY: demo test lint proofs docs bench

demo: .venv/installed
	$(BIN)/trainhelp explain < examples/traceback.txt

test: .venv/installed-test
	$(BIN)/pytest

lint: .venv/installed-test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	mkdir -p .venv/source && ln -sfn ../.. .venv/source/trainhelp
	$(BIN)/pyright

# Every case's broken and fixed program, on the real frameworks.
proofs: .venv/installed-proofs
	$(BIN)/trainhelp kb check --run --record kb/cases

# The catalogue of cases and the README's sample, which a test holds to the product.
docs: .venv/installed
	$(BIN)/python scripts/build_docs.py

bench: .venv/installed-test
	$(BIN)/python -m bench.startup
	$(BIN)/python -m bench.scale
	$(BIN)/python -m bench.large_logs
	$(BIN)/python -m bench.team_wiki
	$(BIN)/python -m bench.tui
	$(BIN)/python -m bench.notebook
	$(BIN)/python -m bench.probe_overhead
	$(BIN)/python -m bench.probe_scale
	$(BIN)/python -m bench.probe_time
	$(BIN)/python -m bench.keras_overhead

.venv/installed: pyproject.toml
	$(PYTHON) -m venv .venv
	$(PIP) --editable .
	$(BIN)/python -m compileall -q -x cases *.py cli engine kb present tui
	touch $@

.venv/installed-test: .venv/installed requirements/test.txt
	$(PIP) --requirement requirements/test.txt
	touch $@

.venv/installed-proofs: .venv/installed-test requirements/proofs.txt
	$(PIP) --requirement requirements/proofs.txt
	touch $@
