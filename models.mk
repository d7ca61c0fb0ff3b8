# Training runs, and the pages that are measured from them. Each run resumes if it is stopped.
# Recipes name their teacher and their starting point under runs/, so that folder is fixed.

.PHONY: model vectors results variants
.SECONDARY:

TRAIN = $(DEV)/unfalter train --data $(DATA) -o $(@D)
STUDY = $(DEV)/python -m unfalter_bench.studies.results.study --data $(DATA) -o $@

UNTAUGHT := teacher mixed open-teacher live-teacher dictation-teacher switchboard-teacher \
	switchboard-long-teacher bilstm

$(UNTAUGHT:%=runs/%/finished): runs/%/finished: | $(DEV)/.ready
	$(TRAIN) --recipe $*

runs/cautious/finished: runs/mixed/finished
	$(TRAIN) --recipe cautious

runs/tutored/finished: runs/cautious/finished

runs/tutored/finished runs/distilled/finished: runs/%/finished: runs/teacher/finished
	$(TRAIN) --recipe $*

runs/mini/finished: runs/dictation-teacher/finished
	$(TRAIN) --recipe mini

runs/hardened/finished: runs/tutored/finished
	$(TRAIN) --recipe hardened

runs/switchboard-doubts-teacher/finished: runs/switchboard/finished
	$(TRAIN) --recipe switchboard-doubts-teacher

runs/dictation/finished runs/open/finished runs/live/finished runs/switchboard/finished \
		runs/switchboard-doubts/finished runs/switchboard-long/finished: \
		runs/%/finished: runs/%-teacher/finished
	$(TRAIN) --recipe $*

# Replaces a shipped model and its checkpoint. Follow it with: make vectors results
MODEL ?= default
RECIPE_default := dictation
RECIPE_open := dictation
RECIPE_mini := mini
RECIPE_switchboard := switchboard-doubts
RECIPE_switchboard-0.1.0 := hardened
RECIPE_open-format-1 := open
RECIPE ?= $(RECIPE_$(MODEL))

BUNDLED := runtime/unfalter/models
CHECKPOINTS := train/unfalter_train/checkpoints
DEFAULT_FILE := $(BUNDLED)/open.tflite
DEFAULT_CHECKPOINT := $(CHECKPOINTS)/open.safetensors
STEM := $(patsubst default,open,$(MODEL))
IS_BUNDLED := $(filter open mini,$(STEM))

model: runs/$(RECIPE)/finished
	$(DEV)/unfalter convert $(<D) --data $(DATA) --overwrite \
		--corpus $(if $(filter switchboard%,$(MODEL)),swda,ami) \
		-o $(if $(IS_BUNDLED),$(BUNDLED),models)/$(STEM).tflite
	cp $(<D)/best.safetensors $(if $(IS_BUNDLED),$(CHECKPOINTS),models)/$(STEM).safetensors

vectors: $(DEV)/.ready
	$(DEV)/python -m unfalter_bench.vectors write tests/cases/text.jsonl tests/vectors

# The short runs that the results page compares: one budget, and one change each.
SHORT := train.epochs=0.4 train.batch_words=1536 train.evaluations=1
SET_full := loss.prefixes=0
SET_prefixes := loss.lambda=0
SET_error :=
SET_printed := loss.wait=printed loss.lambda=1.5e-7 decode.waiting_time=0
SET_expected := loss.wait=expected loss.lambda=0.25 decode.waiting_time=0
SET_insertion := noise.insertion=0.05
SET_deletion := noise.deletion=0.05
SET_repetition := noise.repetition=0.05

PARTS_full := lookahead test
PARTS_prefixes := lookahead test
PARTS_error := head confidence lookahead test domains
PARTS_printed := head
PARTS_expected := head
PARTS_insertion := domains
PARTS_deletion := domains
PARTS_repetition := domains

SHORT_RUNS := error full prefixes printed expected insertion deletion repetition

runs/short/%/finished: | $(DEV)/.ready
	$(TRAIN) --recipe streaming $(addprefix --set ,$(SHORT) $(SET_$*))

# Bach and Huang's ablations, on that same budget.
PLAIN := bilstm.residual_blocks=0 bilstm.attention_heads=0 noise.insertion=0
BILSTM_plain := $(PLAIN)
BILSTM_residual := bilstm.attention_heads=0 noise.insertion=0
BILSTM_attention := noise.insertion=0
BILSTM_whole := $(SET_insertion)
BILSTM_insertion := $(PLAIN) $(SET_insertion)
BILSTM_deletion := $(PLAIN) $(SET_deletion)
BILSTM_repetition := $(PLAIN) $(SET_repetition)

BILSTM_RUNS := $(addprefix bilstm-,plain residual attention whole insertion deletion repetition)

runs/short/bilstm-%/finished: | $(DEV)/.ready
	$(TRAIN) --recipe bilstm $(addprefix --set ,$(SHORT) $(BILSTM_$*))

# The measurements are kept, so that a new bundled model does not mean all those runs again.
# Delete a file to measure it again.
MEASURED := benchmarks/measurements

$(SHORT_RUNS:%=$(MEASURED)/%.json): $(MEASURED)/%.json:
	$(MAKE) runs/short/$*/finished
	$(STUDY) runs/short/$* $(PARTS_$*)

$(BILSTM_RUNS:%=$(MEASURED)/%.json): $(MEASURED)/bilstm-%.json:
	$(MAKE) runs/short/bilstm-$*/finished
	$(STUDY) --final-only runs/short/bilstm-$* test domains

$(MEASURED)/full-final.json:
	$(MAKE) runs/short/full/finished
	$(STUDY) --final-only runs/short/full test domains

WHOLE_RUNS := teacher open-teacher bilstm

$(WHOLE_RUNS:%=$(MEASURED)/%.json): $(MEASURED)/%.json:
	$(MAKE) runs/$*/finished
	$(STUDY) --final-only runs/$* test domains

ROBERTA_RUNS := switchboard-teacher switchboard-doubts-teacher

$(ROBERTA_RUNS:%=$(MEASURED)/%.json): $(MEASURED)/%.json:
	$(MAKE) runs/$*/finished
	$(STUDY) --final-only runs/$* test

# What the product removes depends on the runtime as well as on the model.
RUNTIME := $(wildcard $(addprefix runtime/unfalter/,text/*.* decoding/*.py guards/*.py rendering/*.py))

$(MEASURED)/fillers.json $(MEASURED)/repeats.json: $(MEASURED)/%.json: $(RUNTIME) | $(DEV)/.ready
	$(STUDY) $* domains sides dictation

$(MEASURED)/default.json: $(DEFAULT_FILE) $(RUNTIME) | $(DEV)/.ready
	$(STUDY) default test domains guards sides dictation caution flicker

$(MEASURED)/mini.json: $(BUNDLED)/mini.tflite $(RUNTIME) | $(DEV)/.ready
	$(STUDY) --final-only mini test domains guards sides dictation

$(MEASURED)/switchboard.json: models/switchboard.tflite $(RUNTIME) | $(DEV)/.ready
	$(STUDY) $< head confidence lookahead test domains guards sides dictation example

$(MEASURED)/open-format-1.json: models/open-format-1.tflite $(RUNTIME) | $(DEV)/.ready
	$(STUDY) --final-only $< test domains guards sides dictation

STUDIES := $(SHORT_RUNS) $(BILSTM_RUNS) $(WHOLE_RUNS) $(ROBERTA_RUNS) full-final fillers repeats default \
	mini switchboard open-format-1

results: $(STUDIES:%=$(MEASURED)/%.json) | $(DEV)/.ready
	$(DEV)/python -m unfalter_bench.studies.results.page $(MEASURED) docs

# Compares the bundled checkpoints in each quantization.
VARIANTS := int8 int8-channel int4 full-int8 float16 float32

build/variants/%.tflite: $(wildcard $(CHECKPOINTS)/*) | $(DEV)/.ready
	mkdir -p $(@D)
	$(DEV)/unfalter convert $(*D) --target litert --quantization $(*F) --overwrite -o $@

variants: $(foreach name,default mini,$(VARIANTS:%=build/variants/$(name)/%.tflite)) | core $(OLD)/.ready
	@$(DEV)/python -m unfalter_bench.studies.variants $(OLD)/python $^
