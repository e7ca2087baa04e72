"""Renders a study's network inputs: one tile per slice, with its channels side by side."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
from msgspec.structs import replace

from benchside.errors import UsageError
from benchside.imaging.decode import ImageArray
from benchside.imaging.files import IMAGE_SUFFIXES
from benchside.imaging.limits import DEFAULT_LIMITS
from benchside.kinds.scan.spec import MriConfig
from benchside.kinds.scan.volumes.diffusion import read_diffusion_study
from benchside.kinds.scan.volumes.naming import is_volume_name, normalise_modality, parse_modality
from benchside.kinds.scan.volumes.packing import pack_zip, read_input_bytes
from benchside.kinds.scan.volumes.stack import INPUT_PLANES, build_stack
from benchside.kinds.scan.volumes.study import read_volume, select_files
from benchside.kinds.scan.volumes.views import build_study_views
from benchside_training.datasets.studies import StudyFiles
from benchside_training.trainers.stroke.recipe import DataRecipe
from benchside_training.trainers.stroke.slice_extraction import StudySlice, extract_study_slices

_SHEET_WIDTH, _CAPTION_HEIGHT, _TILE_GAP = 1600, 16, 6
_YELLOW, _RED = (0, 220, 255), (60, 60, 255)


def adapt_rules_to_files(files: Sequence[Path], rules: MriConfig) -> MriConfig:
    """Return `rules` with one channel per file if there are several `files`, named after the files."""
    if len(files) > 3:
        raise UsageError(f"a study has at most three modalities, and {len(files)} files are given")
    if files[0].suffix.lower() == ".zip":
        return rules
    names = [parse_modality(file.name) or "" for file in files]
    if "" in names or len(set(names)) < len(names):
        names = [f"scan{number}" for number in range(1, len(files) + 1)]
    return replace(rules, modalities=tuple(names), channels="modalities" if files[1:] else rules.channels)


def extract_slices_from_files(
    files: Sequence[Path], mask: Path | None, recipe: DataRecipe
) -> list[StudySlice]:
    """Extract slices as training does or, for a file that training does not accept, as inference does."""
    rules = recipe.mri
    if rules.lesions:
        return _extract_diffusion_slices(files, mask, recipe)
    is_image = files[0].suffix.lower() in IMAGE_SUFFIXES
    if len(files) == len(rules.modalities) and (
        is_image or (is_volume_name(files[0].name) and rules.level_mm is None)
    ):
        file_modalities = {file: parse_modality(file.name, rules.modalities) for file in files}
        names_match = set(file_modalities.values()) == set(map(normalise_modality, rules.modalities))
        ordered = select_files(file_modalities, rules.modalities) if names_match else files
        return extract_study_slices(StudyFiles(files[0].name, tuple(ordered), None, mask), recipe)
    if files[1:]:
        raise UsageError(f"give one file for each of {', '.join(rules.modalities)}")
    if mask:
        raise UsageError(
            "--mask goes with the files that training takes: no zip, and no volume for a model of one level"
        )
    views = build_study_views(read_input_bytes(files[0]), rules, recipe.volumes, DEFAULT_LIMITS)
    return [StudySlice(view.position_mm, view.image, None) for view in views]


def _extract_diffusion_slices(
    files: Sequence[Path], mask: Path | None, recipe: DataRecipe
) -> list[StudySlice]:
    data = (
        pack_zip({file.name: file.read_bytes() for file in files})
        if files[1:]
        else read_input_bytes(files[0])
    )
    study = read_diffusion_study(data, recipe.volumes, DEFAULT_LIMITS, match_names=not files[1:])
    stack = build_stack(study.trace, recipe.mri, adc=study.adc, b0=study.b0)
    lesion_masks = None if mask is None else stack.resample_volume(read_volume(mask, recipe.volumes)) > 0.5
    slices = []
    for index, plane in enumerate(stack.trace):
        planes = np.moveaxis(stack.build_input(index).reshape(-1, *plane.shape), 0, -1)
        # Brighter than the net's input, in which tissue is at only a quarter of the range.
        image = np.asarray(cv2.convertScaleAbs(planes, alpha=1.6), np.uint8)
        slices.append(
            StudySlice(
                stack.get_position_mm(index), image, None if lesion_masks is None else lesion_masks[index]
            )
        )
    return slices


def get_channel_names(rules: MriConfig) -> list[str]:
    """Return the names of the distinct channels."""
    if rules.lesions:
        return list(INPUT_PLANES[:-1])
    return (
        [*rules.modalities, "mirrored", "difference"]
        if rules.channels == "mirror"
        else list(rules.modalities)
    )


def render_contact_sheet(slices: Sequence[StudySlice], rules: MriConfig) -> ImageArray:
    tiles = [_render_tile(study_slice, get_channel_names(rules)) for study_slice in slices]
    column_count = max(1, min(len(tiles), _SHEET_WIDTH // tiles[0].shape[1]))
    tiles += [np.zeros_like(tiles[0])] * (-len(tiles) % column_count)
    return np.vstack(
        [np.hstack(tiles[start : start + column_count]) for start in range(0, len(tiles), column_count)]
    )


def _render_tile(study_slice: StudySlice, names: Sequence[str]) -> ImageArray:
    height, width = study_slice.image.shape[:2]
    tile = np.full((_CAPTION_HEIGHT + height + _TILE_GAP, width * len(names) + _TILE_GAP, 3), 40, np.uint8)
    body = tile[_CAPTION_HEIGHT : _CAPTION_HEIGHT + height]
    for index, name in enumerate(names):
        body[:, index * width : (index + 1) * width] = study_slice.image[..., index, None]
        position_text = (
            "" if index or study_slice.position_mm is None else f" z={study_slice.position_mm:+.1f}"
        )
        _draw_text(tile, name + position_text, index * width + 2, _CAPTION_HEIGHT - 4)
    if study_slice.mask is not None:
        lesion = study_slice.mask.astype(np.uint8)
        body[:, :width][cv2.dilate(lesion, np.ones((3, 3), np.uint8)) > lesion] = _RED
    _draw_text(tile, "L", 2, _CAPTION_HEIGHT + height - 4)
    _draw_text(tile, "R", width - 10, _CAPTION_HEIGHT + height - 4)
    return tile


def _draw_text(tile: ImageArray, text: str, x: int, y: int) -> None:
    cv2.putText(tile, text, (x, y), cv2.FONT_HERSHEY_SIMPLEX, 0.38, _YELLOW, 1, cv2.LINE_AA)
