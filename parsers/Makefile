# PyTorch goes into a virtual environment of its own, which also sees the scorer's in ../.venv.
PYTHON ?= $(firstword $(shell command -v python$$(cat ../.python-version)) python3)
RUN := .venv/bin/python -m
INSTALL := $(RUN) pip install --quiet --no-compile -c ../constraints.txt -c constraints.txt
SITE := -c 'import sysconfig; print(sysconfig.get_path("purelib"))'
# Nothing is compiled on installing, so what is imported must be allowed to save its bytecode.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: test

test: .venv/.dev
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	OMP_NUM_THREADS=1 $(RUN) pytest -n 2 --dist loadfile $(ARGS)

.venv/.torch: constraints.txt
	$(PYTHON) -m venv .venv
	$(INSTALL) torch
	touch $@

.venv/.dev: .venv/.torch pyproject.toml
	$(MAKE) -C .. .venv/.dev
	echo "import site; site.addsitedir('$$(cd .. && .venv/bin/python $(SITE))')" \
	  > "$$(.venv/bin/python $(SITE))/scorer.pth"
	$(INSTALL) -e '.[dev]'
	touch $@
