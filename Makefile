# The tests need the version in .python-version. The product runs on later ones too.
PYTHON ?= $(firstword $(shell command -v python$$(cat .python-version)) python3)
BIN := .venv/bin

.PHONY: serve test test-slow test-firefox test-platforms benchmark

serve: .venv/.product
	$(BIN)/exactsmatch serve $(ARGS)

test: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports --no-logo
	@# The tests start many processes. Where Python saves no bytecode, each would compile it anew.
	$(BIN)/python -m compileall -q solver service
	$(BIN)/pytest -n 2 --dist loadfile $(ARGS)

test-slow: .venv/.dev
	$(BIN)/pytest -n 2 --dist loadfile -m 'slow or platforms' $(ARGS)

test-firefox: .venv/.dev
	TEST_BROWSER=firefox $(BIN)/pytest -n 2 --dist loadfile tests/service/web $(ARGS)

test-platforms: .venv/.dev
	$(BIN)/pytest -m platforms $(ARGS)

benchmark: .venv/.benchmarks
	$(BIN)/python -m benchmarks $(ARGS)

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/.product: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/pip install --quiet -c constraints.txt -e .
	touch $@

.venv/.%: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/pip install --quiet -c constraints.txt -e '.[$*]'
	@# The tests run only amrlib's evaluation, which needs none of torch, spaCy and transformers.
	$(BIN)/pip install --quiet -c constraints.txt --no-deps amrlib
	touch $@
