"""How often a model is right, and `unfalter evaluate`."""
