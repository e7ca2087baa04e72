"""Receives studies by C-STORE, and sends their segmentations back."""
