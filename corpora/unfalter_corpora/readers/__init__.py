"""Public corpora, each read as its publisher ships it."""
