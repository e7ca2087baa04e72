"""File storage: the layout of a data directory, safe path operations, and YAML files."""
