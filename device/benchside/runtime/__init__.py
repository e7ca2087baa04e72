"""Facilities for every Benchside process: logging, progress reporting and memory limits."""
