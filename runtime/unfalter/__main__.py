"""`python -m unfalter`."""

from unfalter.cli.main import main

main(prog_name="unfalter")
