# allCNN, the classic small net and the baseline: two 5x5 convolutions with no activation,
# a pooling and a two-way inner product.
backbone: allcnn
preparation: {width: 50, height: 50, crop: 0.5556, mean: [128], scale: [0.0078125]}
critical_label: [blast, all]
two_way: true
merge: {hem: normal}
augmentation: {reflection: true, rotation: 180, translation: 0.04}
optimiser: {weight_decay: 0.0005, average: 50}
stages:
  - {epochs: 5, rate: 0.0003, warm_up: 30, multipliers: false, patience: 3}
