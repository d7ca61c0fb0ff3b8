"""New speech in a corpus's manner, written by a language model for a teacher to label."""
