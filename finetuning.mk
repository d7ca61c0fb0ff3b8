# What fine-tuning the bundled model on 200 pairs gains in a domain that is new to it, and costs elsewhere.
# It prints the table of docs/fine-tuning.md. The pairs are Switchboard's, so the model is not kept.

.PHONY: finetuning

NEW_DOMAIN = $(DEV)/python -m unfalter_bench.studies.new_domain

finetuning: $(MEASURED)/default.json $(MEASURED)/finetuned.json | $(DEV)/.ready
	@$(NEW_DOMAIN) table $^

$(MEASURED)/finetuned.json: $(DEFAULT_CHECKPOINT) \
		train/unfalter_train/recipes/finetune.toml | $(DEV)/.ready
	mkdir -p runs/finetuned
	$(NEW_DOMAIN) pairs --data $(DATA) -o runs/finetuned/pairs.tsv
	$(DEV)/unfalter finetune --data runs/finetuned/pairs.tsv -o runs/finetuned \
		--licence CC-BY-NC-SA-3.0 --credit 'Switchboard Dialog Act corpus' --overwrite
	$(DEV)/unfalter convert runs/finetuned -o runs/finetuned/model.tflite --overwrite
	$(STUDY) runs/finetuned/model.tflite guards
