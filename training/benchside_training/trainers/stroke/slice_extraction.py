"""Extracts training images from an audited cohort, with the same code as inference."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import msgspec
import numpy as np
from numpy.typing import NDArray

from benchside.errors import DataError, InputRejectedError
from benchside.imaging.decode import ImageArray, read_image
from benchside.kinds.scan.lesions import LESION, NO_LESION
from benchside.kinds.scan.spec import MriConfig
from benchside.kinds.scan.volumes.channels import find_brain_region, preprocess_slice, to_grey
from benchside.kinds.scan.volumes.naming import is_volume_name
from benchside.kinds.scan.volumes.slicing import extract_slices, to_volumes
from benchside.kinds.scan.volumes.study import read_scan_file
from benchside.kinds.scan.volumes.volume import Floats, to_volume
from benchside.runtime.progress import show_progress, track_progress
from benchside_training.datasets.leakage import check_split_leakage
from benchside_training.datasets.samples import DataSet, Sample, write_image
from benchside_training.datasets.split import PARTITIONS, Split
from benchside_training.datasets.studies import StudyFiles
from benchside_training.scoring.patients import STUDY_LABEL_COLUMN
from benchside_training.trainers.stroke.cohort import CONTROL, Cohort, read_labelled_studies
from benchside_training.trainers.stroke.recipe import DataRecipe

SLICES_DIRECTORY = "slices"
_MAX_LESION_FRACTION = 0.7


class StudySlice(NamedTuple):
    position_mm: float | None
    """None if the study is a single image."""
    image: ImageArray
    mask: NDArray[np.bool_] | None


def extract_cohort_slices(cohort: Cohort, recipe: DataRecipe, output_directory: Path) -> Split:
    """Write each slice, and its mask if it has a lesion. A slice inherits its patient's partition."""
    partitions: dict[str, list[Sample]] = {name: [] for name in PARTITIONS}
    middle_slices: dict[str, list[Sample]] = {name: [] for name in PARTITIONS}
    studies = [(patient.partition, study) for patient in cohort.patients for study in patient.studies]
    with show_progress("Extracting slices", len(studies)) as bar:
        for study_index, (partition, study) in enumerate(studies):
            samples = list(
                _write_study_slices(
                    study, cohort.finding, recipe, output_directory / SLICES_DIRECTORY, study_index
                )
            )
            partitions[partition] += samples
            middle_slices[partition] += samples[len(samples) // 2 :][:1]
            bar.advance()
    check_split_leakage(Split(*map(tuple, middle_slices.values())))
    if missing := set(cohort.labels) - {sample.label for sample in partitions["train"]}:
        raise DataError(f"no training slice has the label {min(missing)}, so it cannot be trained")
    return Split(*map(tuple, partitions.values()))


def extract_scoring_slices(
    data_path: Path,
    rules: MriConfig,
    output_directory: Path,
    *,
    recipe: Mapping[str, Any],
    encoding: str | None,
) -> DataSet:
    """Extract the slices of every study at `data_path` as training does. `recipe` is from the run record."""
    recipe_values = {key: recipe[key] for key in ("volumes", "target", "merge") if key in recipe}
    data_recipe = msgspec.convert({**recipe_values, "mri": msgspec.to_builtins(rules)}, DataRecipe)
    (studies, _, _), _ = read_labelled_studies(data_path, data_recipe, encoding)
    indexed_studies = track_progress(enumerate(studies), "Extracting slices", len(studies))
    samples = [
        sample
        for study_index, study in indexed_studies
        for sample in _write_study_slices(study, rules.finding, data_recipe, output_directory, study_index)
    ]
    return DataSet(data_path.absolute(), tuple(samples))


def get_mask_path(sample: Sample) -> Path:
    return sample.path.with_suffix(".mask.png")


def read_mask(sample: Sample, shape: tuple[int, ...]) -> Floats:
    """Read the lesion mask of `sample`, or return zeros of `shape` if it has none."""
    if not get_mask_path(sample).is_file():
        return np.zeros(shape[:2], np.float32)
    return np.asarray(read_image(get_mask_path(sample))[..., 0] > 0, np.float32)


def extract_study_slices(study: StudyFiles, recipe: DataRecipe) -> list[StudySlice]:
    try:
        return (
            _extract_volume_slices(study, recipe)
            if study.is_volume
            else [_extract_image_slice(study, recipe)]
        )
    except InputRejectedError as rejection:
        raise DataError(f"{study.patient}: {rejection.message}") from None


def _write_study_slices(
    study: StudyFiles, finding: str | None, recipe: DataRecipe, output_directory: Path, study_index: int
) -> Iterator[Sample]:
    stem = f"{study_index:05d}_{re.sub(r'[^A-Za-z0-9-]', '_', study.patient)[:60]}"
    columns = study.columns | ({STUDY_LABEL_COLUMN: study.label or ""} if study.is_volume else {})
    for position, image, mask in extract_study_slices(study, recipe):
        name = f"{stem}.png" if position is None else f"{stem}_{position:+.1f}mm.png"
        sample = Sample(output_directory / name, study.label or "", study.patient, columns)
        if study.is_volume and mask is not None and not mask.any() and study.label == finding:
            if finding != LESION:
                continue
            sample = replace(sample, label=NO_LESION)
        write_image(sample.path, image)
        get_mask_path(sample).unlink(missing_ok=True)
        if mask is not None and mask.any():
            write_image(get_mask_path(sample), mask * np.uint8(255))
        yield sample


def _extract_volume_slices(study: StudyFiles, recipe: DataRecipe) -> list[StudySlice]:
    rules = recipe.mri
    if rules.level_mm is not None:
        raise DataError(
            f"this recipe is for images of one level, and {study.files[0]} is a volume; "
            "use stroke-dwi or stroke-volumes"
        )
    scans = [read_scan_file(path, recipe.volumes) for path in study.files]
    slices = extract_slices(to_volumes(scans, rules, recipe.volumes), rules)
    masks: list[NDArray[np.bool_] | None] = [None] * len(slices)
    if study.mask:
        mask_scan = read_scan_file(study.mask, recipe.volumes)
        if not mask_scan.has_same_grid(scans[0]) and not (rules.register or recipe.volumes.register):
            raise DataError(
                f"{study.files[0]} has {scans[0].describe_grid()}, but its mask has "
                f"{mask_scan.describe_grid()}; "
                "set `register: header` under `mri` if both are in the same space"
            )
        mask = to_volume(mask_scan)
        slice_masks = [volume_slice.sample_mask(mask) for volume_slice in slices]
        if np.sum(slice_masks) > _MAX_LESION_FRACTION * sum(
            np.count_nonzero(volume_slice.planes[0] > 70) for volume_slice in slices
        ):
            raise DataError(f"{study.mask} covers most of the head: it is a brain mask, not a lesion's")
        masks = list(slice_masks)
    return [
        StudySlice(volume_slice.position_mm, volume_slice.to_image(rules), mask)
        for volume_slice, mask in zip(slices, masks, strict=True)
    ]


def _extract_image_slice(study: StudyFiles, recipe: DataRecipe) -> StudySlice:
    rules = recipe.mri
    if len(rules.modalities) > 1:
        raise DataError(
            f"this recipe needs volumes of {', '.join(rules.modalities)}; {study.files[0]} is an image"
        )
    image = read_image(study.files[0])
    if not study.mask:
        return StudySlice(None, preprocess_slice(image, rules), None)
    source_mask = _read_image_mask(study.mask, recipe)
    if source_mask.shape != image.shape[:2]:
        raise DataError(
            f"{study.files[0]} has {image.shape[:2]} pixels, but its mask has {source_mask.shape}"
        )
    if (
        study.label
        and rules.question != "subtype"
        and source_mask.any() == (study.label in (NO_LESION, CONTROL))
    ):
        raise DataError(f"{study.files[0]} is labelled {study.label}, but {study.mask} contradicts that")
    grey = to_grey(image)
    scaled = cv2.resize(
        source_mask.astype(np.float32), grey.shape[::-1], interpolation=cv2.INTER_NEAREST_EXACT
    )
    mask = find_brain_region(grey).crop_plane(np.asarray(scaled, np.float32), rules.field, nearest=True) > 0.5
    return StudySlice(None, preprocess_slice(image, rules), mask)


def _read_image_mask(path: Path, recipe: DataRecipe) -> NDArray[np.bool_]:
    """Read a mask from an image, or from the recipe's level of a volume in standard space."""
    if not is_volume_name(path.name):
        return np.asarray(read_image(path).max(axis=2) > 0)
    if recipe.mri.level_mm is None:
        raise DataError(f"{path} is a 3-D mask of an image, so the recipe must state `level_mm` under `mri`")
    scan = read_scan_file(path, recipe.volumes)
    level = round((recipe.mri.level_mm - scan.affine[2, 3]) / scan.affine[2, 2])
    if not 0 <= level < scan.voxels.shape[2]:
        raise DataError(f"{path} does not reach the level z = {recipe.mri.level_mm:g} mm")
    return np.asarray(scan.voxels[:, ::-1, level].T * scan.slope + scan.intercept > 0.5)
