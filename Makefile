PYTHON ?= python3
VENV = .venv
VENV_ALL = .venv-all

FRAMES = 100000
SEED = 0
OUT = dataset
FORMATS = voc tfrecord
ARGS =

# Recipes read OUT from the environment, so that spaces and quotes in it stay text.
export OUT

SCRIPTS = $(if $(filter Windows_NT,$(OS)),Scripts,bin)
RUN = $(VENV)/$(SCRIPTS)/python -m
RUN_ALL = $(VENV_ALL)/$(SCRIPTS)/python -m
INSTALL = pip install --disable-pip-version-check

.PHONY: help dataset test test-all lint

help:
	@echo 'make dataset [FRAMES=100000 SEED=0 OUT=dataset FORMATS="voc tfrecord" ARGS="flags of generate"]'
	@echo '                render OUT, and export it to OUT-voc, OUT-tfrecord, ...'
	@echo 'make test       the quick tests'
	@echo 'make test-all   also the slow ones, with PyTorch, TensorFlow and other loaders (several GB in $(VENV_ALL))'
	@echo 'make lint       ruff, mypy and the order of imports'

dataset: $(VENV)/installed
	$(RUN) theodore_gen generate --frames $(FRAMES) --seed $(SEED) --space-for "$(FORMATS)" $(ARGS) -- "$$OUT"
	@for format in $(FORMATS); do \
		$(RUN) theodore_gen export --format "$$format" -- "$$OUT" "$${OUT%/}-$$format" || exit; \
	done

test: $(VENV)/installed-dev
	$(RUN) pytest -m "not slow" -n auto --maxprocesses 8 --dist loadfile

test-all: $(VENV_ALL)/installed
	$(RUN_ALL) pytest

lint: $(VENV)/installed-dev
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(VENV)/$(SCRIPTS)/lint-imports

$(VENV)/installed: setup.cfg
	$(PYTHON) -m venv $(VENV)
	$(RUN) $(INSTALL) -e .
	touch $@

$(VENV)/installed-dev: $(VENV)/installed
	$(RUN) $(INSTALL) -e ".[dev]"
	touch $@

# The loaders that judge the exports. Ultralytics and TrackEval bring an OpenCV that needs a display's libraries
# and overwrites ours, so ours goes in again.
$(VENV_ALL)/installed: setup.cfg Makefile
	$(PYTHON) -m venv $(VENV_ALL)
	$(RUN_ALL) $(INSTALL) -e ".[dev,ray,tensorflow]" torch torchvision selenium trackeval ultralytics
	$(RUN_ALL) pip uninstall --yes opencv-python opencv-python-headless
	$(RUN_ALL) $(INSTALL) -e .
	touch $@
