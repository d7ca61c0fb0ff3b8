"""The `unfalter` command."""
