# Where are the white and red cells of this smear, and what is its scale?
kind: detector
datasets:                         # tables below DATA
  - {table: bccd/boxes.csv, annotation: fields, um_per_pixel: 0.072, weight: 12}
  - {table: bcisc/boxes.csv, annotation: fields, um_per_pixel: 0.16, weight: 8}
  - {table: aslan-cells/boxes.csv, annotation: fields, um_per_pixel: 0.135, weight: 10, min_red_cells: 1}
  - {table: mp-idb-malaria/boxes.csv, annotation: fields, um_per_pixel: 0.21, weight: 15}
  - {table: chula-red-cells/cells.csv, annotation: fields, um_per_pixel: 0.2, weight: 22, min_red_cells: 45}
  - {table: deepapl-jhu/labels.csv, annotation: single_cells, um_per_pixel: 0.1, weight: 11}
  - {table: lmu-munich/labels.csv, annotation: single_cells, weight: 10}
  - {table: pbc-barcelona-train/labels.csv, annotation: single_cells, weight: 6}
  - {table: mll-marrow/labels.csv, annotation: single_cells, weight: 6, centre_only: true}
ignore: [not_identifiable]
not_white_cells: [platelet, giant_platelet]
optimiser: {average: 200, weight_decay: 0.00001}
stages:
  - {epochs: 14, rate: 0.003, warm_up: 200, keep: last}
