"""A lesion's mask as a review has left it."""

import io
from dataclasses import replace

import numpy as np

from benchside.imaging.limits import Limits
from benchside.kinds.scan.review.state import ScanReview
from benchside.kinds.scan.spec import DEFAULT_VOLUME_OPTIONS
from benchside.kinds.scan.volumes.nifti import encode_mask, read_scan
from benchside.kinds.scan.volumes.volume import Scan


def read_reviewed_mask(review: ScanReview, limits: Limits) -> Scan:
    """Return the lesion's mask without the rejected foci, as a scan with boolean voxels."""
    lesion = review.result.lesion
    assert lesion is not None
    numbers = read_scan(io.BytesIO(lesion.focus_map or lesion.mask), DEFAULT_VOLUME_OPTIONS, limits)
    return replace(numbers, voxels=np.isin(numbers.voxels, list(review.kept_foci)))


def encode_reviewed_mask(review: ScanReview, limits: Limits) -> bytes:
    """Return `read_reviewed_mask` as a .nii.gz file."""
    mask = read_reviewed_mask(review, limits)
    return encode_mask(mask.voxels, mask)
