# CaffeNet with a new fc8. Give it --weights bvlc_reference_caffenet.caffemodel.
kind: stroke
mri:
  question: lesion_visible
  modalities: [flair]
  channels: repeat
  field: [227, 227]
  level_mm: 18
  step_mm: 3
validation_percent: 10            # the same patients as in the recipe `stroke`
test_percent: 10

backbone: caffenet
mean: [104, 117, 123]             # the channel means of ImageNet's mean image
scale: [1]
head: fc8_stroke                  # a new name, so that Caffe does not load ImageNet's fc8 into it
batch: 32
optimiser: {type: SGD, weight_decay: 0.0005}
stages:
  # The head learns at 10 times this rate, and its biases at 20 times.
  - {epochs: 20, rate: 0.0001, train_from: conv5, warm_up: 30, patience: 6}
