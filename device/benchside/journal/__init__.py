"""The SQLite journal: the authoritative record of each image, its result and its delivery."""
