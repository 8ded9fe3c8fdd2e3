PYTHON ?= python3
VENV = .venv
VENV_ALL = .venv-all

FRAMES = 100000
SEED = 0
OUT = dataset
FORMATS = voc tfrecord
ARGS =

# Recipes read OUT from the environment, so that spaces and quotes in it stay text.
export OUT REAL UNITY

SCRIPTS = $(if $(filter Windows_NT,$(OS)),Scripts,bin)
RUN = $(VENV)/$(SCRIPTS)/python -m
RUN_ALL = $(VENV_ALL)/$(SCRIPTS)/python -m
INSTALL = pip install --disable-pip-version-check

.PHONY: help dataset transfer layout unity bench test test-train test-all unity-tools lint

help:
	@echo 'make dataset [FRAMES=100000 SEED=0 OUT=dataset FORMATS="voc tfrecord" ARGS="flags of generate"]'
	@echo '                render OUT, and export it to OUT-voc, OUT-tfrecord, ...'
	@echo 'make transfer [OUT=transfer MINUTES=70 ARGS="--lens FILE --height METRES"]'
	@echo '                render frames, train the person detector on them; leaves OUT/model.pt'
	@echo 'make layout REAL=dir [OUT=layout MINUTES=90]'
	@echo '                render panoramas, train the layout network on them and on REAL; leaves OUT/model.pt'
	@echo 'make unity UNITY=path/to/editor'
	@echo '                build the Unity player into unity_project/Build'
	@echo 'make bench      speed, memory and accuracy, beside the peers (about 16 minutes; needs EGL)'
	@echo 'make test       the quick tests'
	@echo 'make test-train the tests of the person detector and the layout network; installs PyTorch'
	@echo 'make test-all   also the slow ones, with PyTorch, TensorFlow and other loaders (several GB in $(VENV_ALL))'
	@echo 'make lint       ruff, mypy and the order of imports'

dataset: $(VENV)/installed
	$(RUN) theodore_gen generate --frames $(FRAMES) --seed $(SEED) --space-for "$(FORMATS)" $(ARGS) -- "$$OUT"
	@for format in $(FORMATS); do \
		$(RUN) theodore_gen export --format "$$format" -- "$$OUT" "$${OUT%/}-$$format" || exit; \
	done

# 70 minutes leave 5 of 75 for installing PyTorch.
transfer: OUT = transfer
transfer: MINUTES = 70
transfer: $(VENV)/installed-train
	$(RUN) theodore_gen transfer --minutes $(MINUTES) --seed $(SEED) $(ARGS) -- "$$OUT"

# Installing, compiling and rendering 35 rooms for each minute take what is left of the minutes.
layout: OUT = layout
layout: MINUTES = 90
layout: $(VENV)/installed-train
	@test -z "$$REAL" || test -d "$$REAL" || { echo "Error: REAL is not a folder: $$REAL" >&2; exit 2; }
	$(RUN) theodore_gen generate --preset panorama --frames-per-scene 1 --seed $(SEED) \
		--frames $(shell $(PYTHON) -c 'print(2 + round(35 * $(MINUTES)))') -- "$$OUT/panoramas"
	$(RUN) theodore_gen layout train $${REAL:+--real "$$REAL"} --synthetic "$$OUT/panoramas" --out "$$OUT" --seed $(SEED) \
		--minutes $(shell $(PYTHON) -c 'print(round(max(0.88 * $(MINUTES) - 2, $(MINUTES) / 2), 2))') $(ARGS)

unity:
	@command -v "$$UNITY" >/dev/null && test ! -d "$$UNITY" || \
		{ echo "Error: set UNITY to the executable of a Unity 6 editor; see docs/unity.md." >&2; exit 2; }
	"$$UNITY" -batchmode -nographics -quit -logFile - -projectPath "$(CURDIR)/unity_project" \
		-executeMethod Theodore.PlayerBuilder.Build
	@echo 'Check it:  theodore unity-check --unity-player unity_project/Build'

bench: $(VENV)/installed-bench
	$(RUN) benchmarks

test: $(VENV)/installed-dev
	$(RUN) pytest -m "not slow" -n auto --maxprocesses 8 --dist loadfile

test-train: $(VENV)/installed-dev $(VENV)/installed-train
	$(RUN) pytest -m slow tests/learn tests/panoroom tests/released --ignore tests/learn/test_paper.py

test-all: unity-tools $(VENV_ALL)/installed
	$(RUN_ALL) pytest

# Without these the tests of the Unity project's C# and shaders would be skipped. `UNITY_TOOLS=` accepts that.
UNITY_TOOLS = dotnet glslangValidator spirv-cross
unity-tools:
	@for tool in $(UNITY_TOOLS); do command -v $$tool >/dev/null || \
		{ echo "Error: the Unity tests need $$tool; see docs/unity.md, or add UNITY_TOOLS= to skip them." >&2; exit 2; }; done

lint: $(VENV)/installed-dev
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(VENV)/$(SCRIPTS)/lint-imports

$(VENV)/installed: setup.cfg
	$(PYTHON) -m venv $(VENV)
	$(RUN) $(INSTALL) -e .
	touch $@

$(VENV)/installed-train: $(VENV)/installed
	$(RUN) $(INSTALL) -e ".[train]"
	touch $@

$(VENV)/installed-bench: $(VENV)/installed-dev
	$(RUN) $(INSTALL) moderngl
	touch $@

$(VENV)/installed-dev: $(VENV)/installed
	$(RUN) $(INSTALL) -e ".[dev]"
	touch $@

# The loaders that judge the exports. Ultralytics and TrackEval bring an OpenCV that needs a display's libraries
# and overwrites ours, so ours goes in again.
$(VENV_ALL)/installed: setup.cfg Makefile
	$(PYTHON) -m venv $(VENV_ALL)
	$(RUN_ALL) $(INSTALL) -e ".[dev,ray,tensorflow,train,unity]" moderngl selenium smplx trackeval ultralytics
	$(RUN_ALL) pip uninstall --yes opencv-python opencv-python-headless
	$(RUN_ALL) $(INSTALL) -e .
	touch $@
