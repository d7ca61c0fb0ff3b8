# Training runs, and the pages that are measured from them. Each run resumes if it is stopped.
# Recipes name their teacher and their starting point under runs/, so that folder is fixed.

.PHONY: model results variants
.SECONDARY:

TRAIN = $(DEV)/unfalter train --data $(DATA) -o $(@D)
STUDY = $(DEV)/python -m unfalter_bench.studies.results.study --data $(DATA) -o $@

UNTAUGHT := teacher mixed open-teacher live-teacher

$(UNTAUGHT:%=runs/%/finished): runs/%/finished: | $(DEV)/.ready
	$(TRAIN) --recipe $*

runs/cautious/finished: runs/mixed/finished
	$(TRAIN) --recipe cautious

runs/tutored/finished: runs/cautious/finished

runs/tutored/finished runs/distilled/finished: runs/%/finished: runs/teacher/finished
	$(TRAIN) --recipe $*

runs/hardened/finished: runs/tutored/finished
	$(TRAIN) --recipe hardened

runs/open/finished runs/live/finished: runs/%/finished: runs/%-teacher/finished
	$(TRAIN) --recipe $*

# Replaces a bundled model and its checkpoint. Follow it with: make vectors results
MODEL ?= default
RECIPE_default := hardened
RECIPE_open := open
RECIPE ?= $(RECIPE_$(MODEL))
CHECKED_ON_default := swda
CHECKED_ON_open := ami
model: runs/$(RECIPE)/finished
	$(DEV)/unfalter convert $(<D) --data $(DATA) --corpus $(CHECKED_ON_$(MODEL)) --overwrite \
		-o runtime/unfalter/models/$(MODEL).tflite
	cp $(<D)/best.safetensors train/unfalter_train/checkpoints/$(MODEL).safetensors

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

runs/bilstm/%/finished: | $(DEV)/.ready
	$(TRAIN) --recipe bilstm $(addprefix --set ,$(SHORT) $(BILSTM_$*))

# The measurements are kept, so that a new bundled model does not mean all those runs again.
# Delete a file to measure it again.
MEASURED := benchmarks/measurements

$(SHORT_RUNS:%=$(MEASURED)/%.json): $(MEASURED)/%.json:
	$(MAKE) runs/short/$*/finished
	$(STUDY) runs/short/$* $(PARTS_$*)

$(BILSTM_RUNS:%=$(MEASURED)/%.json): $(MEASURED)/bilstm-%.json:
	$(MAKE) runs/bilstm/$*/finished
	$(STUDY) --final-only runs/bilstm/$* test domains

$(MEASURED)/full-final.json:
	$(MAKE) runs/short/full/finished
	$(STUDY) --final-only runs/short/full test domains

$(MEASURED)/teacher.json $(MEASURED)/open-teacher.json: $(MEASURED)/%.json:
	$(MAKE) runs/$*/finished
	$(STUDY) --final-only runs/$* test domains

$(MEASURED)/fillers.json $(MEASURED)/repeats.json: $(MEASURED)/%.json: | $(DEV)/.ready
	$(STUDY) $* domains sides

$(MEASURED)/bundled.json: runtime/unfalter/models/default.tflite | $(DEV)/.ready
	$(STUDY) default head confidence lookahead test domains guards sides flicker example

$(MEASURED)/open.json: runtime/unfalter/models/open.tflite | $(DEV)/.ready
	$(STUDY) --final-only open test domains guards sides

STUDIES := $(SHORT_RUNS) $(BILSTM_RUNS) full-final teacher open-teacher fillers repeats bundled open

results: $(STUDIES:%=$(MEASURED)/%.json) | $(DEV)/.ready
	$(DEV)/python -m unfalter_bench.studies.results.page $(MEASURED) docs

# Compares the quantizations of the bundled checkpoint.
VARIANTS := int8 int8-channel full-int8 float16 float32

build/variants/%.tflite: train/unfalter_train/checkpoints/default.safetensors | $(DEV)/.ready
	mkdir -p $(@D)
	$(DEV)/unfalter convert default --target litert --quantization $* --data $(DATA) --corpus ami \
		--overwrite -o $@

variants: $(VARIANTS:%=build/variants/%.tflite) | $(OLD)/.ready
	@$(DEV)/python -m unfalter_bench.studies.variants $(OLD)/python $^
