"""The kinds of input. All code that is particular to one kind lies in its directory."""
