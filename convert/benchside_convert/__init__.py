"""From a Caffe net to a verified bundle: the toolchain, the Model Optimizer and INT8."""
