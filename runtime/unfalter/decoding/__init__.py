"""From scores to decisions: labels, waiting and committing."""
