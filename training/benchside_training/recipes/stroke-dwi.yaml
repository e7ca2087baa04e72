# Where is the acute infarct in this diffusion scan? From real patients, and from lesions painted into real and simulated scans.
kind: diffusion
folders:                          # below DATA; one that is not there is passed over
  anatomy: [ixi-t1/t1]
  shapes: [soop-stroke-flair/masks3d]
  flair: [soop-stroke-flair/slices]
  normal:
    - dwi-volunteers/canon-classic
    - dwi-volunteers/siemens-enhanced
    - dwi-volunteers/toshiba-nifti
    - dwi-volunteers/more/philips_*
    - dwi-volunteers/more/siemens-sagittal*
    - dwi-volunteers/more/uih_*
  cohorts: [soop-stroke-dwi, isles2022-sample, ads-stroke-dwi, ISLES-2022, ds004889]

optimiser: {average: 200, weight_decay: 0.00001}
# Painted slices cannot say which epoch is best on real ones, so the last is kept.
simulated: {epochs: 4, rate: 0.0015, warm_up: 200, keep: last}
mixed: {epochs: 7, rate: 0.0012, warm_up: 100, keep: last}
