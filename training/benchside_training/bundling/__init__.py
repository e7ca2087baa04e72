"""Adapts a run directory or a data set for `benchside_convert`, which depends on neither."""
