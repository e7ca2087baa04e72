"""Real Caffe, in a child process: its toolchain, its protobuf schema, and nets that run in it."""
