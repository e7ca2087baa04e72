"""Rejects a split that has the same patient or the same image in two partitions."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from benchside.errors import DataError
from benchside.imaging.preprocessing import resize_image
from benchside.runtime.progress import track_progress
from benchside_training.datasets.samples import Sample
from benchside_training.datasets.split import PARTITIONS, Split

# Re-encoding an image as JPEG changes its grey levels by less than the tolerance at each size.
_SIGNATURE_SIDE, _SIGNATURE_TOLERANCE = 6, 1.5
_THUMBNAIL_SIDE, _THUMBNAIL_TOLERANCE = 96, 8
_NEIGHBOUR_COUNT = 3


def check_split_leakage(*splits: Split) -> None:
    """Raise `DataError` if a patient or an image is in two partitions of any of `splits`.

    Every image is read, so a corrupt file also stops the run here and not an hour later.
    """
    for split in splits:
        for first_partition, second_partition in combinations(PARTITIONS, 2):
            shared_patients = {sample.group for sample in split[first_partition]} & {
                sample.group for sample in split[second_partition]
            }
            if shared_patients:
                raise DataError(
                    f"patient {min(shared_patients)} is in both {first_partition} and {second_partition}; "
                    "keep each in one partition"
                )
    samples = list(dict.fromkeys(sample for split in splits for sample in split.samples))
    with ThreadPoolExecutor(4) as pool:
        computed_signatures = track_progress(
            pool.map(_compute_signature, samples), "Checking images", len(samples)
        )
        signatures = dict(zip(samples, computed_signatures, strict=True))
    for split in splits:
        for first_partition, second_partition in combinations(PARTITIONS, 2):
            if duplicates := _find_duplicate_pair(
                split[first_partition], split[second_partition], signatures
            ):
                raise DataError(
                    f"the same image is in both {first_partition} and {second_partition}: "
                    f"{duplicates[0].name} and {duplicates[1].name}; "
                    "remove one, or give both the same patient"
                )


def _find_duplicate_pair(
    first_samples: Sequence[Sample],
    second_samples: Sequence[Sample],
    signatures: dict[Sample, NDArray[np.float32]],
) -> tuple[Sample, Sample] | None:
    """Return a pair of duplicate images, one from each sequence, or None.

    A copy is detected even if it was re-encoded, resized, mirrored or rotated by a multiple of 90 degrees.
    """
    if not first_samples or not second_samples:
        return None
    tree = KDTree([signatures[sample] for sample in first_samples])
    _, nearest = tree.query(
        [signatures[sample] for sample in second_samples],
        _NEIGHBOUR_COUNT,
        p=np.inf,
        distance_upper_bound=_SIGNATURE_TOLERANCE,
    )
    for sample, rows in zip(second_samples, nearest, strict=True):
        candidates = [first_samples[row] for row in rows if row < len(first_samples)]
        if candidates:
            thumbnail = _load_thumbnail(sample)
            views = [
                np.rot90(view, quarter_turns)
                for view in (thumbnail, thumbnail.T)
                for quarter_turns in range(4)
            ]
            for candidate in candidates:
                if (
                    np.abs(np.stack(views) - _load_thumbnail(candidate)).max(axis=(1, 2)).min()
                    <= _THUMBNAIL_TOLERANCE
                ):
                    return candidate, sample
    return None


def _load_thumbnail(sample: Sample) -> NDArray[np.float32]:
    grey = np.asarray(cv2.cvtColor(sample.load_image(), cv2.COLOR_BGR2GRAY), np.uint8)
    return resize_image(grey, _THUMBNAIL_SIDE, _THUMBNAIL_SIDE).astype(np.float32)


def _compute_signature(sample: Sample) -> NDArray[np.float32]:
    """Return the sorted block means, which are invariant to mirroring and 90-degree rotation."""
    block = _THUMBNAIL_SIDE // _SIGNATURE_SIDE
    blocks = _load_thumbnail(sample).reshape(_SIGNATURE_SIDE, block, _SIGNATURE_SIDE, block)
    return np.sort(blocks.mean(axis=(1, 3)), axis=None)
