"""Groups images by specimen, and records who did what to each specimen."""
