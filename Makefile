# Each target sets up what it needs, in virtual environments beside this file.
PYTHON ?= python3
# The folder that holds swda/ and the other corpora. docs/training.md says where to get them.
DATA ?= ../shared/data

RUN := .venv-run/bin
DEV := .venv/bin
OLD := .venv-old/bin

.PHONY: demo test python-test lint wheel-check baseline bench scale arm old-runtime

demo: $(RUN)/.ready
	@$(RUN)/python examples/replay_meeting.py | $(RUN)/unfalter stream

test:
	@suites=$$(bash tools/suites.sh) && $(MAKE) --no-print-directory $$suites

python-test: $(DEV)/.ready $(OLD)/.ready
	UNFALTER_DATA=$(DATA) $(DEV)/pytest

lint: $(DEV)/.ready
	$(DEV)/ruff check .
	$(DEV)/ruff format --check .
	$(DEV)/mypy
	$(DEV)/mypy examples tools
	$(DEV)/lint-imports

wheel-check: $(DEV)/.ready
	PYTHON=$(DEV)/python bash .ci/wheel-check

# The paper's model with random weights, which take as long as trained ones.
baseline: build/paper.tflite
build/paper.tflite: $(DEV)/.ready $(wildcard train/*/*.py train/*/recipes/paper.toml convert/*/*.py)
	mkdir -p build
	$(DEV)/python -m unfalter_convert.untrained paper $@

bench: $(DEV)/.ready core
	$(DEV)/unfalter bench --compare --plot docs/speed.png --overwrite

scale: $(RUN)/.ready
	$(RUN)/python -m unfalter_bench.speed.scale

arm:
	PYTHON=$(PYTHON) bash benchmarks/arm/run.sh build/arm

old-runtime: $(DEV)/.ready $(OLD)/.ready
	$(DEV)/python -m unfalter_bench.runtimes $(OLD)/python --data $(DATA)

$(RUN)/.ready: pyproject.toml
	$(PYTHON) -m venv $(dir $(RUN))
	$(RUN)/pip install --quiet --editable .
	touch $@

$(DEV)/.ready: pyproject.toml constraints.txt
	$(PYTHON) -m venv $(dir $(DEV))
	$(DEV)/pip install --quiet --constraint constraints.txt --editable '.[train,onnx,plots,speech,dev]'
	touch $@

# tflite-runtime 2.14 exists for Python 3.11 on Linux alone; elsewhere its test skips.
$(OLD)/.ready: pyproject.toml
	$(PYTHON) -m venv $(dir $(OLD))
	$(OLD)/pip install --quiet --no-deps --editable .
	$(OLD)/pip install --quiet --no-warn-conflicts click rich 'numpy<2' \
		'tflite-runtime==2.14.0; python_version == "3.11" and sys_platform == "linux"'
	touch $@

include models.mk finetuning.mk core.mk android.mk web.mk
