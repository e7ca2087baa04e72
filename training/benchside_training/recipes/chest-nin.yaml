# The chest annotator with Network-in-Network, from random weights, on random 224 crops from 256.
based_on: chest
backbone: nin
preparation: {width: 224, height: 224, channels: grey, crop: 0.875, mean: [128], scale: [0.0156]}
batch: 32
stages:
  - {epochs: 60, rate: 0.001, warm_up: 100, patience: 12, multipliers: false}
feedback:
  stages:
    - {epochs: 20, rate: 0.0002, warm_up: 50, keep: last}
