"""Generates the images for the manual's walkthroughs, and links a rootless Mosquitto next to `benchside`."""

import itertools
import sys
from pathlib import Path

import cv2
import nibabel
import numpy as np

from benchside.errors import BenchsideError
from benchside.kinds.smear.synthetic import draw_cell, draw_field
from tests.mosquitto import get_mosquitto_executable
from tests.phantoms import make_grid, make_head
from tests.videos import write_slide_video

# Gains of blue, green and red: a lamp so dim that `leukemia` doubts the cells until it is adapted.
DIM_LAMP_GAINS = (0.6, 0.47, 0.4)
NORMAL_FIELD = ["neutrophil_segmented"] * 5 + ["lymphocyte"] * 4 + ["eosinophil"]
BLAST_FIELD = ["neutrophil_segmented"] * 5 + ["lymphocyte"] * 3 + ["eosinophil", "blast"]
SPECIMENS = {
    "S1": [NORMAL_FIELD] * 2,
    "S2": [NORMAL_FIELD] * 2,
    "S3": [NORMAL_FIELD] * 2,
}
VIDEO_FIELDS, VIDEO_VISITS = [*[BLAST_FIELD] * 12, []], [*range(7), 2, *range(7, 13), 11]


def draw_dim_field(cell_types, seed):
    field = draw_field(cell_types, seed=seed, width=960, height=720, um_per_pixel=0.15).pixels
    return (field * DIM_LAMP_GAINS).clip(0, 255).astype(np.uint8)


def draw_specimens(directory):
    seeds = itertools.count()
    for specimen, fields in SPECIMENS.items():
        (directory / specimen).mkdir(exist_ok=True)
        for field_number, cell_types in enumerate(fields, 1):
            cv2.imwrite(
                str(directory / specimen / f"field{field_number}.jpg"),
                draw_dim_field(cell_types, next(seeds)),
            )
    video_fields = [draw_dim_field(cell_types, next(seeds)) for cell_types in VIDEO_FIELDS]
    write_slide_video(directory / "slide.avi", video_fields, VIDEO_VISITS)


def draw_scan(lesion):
    """Return a synthetic head with cortical folds, without which the model does not accept it as a brain."""
    scan, mask = make_head("dwi", lesion=lesion, voxel_grid=make_grid((96, 112, 26), (2, 2, 5)), noise=4)
    voxels = np.array(scan.dataobj)
    waves = cv2.GaussianBlur(np.random.default_rng(0).normal(size=voxels.shape), (0, 0), 2.5)
    folds = np.abs(waves / waves.std())
    outer = cv2.blur((voxels > 0).astype(np.float32), (25, 25)) < 0.99
    healthy = outer & (voxels > 0) & (np.asarray(mask.dataobj) == 0)
    voxels[healthy] = np.select([folds < 0.15, folds < 0.8], [45, 122], 100)[healthy]
    noise = np.random.default_rng(1).normal(0, 3, voxels.shape)
    return nibabel.Nifti1Image(
        np.abs(cv2.GaussianBlur(voxels, (0, 0), 0.7) + noise), scan.affine, scan.header
    )


def draw_practice_files(directory):
    directory.mkdir(exist_ok=True)
    draw_specimens(directory)
    cv2.imwrite(str(directory / "cell.jpg"), draw_cell("eosinophil"))
    cv2.imwrite(
        str(directory / "field.jpg"), draw_field(["blast", "lymphocyte", "neutrophil_segmented"]).pixels
    )
    for name, lesion in (("infarct", (36, 5, 14)), ("clear", None)):
        nibabel.save(draw_scan(lesion), directory / f"{name}_dwi.nii.gz")


def link_mosquitto(directory):
    for name in ("mosquitto", "mosquitto_pub", "mosquitto_sub"):
        (directory / name).unlink(missing_ok=True)
        (directory / name).symlink_to(get_mosquitto_executable(name))


if __name__ == "__main__":
    try:
        draw_practice_files(Path("practice"))
        print("The pictures in practice/ are drawn by a program. Their results say nothing about accuracy.")
        link_mosquitto(Path(sys.executable).parent)
    except (BenchsideError, OSError) as error:
        sys.exit(f"practice: {error}")
