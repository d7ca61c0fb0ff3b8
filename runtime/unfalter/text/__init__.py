"""Written words, and what the model is told about each."""
