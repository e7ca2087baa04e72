"""A person's decisions on the foci of a scan, and their signature."""
