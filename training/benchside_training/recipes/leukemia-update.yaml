# Trains a `leukemia` model further, on more labs or artefacts. Name that model with --weights.
based_on: leukemia
stages:
  - {epochs: 8, rate: 0.0005, warm_up: 100, multipliers: false, keep: last}
