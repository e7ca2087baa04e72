"""Model bundles on disk, and the versions that a data directory holds."""
