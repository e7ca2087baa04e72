# A net of a quarter of the cost, which answers the plainest cells. Name the full model with --weights.
based_on: leukemia
backbone: resnet18-light
stages:
  - {epochs: 10, rate: 0.0012, warm_up: 100, multipliers: false, keep: last}
