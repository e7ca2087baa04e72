# Is a stroke lesion visible in this diffusion volume? From an ISLES or BIDS cohort with lesion masks.
kind: stroke
mri:
  question: lesion_visible
  modalities: [dwi]
  channels: mirror
  field: [126, 158]
  pixel_mm: 1.4                   # 176 x 221 mm holds any adult brain
  step_mm: 4

backbone: resnet18
head: map
optimiser: {average: 150, weight_decay: 0.00001}
stages:
  - {epochs: 8, rate: 0.0006, train_from: layer1, warm_up: 60}
