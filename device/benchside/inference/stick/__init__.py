"""Drive Neural Compute Sticks through helper processes, with the CPU as fallback."""
