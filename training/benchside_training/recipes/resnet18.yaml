# A plain fine-tune of the whole ResNet-18: a short run, with a net of four times the size.
based_on: leukemia
backbone: resnet18
preparation:
  width: 110
  height: 110
  crop: 0.6111
  mean: [103.53, 116.28, 123.675]
  scale: [0.017429, 0.017507, 0.017125]
artefacts: 0
restain: 0
augmentation: {reflection: true, rotation: 180, translation: 0.04, stain: 0.3}
optimiser: {average: 50}
stages:
  - {epochs: 1, rate: 0.0002, train_from: fc}
  - {epochs: 2, rate: 0.0005, train_from: layer3, warm_up: 30, multipliers: false}
