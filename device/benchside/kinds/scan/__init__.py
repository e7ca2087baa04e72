"""MRI scans: slices, volumes, and studies of many files."""
