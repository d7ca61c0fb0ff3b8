# What fine-tuning the bundled model on 200 pairs gains, and what it costs elsewhere.
# The first prints the table of docs/fine-tuning.md, and the second a like one for telephone calls.

.PHONY: finetuning finetuning-habits finetuning-domain

finetuning: finetuning-habits finetuning-domain

FINETUNE_RECIPE := train/unfalter_train/recipes/finetune.toml
NEW_HABIT = $(DEV)/python -m unfalter_bench.studies.new_habit
NEW_DOMAIN = $(DEV)/python -m unfalter_bench.studies.new_domain

HABITS := belay-that as-you-were you-get-me
PAIRS_SEED ?= 2
HABIT_RUNS := runs/habits/$(PAIRS_SEED)

finetuning-habits: $(HABITS:%=$(HABIT_RUNS)/%/model.tflite) | $(DEV)/.ready
	@for habit in $(HABITS); do $(NEW_HABIT) table $$habit $(HABIT_RUNS)/$$habit/model.tflite || exit; done

$(HABIT_RUNS)/%/model.tflite: $(DEFAULT_CHECKPOINT) $(FINETUNE_RECIPE) | $(DEV)/.ready
	mkdir -p $(@D)
	$(NEW_HABIT) pairs $* --seed $(PAIRS_SEED) -o $(@D)/pairs.tsv
	$(DEV)/unfalter finetune --data $(@D)/pairs.tsv -o $(@D) --overwrite
	$(DEV)/unfalter convert $(@D) -o $@ --overwrite

finetuning-domain: $(MEASURED)/default.json $(MEASURED)/finetuned.json | $(DEV)/.ready
	@$(NEW_DOMAIN) table $^

# The pairs are Switchboard's, so the model is not kept.
$(MEASURED)/finetuned.json: $(DEFAULT_CHECKPOINT) $(FINETUNE_RECIPE) | $(DEV)/.ready
	mkdir -p runs/finetuned
	$(NEW_DOMAIN) pairs --data $(DATA) -o runs/finetuned/pairs.tsv
	$(DEV)/unfalter finetune --data runs/finetuned/pairs.tsv -o runs/finetuned \
		--licence CC-BY-NC-SA-3.0 --credit 'Switchboard Dialog Act corpus' --overwrite
	$(DEV)/unfalter convert runs/finetuned -o runs/finetuned/model.tflite --overwrite
	$(STUDY) runs/finetuned/model.tflite guards
