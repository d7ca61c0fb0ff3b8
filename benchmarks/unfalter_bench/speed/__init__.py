"""How long a word takes and how much memory, and `unfalter bench`."""
