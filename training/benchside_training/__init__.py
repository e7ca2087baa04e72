"""Training of Caffe nets from labelled images, and their evaluation."""
