"""An image of a slide, of which only the regions that are analysed are resized and corrected."""

from collections.abc import Callable
from functools import cache, cached_property

import cv2
import numpy as np

from benchside.kinds.smear.detection.illumination import (
    THUMBNAIL_SIDE,
    IlluminationCorrection,
    Window,
    fit_correction,
)
from benchside.kinds.smear.detection.image_ops import Box, Pixels, resize_quickly
from benchside.kinds.smear.detection.maps import estimate_glass_colour

# A region may be enlarged by this factor, rather than decoding the file again at its full size.
_MAX_ENLARGEMENT = 1.05


class SlideImage:
    """`pixels`, which may be a reduction of an image of `size` that `decode_full_size` returns.

    All boxes are in the coordinates of `size`.
    """

    def __init__(
        self,
        pixels: Pixels,
        size: tuple[int, int] | None = None,
        decode_full_size: Callable[[], Pixels] | None = None,
    ) -> None:
        self.pixels = pixels
        self.size = size or (pixels.shape[1], pixels.shape[0])
        self._decode_full_size = decode_full_size and cache(decode_full_size)
        self._correction: IlluminationCorrection | None = None

    @property
    def box(self) -> Box:
        return 0, 0, *self.size

    @cached_property
    def sample(self) -> Pixels:
        """A regular sample of about 1,600 of its corrected pixels."""
        step = max(1, round((self.pixels.shape[0] * self.pixels.shape[1] / 1600) ** 0.5))
        sample = np.ascontiguousarray(
            self.pixels[step // 2 :: step, step // 2 :: step]
            if min(self.pixels.shape[:2]) > step
            else self.pixels
        )
        return self._correction.apply(sample, (0, 0, 1, 1)) if self._correction else sample

    @cached_property
    def glass_colour(self) -> tuple[float, float, float]:
        return estimate_glass_colour(self.sample)

    def correct_illumination(self) -> "SlideImage":
        """Return a view of this image whose background is even."""
        corrected = SlideImage(self.pixels, self.size, self._decode_full_size)
        if min(self.pixels.shape[:2]) >= THUMBNAIL_SIDE // 2:
            corrected._correction = fit_correction(
                np.asarray(cv2.resize(self.pixels, (THUMBNAIL_SIDE,) * 2), np.uint8)
            )
        return corrected

    def is_occluded(self, box: Box) -> bool:
        """Return whether an eyepiece's rim cuts the cell in `box`."""
        return self._correction is not None and self._correction.is_occluded(self._to_window(box))

    def render(
        self, box: Box, width: int, height: int, resize: Callable[[Pixels, int, int], Pixels] = resize_quickly
    ) -> Pixels:
        """Return the region `box` at `width` x `height`, with the glass's colour beyond the image."""
        x, y, box_width, box_height = box
        left, top = max(0, x), max(0, y)
        right, bottom = min(self.size[0], x + box_width), min(self.size[1], y + box_height)
        pad_left, pad_right = (
            round(margin * width / box_width) for margin in (left - x, x + box_width - right)
        )
        pad_top, pad_bottom = (
            round(margin * height / box_height) for margin in (top - y, y + box_height - bottom)
        )
        source = self.pixels
        if self._decode_full_size and width / box_width > _MAX_ENLARGEMENT * source.shape[1] / self.size[0]:
            source = self._decode_full_size()
        reduction = round(self.size[0] / source.shape[1])
        crop = source[top // reduction : -(-bottom // reduction), left // reduction : -(-right // reduction)]
        pixels = resize(crop, max(1, width - pad_left - pad_right), max(1, height - pad_top - pad_bottom))
        if self._correction:
            pixels = self._correction.apply(pixels, self._to_window((left, top, right - left, bottom - top)))
        if pixels.shape[:2] == (height, width):
            return pixels
        padding = pad_top, pad_bottom, pad_left, pad_right
        padded = cv2.copyMakeBorder(pixels, *padding, cv2.BORDER_CONSTANT, value=self.glass_colour)
        return np.ascontiguousarray(padded[:height, :width], np.uint8)

    def _to_window(self, box: Box) -> Window:
        (x, y, width, height), (image_width, image_height) = box, self.size
        return x / image_width, y / image_height, (x + width) / image_width, (y + height) / image_height
