"""Trains stroke models on a cohort of slices or volumes, and compares the training routes."""
