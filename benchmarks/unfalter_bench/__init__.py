"""Measuring models: incremental accuracy, and speed."""
