"""`unfalter train`, `finetune` and `tune`."""
