"""Recipes: what they can say, their files, and the bundled ones."""
