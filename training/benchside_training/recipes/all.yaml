# ALL blast or normal, for single cells that are cut out on black, as in C-NMC 2019.
backbone: resnet18-layer2
preparation:
  width: 94
  height: 94
  crop: 0.6267                  # 282 of 450 pixels, three for each of the net's
  mean: [103.53, 116.28, 123.675]
  scale: [0.017429, 0.017507, 0.017125]
subject: one cell of a blood smear, cut out on black

critical_label: all
merge: {hem: normal}
same_patient: [[51, 78], [H10, H3], [H2, H4]]   # C-NMC repeats some files across these subjects
balance: 1
patient_balance: 0.5            # one subject has a third of the blasts
grafts: 0.8                     # two donors supply nearly all normal cells, and their tint gives them away
smoothing: 0.1
strangers: 0.03

augmentation:
  reflection: true
  rotation: 180
  translation: 0.04
  shear: 4
  scale: [0.97, 1.03]           # the magnification is fixed, and size is real evidence here
  stain: 0.6
  blur: 0.3
  sharpen: 0.3
  noise: 0.3

optimiser: {average: 60}
stages:
  # Validation has too few normal cells to rank the epochs.
  - {epochs: 4, rate: 0.0005, warm_up: 30, multipliers: false, keep: last}
