"""Finds a diffusion recipe's training data, and reads it with the same code as inference."""

import hashlib
import re
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np

from benchside.errors import DataError, InputRejectedError
from benchside.imaging.decode import read_image
from benchside.imaging.files import IMAGE_SUFFIXES
from benchside.imaging.limits import Limits
from benchside.kinds.scan.spec import MriConfig, VolumeOptions
from benchside.kinds.scan.volumes.diffusion import DiffusionStudy, read_diffusion_study
from benchside.kinds.scan.volumes.intensity import compute_foreground_mask, compute_tissue_median
from benchside.kinds.scan.volumes.naming import get_subject_key, is_volume_name, parse_modality
from benchside.kinds.scan.volumes.packing import find_sidecar_files, pack_zip
from benchside.kinds.scan.volumes.stack import Uint8Array, build_stack, to_uint8
from benchside.kinds.scan.volumes.study import read_scan_file
from benchside.kinds.scan.volumes.volume import Scan, to_volume
from benchside.runtime.progress import track_progress
from benchside_training.datasets.reading import list_files_recursively
from benchside_training.datasets.studies import find_studies
from benchside_training.trainers.diffusion.heads import (
    HeadVolume,
    LesionShape,
    build_real_head,
    build_shape_from_mask,
    build_simulated_head,
)
from benchside_training.trainers.diffusion.recipe import DiffusionRecipe, SourceDirectories

VOLUME_LIMITS = Limits(volume_mib=2048)
_OTHER_CONTRASTS = {"t1": "t1", "flair": "flair", "adc": "t2", "b0": "t2", "t2": "t2"}
# In a large cohort, only this many studies also supply examples of their other contrasts.
_MAX_STUDIES_WITH_OTHER_CONTRASTS = 150
_MAX_LESION_FRACTION = 0.7


@dataclass(frozen=True)
class RealStudy:
    """One real diffusion study."""

    person: str
    files: tuple[Path, ...]
    mask: Path | None
    """None for a person without a lesion."""
    other_scans: tuple[Path, ...] = ()

    def load(self, options: VolumeOptions) -> tuple[DiffusionStudy, Scan | None]:
        """Read the study and its mask. Raise `DataError` if either is invalid or their grids differ."""
        contents_by_name = {
            f"{index}/{file.name}": file.read_bytes() for index, file in enumerate(self.files)
        }
        if len({file.name for file in self.files}) == len(self.files):
            contents_by_name = {name.partition("/")[2]: data for name, data in contents_by_name.items()}
        try:
            study = read_diffusion_study(
                pack_zip(contents_by_name), options, VOLUME_LIMITS, match_names=False
            )
            mask = read_scan_file(self.mask, options) if self.mask else None
        except InputRejectedError as rejection:
            raise DataError(f"{self.person}: {rejection.message}") from None
        if mask and not mask.has_same_grid(study.trace):
            grids = f"{study.trace.describe_grid()}, but {self.mask} has {mask.describe_grid()}"
            raise DataError(f"{self.person}: the trace has {grids}")
        return study, mask


@dataclass(frozen=True)
class TrainingSources:
    anatomy: list[Path]
    shapes: list[Path]
    flair: list[Path]
    cases: list[RealStudy]
    warnings: list[str] = field(default_factory=list)

    def compute_digest(self) -> str:
        """Return a hash of the files' contents, which does not depend on their location."""
        digest = hashlib.sha256()
        case_files = [file for case in self.cases for file in (*case.files, case.mask) if file]
        for file in (*self.anatomy, *self.shapes, *self.flair, *case_files):
            digest.update(file.read_bytes())
        return digest.hexdigest()[:16]


def find_sources(
    data_directory: Path, directories: SourceDirectories, encoding: str | None
) -> TrainingSources:
    """Find the training files. If `data_directory` has none of `directories`, it is itself a cohort."""
    configured_names = [
        *directories.anatomy,
        *directories.shapes,
        *directories.flair,
        *directories.normal,
        *directories.cohorts,
    ]
    missing = [name for name in configured_names if not any(data_directory.glob(name))]
    if missing == configured_names:
        cases, warnings = find_real_studies(data_directory, encoding)
        return TrainingSources([], [], [], cases, warnings)
    if missing:
        print(f"Not in {data_directory}, so not used: {', '.join(missing)}", file=sys.stderr)

    def list_existing_paths(names: Iterable[str]) -> list[Path]:
        return [path for name in names for path in sorted(data_directory.glob(name))]

    def list_files(names: Iterable[str]) -> list[Path]:
        return [
            file
            for directory in list_existing_paths(names)
            for file in sorted(list_files_recursively(directory))
        ]

    cases, warnings = [], []
    for pattern in directories.normal:
        cases += _group_normal_studies(Path(pattern).name.strip("*_"), list_existing_paths([pattern]))
    for directory in list_existing_paths(directories.cohorts):
        cohort_cases, cohort_warnings = find_real_studies(directory, encoding)
        cases, warnings = cases + cohort_cases, warnings + cohort_warnings
    # A patient who is held out of a fold must not lend it a lesion shape or a FLAIR slice.
    people = {case.person for case in cases}
    shapes, flair = (
        [file for file in list_files(names) if re.split(r"[_.]", file.name)[0] not in people]
        for names in (directories.shapes, directories.flair)
    )
    return TrainingSources(
        [file for file in list_files(directories.anatomy) if is_volume_name(file.name)],
        [file for file in shapes if is_volume_name(file.name)],
        [file for file in flair if file.suffix.lower() in IMAGE_SUFFIXES],
        cases,
        warnings,
    )


def _group_normal_studies(person: str, paths: Sequence[Path]) -> list[RealStudy]:
    """Return a study for each directory in `paths`, and for each group of files with one subject name."""
    files_by_study: dict[str, list[Path]] = {}
    for path in paths:
        files = sorted(list_files_recursively(path)) if path.is_dir() else [path]
        files_by_study.setdefault(get_subject_key(path.name, ("dwi", "adc", "b0")), []).extend(files)
    return [RealStudy(person, tuple(files), None) for files in files_by_study.values()]


def find_real_studies(cohort: Path, encoding: str | None = None) -> tuple[list[RealStudy], list[str]]:
    """Return the studies that have a mask or are from a control, and a warning about the others."""
    studies = find_studies(cohort, ["dwi"], encoding=encoding)
    cases = []
    for study in studies:
        if study.is_volume and (study.mask or study.is_control):
            trace = study.files[0]
            maps = [file for file in study.other_scans if parse_modality(file.name) in ("adc", "b0")]
            cases.append(
                RealStudy(
                    study.patient, (trace, *find_sidecar_files(trace), *maps), study.mask, study.other_scans
                )
            )
    if not cases:
        raise DataError(f"{cohort} has no diffusion volume with a lesion mask")
    excluded_count = len(studies) - len(cases)
    return cases, [f"{excluded_count:,} studies of {cohort.name} have no mask and are left out."] * (
        excluded_count > 0
    )


def read_real_heads(cases: Sequence[RealStudy], recipe: DiffusionRecipe) -> list[HeadVolume]:
    heads = []
    for index, case in enumerate(track_progress(cases, "Reading real scans", len(cases))):
        study, mask = case.load(recipe.volumes)
        other_contrasts = (
            _read_other_contrasts(case, study, recipe) if index < _MAX_STUDIES_WITH_OTHER_CONTRASTS else {}
        )
        try:
            stack = build_stack(study.trace, recipe.mri, adc=study.adc, b0=study.b0)
        except InputRejectedError as rejection:
            raise DataError(f"{case.person}: {rejection.message}") from None
        mask_volume = to_volume(binarise_mask(mask), finest_mm=recipe.pixel_mm) if mask else None
        head = build_real_head(case.person, stack, mask_volume, other_contrasts)
        if (
            head.lesion is not None
            and (head.lesion > 127).sum() > _MAX_LESION_FRACTION * stack.tissue_areas.sum()
        ):
            raise DataError(f"{case.mask} covers most of the head: it is a brain mask, not a lesion's")
        heads.append(head)
    return heads


def binarise_mask(mask: Scan) -> Scan:
    return Scan(
        mask.scale_voxels(mask.voxels) > 0.5, 1, 0, mask.affine, mask.uncompressed_bytes, mask.stored_affine
    )


def _read_other_contrasts(
    case: RealStudy, study: DiffusionStudy, recipe: DiffusionRecipe
) -> dict[str, Uint8Array]:
    """Return the wide slices of each other scan, as inference would extract them if given it as the trace."""
    scans = {"adc": study.adc, "b0": study.b0}
    for file in case.other_scans:
        if (modality := parse_modality(file.name)) in ("t1", "flair", "t2"):
            scans[modality] = read_scan_file(file, recipe.volumes, VOLUME_LIMITS)
    slices_by_contrast: dict[str, list[Uint8Array]] = {}
    for modality, scan in scans.items():
        if scan is not None:
            stack = build_stack(scan, recipe.mri)
            slices_by_contrast.setdefault(_OTHER_CONTRASTS[modality], []).append(
                stack.trace[stack.wide_slice_mask]
            )
    return {contrast: np.concatenate(planes) for contrast, planes in slices_by_contrast.items()}


def read_simulated_heads(files: Sequence[Path], recipe: DiffusionRecipe) -> list[HeadVolume]:
    return [
        build_simulated_head(
            file.name, read_scan_file(file), recipe.mri, np.random.default_rng([recipe.seed, index])
        )
        for index, file in enumerate(track_progress(files, "Reading T1 volumes", len(files)))
    ]


def read_lesion_shapes(files: Sequence[Path], rules: MriConfig) -> list[LesionShape]:
    masks = (read_scan_file(file) for file in track_progress(files, "Reading lesion shapes", len(files)))
    return [shape for mask in masks if (shape := build_shape_from_mask(mask, rules.pixel_mm))]


def read_flair_slices(files: Sequence[Path], rules: MriConfig) -> list[Uint8Array]:
    planes = []
    for file in files:
        grey = read_image(file)[..., 0].astype(np.float32)
        resized = cv2.resize(
            grey, None, fx=1 / rules.pixel_mm, fy=1 / rules.pixel_mm, interpolation=cv2.INTER_AREA
        )
        shift = np.c_[np.eye(2), (np.array(rules.field) - resized.shape[::-1]) // 2]
        plane = np.asarray(cv2.warpAffine(resized, shift, rules.field), np.float32)
        planes.append(to_uint8(plane / compute_tissue_median(plane, compute_foreground_mask(plane))))
    return planes
