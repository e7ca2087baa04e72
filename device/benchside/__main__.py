"""`python -m benchside` is the `benchside` command."""

from benchside.commands.main import main

main(prog_name="benchside")
