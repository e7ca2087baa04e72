"""Measures the time and memory for volumes by size, and the stroke models' answers.

    python -m bench.volumes [DIFFUSION_BUNDLE]

All but the first table need the MRI sets under BENCHSIDE_TEST_DATA.
"""

import os
import sys
import time
import tracemalloc
from functools import partial
from pathlib import Path

import cv2
import nibabel
import numpy as np

from benchside.bundle.bundle import open_bundle
from benchside.bundle.store import BUNDLED_MODELS_DIRECTORY
from benchside.imaging.limits import DEFAULT_LIMITS, MIB
from benchside.inference.analysis import analyse_bytes
from benchside.inference.local import LocalBackend
from benchside.inference.model import load_model
from benchside.inference.options import AnalysisOptions
from benchside.inputs import collect_inputs
from tests.axial_slices import iter_axial_images
from tests.phantoms import encode_png, gzip_nifti, make_head

# An ordinary diffusion scan, ten times its voxels, and nearly the largest that the limits allow.
SHAPES = [(128, 128, 64), (276, 276, 138), (640, 640, 320)]
STUDIES = [
    "ads*/Subject01/*_DWI.nii.gz",
    "isles*/*_[ad][dw][ci].nii.gz",
    "dwi-v*/toshiba*/*",
    "dwi-v*/siemens*/*",
    "dwi-v*/canon*/*",
]
OTHER_CONTRASTS = [
    "ixi-t1/originals/*",
    "ixi-t1/t1/*",
    "isles*/*_flair.nii.gz",
    "*/**/*[aA][dD][cC].nii.gz",
    "ads*/*/*_b0.nii.gz",
    "ads*/*/*_Mask.nii.gz",
]
# Where the ventricles of the one real FLAIR volume lie as they do at z = +18 mm in standard space.
_FLAIR_LEVEL_MM = 47


def generate_scan(shape):
    """Return one synthetic head resampled to `shape`, as 16-bit voxels in a .nii.gz."""
    base_scan = make_head()[0]
    indices = [
        np.arange(side) * base_side // side for side, base_side in zip(shape, base_scan.shape, strict=True)
    ]
    voxels = np.asarray(base_scan.dataobj, np.int16)[np.ix_(*indices)]
    return gzip_nifti(
        nibabel.Nifti1Image(voxels, base_scan.affine @ np.diag([*np.divide(base_scan.shape, shape), 1]))
    )


def measure_cost(function):
    """Call `function` twice, and format its CPU seconds and its peak allocation in MiB."""
    start_time = time.process_time()
    function()
    seconds = time.process_time() - start_time
    tracemalloc.start()
    function()
    peak = tracemalloc.get_traced_memory()[1] / MIB
    tracemalloc.stop()
    return f"{seconds:.2f} s, {peak:.0f} MiB"


def print_sizes(models):
    print(f"| voxels | unpacked | {' | '.join(models)} |\n|{' --- |' * (2 + len(models))}")
    for model in models.values():
        analyse_bytes(model, generate_scan((32, 32, 16)), AnalysisOptions())
    for shape in SHAPES:
        data = generate_scan(shape)
        costs = [
            measure_cost(partial(analyse_bytes, model, data, AnalysisOptions())) for model in models.values()
        ]
        voxels = " x ".join(map(str, shape))
        print(f"| {voxels} | {2 * np.prod(shape) / MIB:.0f} MiB | {' | '.join(costs)} |")


def print_studies(model, data):
    """Print each study's CPU time from files on disk to the answer, including dcm2niix."""
    print("\n| study | files | CPU time | answer |\n| --- | --- | --- | --- |")
    for pattern in STUDIES:
        start_time, files = sum(os.times()[:4]), sorted(data.glob(pattern))
        (study,) = collect_inputs(files, model.manifest, DEFAULT_LIMITS)
        answer = analyse_bytes(model, study.read(), AnalysisOptions())
        summary = f"{answer.reason or answer.label}, {answer.lesion.ml if answer.lesion else 0:g} ml"
        print(f"| {pattern} | {len(files)} | {sum(os.times()[:4]) - start_time:.2f} s | {summary} |")


def print_other_contrasts(model, data):
    print("\n| volumes with no name | sent | `wrong_kind` | `ok` |\n| --- | --- | --- | --- |")
    for pattern in OTHER_CONTRASTS:
        answers = [
            analyse_bytes(model, file.read_bytes(), AnalysisOptions())
            for file in sorted(data.glob(pattern))[:10]
        ]
        refused, passed = (
            sum(answer.reason == "wrong_kind" for answer in answers),
            sum(answer.status == "ok" for answer in answers),
        )
        print(f"| {pattern} | {len(answers)} | {refused} | {passed} |")


def iter_ood_samples(data):
    """Yield the name and files of each kind of image that the model has not been validated on."""

    def load_slices(*patterns, max_files=None):
        files = [file for pattern in patterns for file in sorted(data.glob(pattern))][:max_files]
        return [axial_image for file in files for axial_image in iter_axial_images(file)]

    flair = load_slices("isles2022-sample/*_flair.nii.gz")
    yield (
        "FLAIR, over 10 mm from the level (1 patient)",
        [image for z, image in flair if abs(z - _FLAIR_LEVEL_MM) > 10],
    )
    yield "T1, all levels (10 people)", [image for _, image in load_slices("ixi-t1/t1/*", max_files=10)]
    yield (
        "DWI, all levels (3 patients)",
        [image for _, image in load_slices("isles*/*_dwi.nii.gz", "ads*/*/*_DWI.nii.gz")],
    )
    others = load_slices("isles*/*_adc.nii.gz", "ads*/*/*_ADC.nii.gz", "ads*/*/*_b0.nii.gz")
    yield "ADC and b0, all levels (3 patients)", [image for _, image in others]
    in_domain_files = sorted(data.glob("soop-stroke-flair/slices/*.png"))[:100]
    yield "its own slices, upside down", [encode_png(cv2.imread(str(file))[::-1]) for file in in_domain_files]


def print_scope(model, data):
    print("\n| pictures | sent | `ok` |\n| --- | --- | --- |")
    for kind, files in iter_ood_samples(data):
        print(
            f"| {kind} | {len(files)} | "
            f"{sum(analyse_bytes(model, file, AnalysisOptions()).status == 'ok' for file in files)} |"
        )


def main():
    bundle_directories = {
        "stroke": BUNDLED_MODELS_DIRECTORY / "stroke",
        "stroke-dwi": Path(sys.argv[1]) if sys.argv[1:] else BUNDLED_MODELS_DIRECTORY / "stroke-dwi",
    }
    models = {
        name: load_model(open_bundle(directory), LocalBackend())
        for name, directory in bundle_directories.items()
    }
    print_sizes(models)
    if data := os.environ.get("BENCHSIDE_TEST_DATA"):
        print_studies(models["stroke-dwi"], Path(data))
        print_other_contrasts(models["stroke-dwi"], Path(data))
        print_scope(models["stroke"], Path(data))


if __name__ == "__main__":
    main()
