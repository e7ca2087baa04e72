"""MRI: convert the bytes of a NIfTI study to network input slices."""
