"""Ways to see what was removed."""
