"""Recognisers' results as JSON files, a module for each maker."""
