"""The one error that unfalter raises for bad input."""


class UnfalterError(Exception):
    """Bad input, described in one line that names the cause and what to do."""
