"""The loss, the training step, and the runs that repeat it."""
