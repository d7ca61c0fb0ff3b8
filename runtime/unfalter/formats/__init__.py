"""Transcript files. Each format changes the words that are cut, and leaves all else as it was."""
