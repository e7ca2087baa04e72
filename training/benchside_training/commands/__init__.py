"""The offline commands, which `benchside` finds through entry points."""
