"""Convert greyscale slices to the three input channels of a network."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from benchside.imaging.decode import ImageArray
from benchside.kinds.scan.spec import MriConfig
from benchside.kinds.scan.volumes.intensity import (
    TISSUE_GREY,
    compute_bounding_box,
    compute_foreground_mask,
    compute_tissue_median,
    normalise_intensity,
)
from benchside.kinds.scan.volumes.volume import Floats

# Fluid differs between the hemispheres of any brain, far more than a lesion does. The difference channel
# therefore ignores grey levels below this.
_FLUID_THRESHOLD = 0.85 * TISSUE_GREY
_DIFFERENCE_GAIN = 2.0
_MARGIN_FRACTION = 0.01
# Larger images are downscaled before any other processing.
_MAX_SIDE_PIXELS = 1024


def to_channels(planes: Sequence[Floats], mri_config: MriConfig) -> ImageArray:
    """Build the three channels from `planes`: one normalised plane per modality, centred on the midline."""
    first = planes[0]
    if mri_config.channels == "mirror":
        tissue = cv2.GaussianBlur(np.maximum(first, _FLUID_THRESHOLD), (0, 0), 1.0)
        difference = np.asarray(128 + _DIFFERENCE_GAIN * (tissue - tissue[:, ::-1]), np.float32)
        planes = [first, first[:, ::-1], difference]
    stacked = np.stack([*planes, first, first][:3], axis=-1)
    return np.asarray(np.rint(stacked.clip(0, 255)), np.uint8)


def find_midline(grey: Floats) -> float:
    """Return the column, to half a pixel, about which `grey` is most symmetric."""
    # Clip first, or a large bright lesion would bias the midline towards itself.
    smooth = cv2.GaussianBlur(
        np.minimum(grey, compute_tissue_median(grey, compute_foreground_mask(grey))),
        (0, 0),
        grey.shape[1] / 100,
    )
    # Convolving a row with itself compares it with its mirror image about every column at once.
    spectrum = np.fft.rfft(smooth.astype(np.float64), 2 * grey.shape[1])
    return float(np.fft.irfft((spectrum**2).sum(axis=0)).argmax() / 2)


@dataclass(frozen=True)
class BrainRegion:
    """The rectangle that contains the brain, centred on its midline. It may extend beyond the image."""

    left: int
    top: int
    width: int
    height: int

    def crop_plane(self, plane: Floats, size: tuple[int, int], *, nearest: bool = False) -> Floats:
        """Crop `plane` to this region and resize it to `size` (width, height)."""
        shift = np.array([[1, 0, -self.left], [0, 1, -self.top]], np.float64)
        crop = cv2.warpAffine(plane, shift, (self.width, self.height), flags=cv2.INTER_NEAREST)
        smooth_interpolation = cv2.INTER_AREA if self.width > size[0] else cv2.INTER_LINEAR
        interpolation = cv2.INTER_NEAREST_EXACT if nearest else smooth_interpolation
        return np.asarray(cv2.resize(crop, size, interpolation=interpolation), np.float32)

    def uncrop_plane(self, plane: Floats, shape: tuple[int, ...], scale: float) -> Floats:
        """Invert `crop_plane`: map `plane` onto an image of `shape` multiplied by `scale`."""
        factors = np.array([self.width, self.height]) / plane.shape[::-1] * scale
        shift = np.array([self.left, self.top]) * scale + (factors - 1) / 2
        size = [max(1, round(side * scale)) for side in shape[1::-1]]
        return np.asarray(cv2.warpAffine(plane, np.c_[np.diag(factors), shift], size), np.float32)


def find_brain_region(grey: Floats) -> BrainRegion:
    head_mask = compute_foreground_mask(grey)
    if not head_mask.any():
        return BrainRegion(0, 0, grey.shape[1], grey.shape[0])
    rows, columns = compute_bounding_box(head_mask)
    twice_centre = round(2 * (columns.start + find_midline(grey[rows, columns])))
    margin = round(_MARGIN_FRACTION * (rows.stop - rows.start))
    left = min(columns.start, twice_centre - (columns.stop - 1)) - margin
    return BrainRegion(
        left, rows.start - margin, twice_centre - 2 * left + 1, rows.stop - rows.start + 2 * margin
    )


def to_grey(image: NDArray[np.uint8]) -> Floats:
    """Convert the BGR `image` to float grey levels, downscaled to at most `_MAX_SIDE_PIXELS`."""
    grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
    if (downscale_factor := max(grey.shape) / _MAX_SIDE_PIXELS) > 1:
        size = [max(1, round(side / downscale_factor)) for side in grey.shape[::-1]]
        grey = cv2.resize(grey, size, interpolation=cv2.INTER_AREA)
    return np.asarray(grey, np.float32)


def normalise_slice(grey: Floats, mri_config: MriConfig) -> Floats:
    """Crop `grey`, a slice at any scale and brightness, to the brain and normalise its intensity."""
    plane = find_brain_region(grey).crop_plane(grey, mri_config.field)
    return normalise_intensity(plane, compute_tissue_median(plane, compute_foreground_mask(plane)))


def preprocess_slice(image: ImageArray, mri_config: MriConfig) -> ImageArray:
    """Return the network input for the decoded `image` of one slice."""
    return to_channels([normalise_slice(to_grey(image), mri_config)], mri_config)
