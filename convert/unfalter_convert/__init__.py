"""Converting checkpoints to TFLite, and checking the result."""
