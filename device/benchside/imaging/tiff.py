"""Read the image in a TIFF file with any page layout, planar configuration, bit depth and compression."""

import io
import logging
import math
import re
from typing import Any, NamedTuple

import numpy as np
import tifffile
from numpy.typing import NDArray
from tifffile import COMPRESSION, PHOTOMETRIC, TiffFile, TiffPage

from benchside.errors import InputRejectedError
from benchside.imaging.limits import Limits
from benchside.reasons import Reason

# tifffile logs only the errors that it recovers from, and raises the others.
logging.getLogger("tifffile").disabled = True

_MAX_PAGES = 64
# Per pixel allowed by the limit: three 16-bit samples plus alpha.
_MAX_BYTES_PER_PIXEL = 8
_DIRECT_PHOTOMETRICS = PHOTOMETRIC.RGB, PHOTOMETRIC.MINISBLACK
_BIT_DEPTH_PATTERN = re.compile(r'(?:SignificantBits="|"BitDepth": ?)(\d+)')


class TiffSamples(NamedTuple):
    rgb: NDArray[Any]
    """Height x width x 1 or 3."""
    bit_depth: int | None
    orientation: int


def read_tiff(data: bytes, limits: Limits) -> TiffSamples | int:
    """Return the samples of `data`, or the page index if Pillow must convert its palette or inks to RGB."""
    try:
        with TiffFile(io.BytesIO(data)) as file:
            pages = _select_image_pages(file, len(data))
            page = pages[0]
            _check_size(pages, limits)
            if page.compression not in tifffile.TIFF.DECOMPRESSORS:
                compression_name = getattr(page.compression, "name", page.compression)
                raise InputRejectedError(
                    Reason.UNSUPPORTED,
                    f"the TIFF file has the compression {compression_name}; save it with LZW",
                )
            is_jpeg_ycbcr = page.photometric == PHOTOMETRIC.YCBCR and page.compression == COMPRESSION.JPEG
            if not (page.photometric in _DIRECT_PHOTOMETRICS or is_jpeg_ycbcr) or page.bitspersample == 1:
                return page.index
            rgb = (
                _read_colour_samples(page)
                if len(pages) == 1
                else np.dstack([_read_colour_samples(channel_page) for channel_page in pages])
            )
            return TiffSamples(
                _reorder_channels(rgb, file) if pages[1:] else rgb,
                _read_bit_depth(page),
                page.tags.valueof(274, 1),
            )
    except NotImplementedError as error:
        raise InputRejectedError(
            Reason.UNSUPPORTED, f"this kind of TIFF file cannot be read: {error}"
        ) from None
    except (RuntimeError, ArithmeticError, AttributeError) as error:
        # Each codec has an error class of its own, and a damaged tag can hold a value of any type.
        raise ValueError(str(error)) from None


def _select_image_pages(file: TiffFile, file_size: int) -> list[TiffPage]:
    """Return the largest page that is not a preview, or the three pages of its red, green and blue."""
    pages = [page.aspage() for _, page in zip(range(_MAX_PAGES), file.pages, strict=False)]
    end_offsets = (
        start + length
        for page in pages
        for start, length in zip(page.dataoffsets, page.databytecounts, strict=False)
    )
    if max(end_offsets, default=math.inf) > file_size:
        raise EOFError("truncated")
    pages = [page for page in pages if not (page.is_reduced or page.is_mask)] or pages
    max_pixel_count = max(page.imagewidth * page.imagelength for page in pages)
    pages = [page for page in pages if page.imagewidth * page.imagelength == max_pixel_count]
    metadata = (file.imagej_metadata or {}) if file.is_imagej else {}
    has_three_channels = metadata.get("channels") == 3 or (
        file.is_ome and 'SizeC="3"' in pages[0].description
    )
    is_composite = has_three_channels and len(pages) == 3 and pages[0].samplesperpixel == 1
    if (
        (len(pages) > 1 and not is_composite)
        or pages[0].imagedepth > 1
        or metadata.get("images", 1) > len(pages)
    ):
        raise InputRejectedError(
            Reason.UNSUPPORTED, "the TIFF file holds several images; send one in each file"
        )
    return pages


def _check_size(pages: list[TiffPage], limits: Limits) -> None:
    for page in pages:
        limits.check_image_size(page.imagewidth, page.imagelength)
        # A decoder decompresses a whole tile, however little of it the image covers.
        limits.check_image_size(page.tilewidth, page.tilelength, subject="tile")
        if page.dtype is None or page.dtype.kind == "c":
            raise InputRejectedError(Reason.UNSUPPORTED, "the TIFF file's samples are not real numbers")
        pixel_count = max(
            page.imagewidth * page.imagelength, page.tilewidth * page.tilelength * page.tiledepth
        )
        required_bytes = pixel_count * page.samplesperpixel * page.dtype.itemsize * len(pages)
        if required_bytes > _MAX_BYTES_PER_PIXEL * limits.megapixels * 1e6:
            raise InputRejectedError(
                Reason.TOO_LARGE,
                f"the image's samples take {required_bytes >> 20:,} MiB; limits.megapixels is "
                f"{limits.megapixels:g}",
            )
        limits.reserve_memory(megapixels=required_bytes / _MAX_BYTES_PER_PIXEL / 1e6)


def _read_colour_samples(page: TiffPage) -> NDArray[Any]:
    """Return the samples of `page` without alpha or other extra samples."""
    plane_count, _, height, width, interleaved_count = page.shaped
    samples = page.asarray(squeeze=False, maxworkers=1)[:, 0]
    samples = (
        np.moveaxis(samples[..., 0], 0, -1)
        if plane_count > 1
        else samples.reshape(height, width, interleaved_count)
    )
    # Some programs save RGB and tag it as grey with two extra samples.
    return samples[..., :3] if samples.shape[2] >= 3 else samples[..., :1]


def _reorder_channels(channels: NDArray[Any], file: TiffFile) -> NDArray[Any]:
    """Reorder `channels` to RGB, since ImageJ can assign any colours to its three channels."""
    lookup_tables = (file.imagej_metadata or {}).get("LUTs") if file.is_imagej else None
    if lookup_tables is None:
        return channels
    colours = [np.flatnonzero(table[:, -1]).tolist() for table in lookup_tables]
    if sorted(colours) != [[0], [1], [2]]:
        raise InputRejectedError(
            Reason.UNSUPPORTED, "the TIFF file's channels are not red, green and blue; save it as RGB"
        )
    return channels[..., [colours.index([colour]) for colour in range(3)]]


def _read_bit_depth(page: TiffPage) -> int | None:
    """Return the declared bit depth of `page`, or None.

    A value equal to the sample type's width is ignored, since writers store that whatever the camera's depth.
    """
    assert page.dtype is not None
    micromanager_metadata = page.tags.valueof("MicroManagerMetadata") or {}
    description_match = _BIT_DEPTH_PATTERN.search(page.description)
    declared_depths = (
        page.bitspersample,
        int(np.max(page.tags.valueof("MaxSampleValue", 0))).bit_length() if page.bitspersample > 8 else 0,
        description_match and int(description_match[1]),
        micromanager_metadata.get("BitDepth"),
    )
    return next(
        (bits for bits in declared_depths if isinstance(bits, int) and 0 < bits < 8 * page.dtype.itemsize),
        None,
    )
