# Is a stroke lesion visible on this FLAIR slice? From pictures of one level in standard space, with masks.
kind: stroke
mri:
  question: lesion_visible
  modalities: [flair]
  channels: mirror
  field: [126, 158]               # about 1.2 mm a pixel
  level_mm: 18
  step_mm: 3
validation_percent: 10
test_percent: 10
max_missed: 0.05
subject: a FLAIR slice of a brain

backbone: resnet18
head: map
transplant: 0.25
paint: 0.3
optimiser: {average: 150, weight_decay: 0.00001}
stages:
  # A hundred validation patients cannot rank the epochs, so the last one is kept.
  - {epochs: 26, rate: 0.0006, train_from: layer1, warm_up: 60, keep: last}
