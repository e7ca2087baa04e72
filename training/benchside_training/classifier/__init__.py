"""Training of single-label image classifiers. A classifier is also the encoder of a chest recipe."""
