"""Microscope fields: distinguish them from single-cell images, and detect and crop their white cells."""
