"""Learning from a larger model."""
