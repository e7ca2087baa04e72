# Logistic regression on the features of an ImageNet ResNet-18 that learns nothing itself.
based_on: resnet18
augmentation: {reflection: true, rotation: 180}
stages:
  - {epochs: 2, rate: 0.001, train_from: fc}
