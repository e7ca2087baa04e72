"""Fits a bundle's guard from its model's training data."""
