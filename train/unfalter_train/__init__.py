"""Training: recipes, the encoder, its loss and its checkpoints."""
