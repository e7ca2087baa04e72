"""Computes the network outputs and image statistics to which a guard is fitted."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchside.guard.feature_spaces import compute_feature_points
from benchside.imaging.decode import ImageArray
from benchside.imaging.quality import ImageStatistics, Vector, compute_image_statistics, is_blank
from benchside_training.scoring.predictions import get_resampling_groups

# Maps a batch of prepared images to their logits and, if the net has any, their pooled features.
NetworkRunner = Callable[[NDArray[np.uint8]], tuple[NDArray[Any], NDArray[Any] | None]]

# Anything wider is a whole feature map, which is too slow to measure for every image.
_MAX_FEATURES = 4096
_BATCH_SIZE = 64


class ImageMetadata(NamedTuple):
    label: str = ""
    group: str = ""
    """The patient id, or a unique value if that is unknown."""
    lab: str = ""
    has_patient: bool = False


@dataclass(frozen=True)
class Examples:
    """Prepared images, not augmented, with their metadata."""

    images: Sequence[ImageArray] | NDArray[np.uint8]
    labels: Sequence[str] | None = None
    patients: Sequence[str] | None = None
    labs: Sequence[str] | None = None
    files: Sequence[str] | None = None
    """Cells from one file are grouped together, even if the patient is unknown."""

    def list_metadata(self) -> list[ImageMetadata]:
        count = len(self.images)
        labels, labs, patients = (
            column or [""] * count for column in (self.labels, self.labs, self.patients)
        )
        groups = (
            patient or fallback
            for patient, fallback in zip(
                patients, self.files or get_resampling_groups(None, count), strict=True
            )
        )
        return [ImageMetadata(*row) for row in zip(labels, groups, labs, map(bool, patients), strict=True)]


@dataclass(frozen=True)
class ImageMeasurement:
    metadata: ImageMetadata
    statistics: ImageStatistics
    points: dict[str, Vector]
    logits: Vector
    features: Vector | None


def measure_images(
    run_network: NetworkRunner, images: Iterable[tuple[ImageMetadata, ImageArray]]
) -> Iterator[ImageMeasurement]:
    """Yield a measurement for each of `images`. Blank ones are skipped, as the guard rejects them first."""
    non_blank = (pair for pair in images if not is_blank(pair[1]))
    while batch := list(islice(non_blank, _BATCH_SIZE)):
        logits, features = run_network(np.stack([image for _, image in batch]))
        has_usable_features = features is not None and features[0].size <= _MAX_FEATURES
        for index, (metadata, image) in enumerate(batch):
            statistics = compute_image_statistics(image)
            image_features = (
                np.ravel(features[index]) if features is not None and has_usable_features else None
            )
            yield ImageMeasurement(
                metadata,
                statistics,
                compute_feature_points(statistics, image_features),
                np.ravel(logits[index]),
                image_features,
            )
