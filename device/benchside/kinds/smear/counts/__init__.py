"""Adds a specimen's cells up to a count that a person can correct and sign."""
