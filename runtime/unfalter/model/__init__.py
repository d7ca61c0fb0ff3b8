"""The model file, and running it on LiteRT one word at a time."""
