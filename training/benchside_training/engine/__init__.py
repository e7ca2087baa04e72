"""Trains any Caffe net in stages, with progress reporting, early stopping and resuming."""
