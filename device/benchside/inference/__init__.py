"""Compute an `Answer` from the bytes of a file, on the selected device."""
