"""The `benchside` command and its sub-commands."""
