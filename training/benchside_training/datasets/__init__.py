"""Labelled images: reading them from disk and splitting them by patient."""
