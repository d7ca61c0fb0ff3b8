"""Test vectors: what this runtime does, in a form that another can be checked against."""
