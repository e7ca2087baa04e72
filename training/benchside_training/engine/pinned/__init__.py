"""Scripts that run in the pinned Python environment that has Caffe."""
