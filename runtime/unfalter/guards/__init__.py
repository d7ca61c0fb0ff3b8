"""Rules that keep a word although the model would remove it."""
