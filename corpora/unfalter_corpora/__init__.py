"""Readers for labelled speech corpora."""
