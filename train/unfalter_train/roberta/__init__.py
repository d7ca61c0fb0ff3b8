"""RoBERTa with its own tokenizer, as a teacher. It is never converted."""
