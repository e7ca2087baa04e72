# White-cell types, among them `blast`, from pictures of one stained cell in its smear, from any number of labs.
backbone: resnet18-layer3       # a quarter of ResNet-18's weights
preparation:
  width: 94                     # exactly half of the crop of a 360-pixel picture
  height: 94
  crop: 0.5222
  mean: [103.53, 116.28, 123.675]
  scale: [0.017429, 0.017507, 0.017125]
fields: {um_per_pixel: 0.1, cell_side: 360}
subject: a blood smear

critical_label: [blast, all]
merge:
  neutrophil_segmented: neutrophil
  neutrophil_band: neutrophil
  lymphocyte_variant: lymphocyte
  myelocyte: immature_granulocyte
  metamyelocyte: immature_granulocyte
  giant_platelet: platelet
ignore: [not_identifiable]
balance: 0.5
smoothing: 0.05
artefacts: 0.1                  # red cells, parasites and debris get no label
restain: 0.3
strangers: 0.03

augmentation:
  reflection: true
  rotation: 180
  translation: 0.06
  shear: 5
  scale: [0.68, 1.42]           # a new lab's scale is known only roughly, and ALL blasts are often small
  centre_scale: [0.75, 1.25]
  stain: 1.0
  tone: 1.0
  blur: 0.35
  sharpen: 0.3
  noise: 0.15
  jpeg: 0.25
  grey: 0.02

optimiser: {average: 250}
stages:
  - {epochs: 24, rate: 0.0008, warm_up: 150, multipliers: false, keep: last}
