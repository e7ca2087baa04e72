"""Blood smears: single cells and whole fields, their differential count, and its review."""
