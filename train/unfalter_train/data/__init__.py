"""From corpora to training batches."""
