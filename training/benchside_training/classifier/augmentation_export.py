"""Exports a recipe's augmentation as a contact sheet, or as a data set for other tools."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from benchside.errors import UsageError
from benchside.imaging.decode import ImageArray
from benchside.imaging.preprocessing import preprocess_image, resize_image
from benchside.runtime.progress import track_progress
from benchside.tables import normalize_name
from benchside.tables.writing import write_table
from benchside_training.augmentation.transforms import augment_image, build_augmented_input
from benchside_training.classifier.recipe import Recipe
from benchside_training.classifier.selection import sample_round_robin
from benchside_training.datasets.samples import Sample, write_image
from benchside_training.datasets.split import PARTITION_COLUMNS, PARTITIONS, Split

_ROW_COUNT = 10
_TILE_SIZE = 112


def write_contact_sheet(path: Path, samples: Sequence[Sample], recipe: Recipe, copies: int) -> None:
    """Write a contact sheet with a row per sample: the prepared image, then `copies` augmented ones."""
    rng = np.random.default_rng(recipe.seed)
    rows = []
    for sample in sample_round_robin(samples, _ROW_COUNT, rng):
        image = sample.load_image()
        augmented = [
            build_augmented_input(image, recipe.augmentation, recipe.preparation, rng) for _ in range(copies)
        ]
        tiles = [
            _render_tile(prepared, recipe)
            for prepared in (preprocess_image(image, recipe.preparation), *augmented)
        ]
        row = cv2.copyMakeBorder(np.hstack(tiles), 20, 0, 0, 0, cv2.BORDER_CONSTANT, value=(255, 255, 255))
        rows.append(
            cv2.putText(row, sample.label, (2, 15), cv2.FONT_HERSHEY_SIMPLEX, 0.45, (0, 0, 0), 1, cv2.LINE_AA)
        )
    write_image(path, np.vstack(rows))


def write_dataset(output_directory: Path, split: Split, recipe: Recipe, copies: int) -> int:
    """Write `split` with `copies` augmented copies of each training image. Return the image count.

    `labels.csv` records each image's partition, so no copy can leak into a test set.
    """
    if output_directory.exists() and (not output_directory.is_dir() or any(output_directory.iterdir())):
        raise UsageError(f"{output_directory} already exists; choose an empty or new directory for --out")
    rng = np.random.default_rng(recipe.seed)
    column_names = {name for sample in split.samples for name in sample.columns}
    extra_columns = sorted(
        name
        for name in column_names
        if normalize_name(name) not in (*PARTITION_COLUMNS, "path", "label", "patient")
    )
    partitioned_samples = [(partition, sample) for partition in PARTITIONS for sample in split[partition]]
    rows = []
    for number, (partition, sample) in enumerate(
        track_progress(partitioned_samples, "Writing images", len(partitioned_samples))
    ):
        image = sample.load_image()
        for copy_index in range(1 + (copies if partition == "train" else 0)):
            name = f"{partition}/{number:06}-{copy_index}.png"
            augmented = (
                augment_image(image, recipe.augmentation, recipe.preparation, rng) if copy_index else image
            )
            write_image(output_directory / name, augmented)
            rows.append(
                [
                    name,
                    sample.label,
                    sample.patient,
                    partition,
                    *(sample.columns.get(column, "") for column in extra_columns),
                ]
            )
    with (output_directory / "labels.csv").open("w", encoding="utf-8", newline="") as table:
        write_table(table, ["path", "label", "patient", "partition", *extra_columns], rows)
    return len(rows)


def _render_tile(prepared: ImageArray, recipe: Recipe) -> ImageArray:
    channels = {"bgr": [0, 1, 2], "rgb": [2, 1, 0], "grey": [0, 0, 0]}[recipe.preparation.channels]
    return resize_image(np.ascontiguousarray(prepared[..., channels]), _TILE_SIZE, _TILE_SIZE)
