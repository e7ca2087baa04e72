"""Generated training images: augmented, background-only and synthetic out-of-distribution samples."""
