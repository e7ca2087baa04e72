"""Takes fields from a microscope camera or a video file."""
