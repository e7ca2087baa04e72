# Describes a chest X-ray in up to five words. Small enough for one core; chest-nin has the paper's sizes.
kind: chest
backbone: resnet18-layer3
preparation:
  width: 94
  height: 94
  crop: 0.875                   # 224 of 256
  mean: [103.53, 116.28, 123.675]
  scale: [0.017429, 0.017507, 0.017125]
augmentation: {translation: 0.0714}     # any 224 of the 256, so a repeated image is never quite the same
balance: 0.6                    # rare findings are repeated
batch: 16
optimiser: {average: 60}
stages:                         # train_from freezes only pretrained layers
  - {epochs: 1, rate: 0.0003, train_from: fc}
  - {epochs: 6, rate: 0.0005, train_from: layer3, warm_up: 30, multipliers: false}

decoder: {cell: lstm}
feedback:
  cluster_size: 30
  stages:
    - {epochs: 3, rate: 0.0002, train_from: layer3, warm_up: 20, keep: last}
compare_random: true
