# Training runs, and the pages that are measured from them. Each run resumes if it is stopped.
# Recipes name their teacher and their starting point under runs/, so that folder is fixed.

.PHONY: model results
.SECONDARY:

TRAIN = $(DEV)/unfalter train --data $(DATA) -o $(@D)
STUDY = $(DEV)/python -m unfalter_bench.results.study --data $(DATA) -o $@

runs/teacher/finished runs/mixed/finished: runs/%/finished: | $(DEV)/.ready
	$(TRAIN) --recipe $*

runs/distilled/finished: runs/teacher/finished runs/mixed/finished
	$(TRAIN) --recipe distilled

# Replaces the bundled model and its checkpoint.
model: runs/distilled/finished
	$(DEV)/unfalter convert runs/distilled --data $(DATA) --overwrite \
		-o runtime/unfalter/models/default.tflite
	cp runs/distilled/best.safetensors train/unfalter_train/checkpoints/default.safetensors

# The short runs that the results page compares: one budget, and one change each.
SHORT := train.epochs=0.4 train.batch_words=1536 train.evaluations=1
SET_full := loss.prefixes=0
SET_prefixes := loss.lambda=0
SET_error :=
SET_printed := loss.wait=printed loss.lambda=1.5e-7 decode.waiting_time=0
SET_expected := loss.wait=expected loss.lambda=0.5 decode.waiting_time=0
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

runs/studies/%.json: runs/short/%/finished
	$(STUDY) $(<D) $(PARTS_$*)

runs/studies/bundled.json: runtime/unfalter/models/default.tflite | $(DEV)/.ready
	$(STUDY) default head confidence lookahead test domains sides example

runs/studies/fillers.json runs/studies/repeats.json: runs/studies/%.json: | $(DEV)/.ready
	$(STUDY) $* domains sides

results: $(patsubst %,runs/studies/%.json,$(SHORT_RUNS) fillers repeats bundled)
	$(DEV)/python -m unfalter_bench.results.page runs/studies docs
