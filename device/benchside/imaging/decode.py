"""Decode image file bytes to an 8-bit BGR array with the EXIF orientation applied.

The format is detected from the content, never from the file name. An image decodes to the same pixels however
it was saved. The library for each rare format is imported on first use.
"""

import io
import re
import struct
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import cv2
import numpy as np
import simplejpeg
from numpy.typing import NDArray

from benchside.errors import InputRejectedError
from benchside.imaging.bit_depth import to_eight_bits
from benchside.imaging.files import read_file
from benchside.imaging.jpeg_repair import generate_repairs
from benchside.imaging.limits import DEFAULT_LIMITS, Limits
from benchside.reasons import Reason

if TYPE_CHECKING:
    from PIL import ImageFile

# Height x width x channels.
ImageArray = NDArray[np.uint8]

_JPEG_SIGNATURE = b"\xff\xd8\xff"
_SIGNATURES = {
    _JPEG_SIGNATURE: "JPEG",
    b"\x89PNG\r\n\x1a\n": "PNG",
    b"BM": "BMP",
    b"II*\0": "TIFF",
    b"MM\0*": "TIFF",
    b"II+\0": "TIFF",
    b"MM\0+": "TIFF",
}
_HEIF_BRANDS = b"heic", b"heix", b"heim", b"heis", b"mif1"
_BASE64_PATTERN = re.compile(rb"""data:[\w/+.-]*;base64,|(^|["'])(/9j/|iVBORw0KGg|SUkqA|TU0AK|UklGR)""")
_EXIF_ORIENTATION_TAG = 274
_DECODER_ERRORS = (
    OSError,
    ValueError,
    SyntaxError,
    EOFError,
    LookupError,
    TypeError,
    RuntimeError,
    struct.error,
)
_BIGTIFF = 43
_BAND_PIXELS = 1 << 20


def read_image(path: Path, limits: Limits = DEFAULT_LIMITS) -> ImageArray:
    """Read and decode the file at `path`. The message of any `InputRejectedError` is prefixed with `path`."""
    try:
        return decode_image(read_file(path, limits), limits)
    except InputRejectedError as rejection:
        raise InputRejectedError(rejection.reason, f"{path}: {rejection.message}") from None


def decode_image(data: bytes, limits: Limits = DEFAULT_LIMITS) -> ImageArray:
    """Decode `data` to a BGR array, or raise `InputRejectedError`.

    Alpha is dropped. The array may be read-only.
    """
    image_format = _detect_format(data)
    try:
        if image_format == "JPEG":
            return _decode_jpeg(data, limits)
        return (
            _decode_tiff(data, limits)
            if image_format == "TIFF"
            else _decode_with_pillow(data, image_format, limits)
        )
    except _DECODER_ERRORS as error:
        if _is_truncated(data, image_format, error):
            raise InputRejectedError(
                Reason.TRUNCATED, f"the {image_format} file is truncated after {len(data):,} bytes"
            ) from None
        raise InputRejectedError(Reason.CORRUPT, f"the {image_format} file is damaged: {error}") from None


def decode_half_size(data: bytes, accepts_size: Callable[[tuple[int, int]], bool]) -> ImageArray | None:
    """Decode a JPEG at half resolution, as the means of 2 x 2 pixel blocks.

    Return None unless `data` is an undamaged 4:4:4 JPEG without EXIF data whose (width, height) passes
    `accepts_size`. This takes half the time of `decode_image`, and differs from downsampling its output only
    by rounding.
    """
    if not data.startswith(_JPEG_SIGNATURE) or _has_exif(data):
        return None
    try:
        height, width, colorspace, subsampling = simplejpeg.decode_jpeg_header(data)
        # Subsampled chroma is smoothed only when decoding at full size.
        if (colorspace, subsampling) != ("YCbCr", "444") or not accepts_size((width, height)):
            return None
        half_image: ImageArray = simplejpeg.decode_jpeg(
            data, colorspace="BGR", min_height=height // 2, min_width=width // 2, strict=True
        )
    except (ValueError, KeyError):
        return None
    return half_image[: height // 2, : width // 2]


def decode_large_jpeg(
    data: bytes, limits: Limits, min_side: int
) -> tuple[ImageArray, tuple[int, int]] | None:
    """Decode a JPEG at a half or a quarter of its size, such that its longer side stays at least `min_side`.

    Return those pixels and the full width and height, or None if `data` is no such undamaged file.
    """
    if not data.startswith(_JPEG_SIGNATURE):
        return None
    try:
        height, width, colorspace, _ = simplejpeg.decode_jpeg_header(data)
        if colorspace != "YCbCr" or max(width, height) < 2 * min_side:
            return None
        limits.check_image_size(width, height)
        reduction = 4 if max(width, height) >= 4 * min_side else 2
        pixels: ImageArray = simplejpeg.decode_jpeg(
            data, "BGR", min_height=-(-height // reduction), min_width=-(-width // reduction), strict=True
        )
        oriented = _apply_jpeg_orientation(pixels, data)
    except _DECODER_ERRORS:
        return None
    return oriented, (width, height) if oriented.shape == pixels.shape else (height, width)


def _apply_jpeg_orientation(image: ImageArray, jpeg: bytes) -> ImageArray:
    if not _has_exif(jpeg):
        return image
    return _apply_orientation(image, _open_with_pillow(jpeg, "JPEG").getexif().get(_EXIF_ORIENTATION_TAG, 1))


def _has_exif(jpeg: bytes) -> bool:
    return jpeg.find(b"Exif\0\0", 0, 1 << 18) >= 0


def _is_truncated(data: bytes, image_format: str, error: Exception) -> bool:
    """Return whether `data` is truncated, using the format's end marker or length field if it has one.

    `error_message` is only a fallback, since decoders also report truncation for complete files.
    """
    if image_format == "JPEG":
        return data.rfind(b"\xff\xd9") < max(data.rfind(b"\xff\xda"), 1)
    if image_format == "PNG":
        return b"IEND" not in data[-64:]
    if image_format == "HEIF":
        end = 0
        while end + 8 <= len(data) and (box_size := int.from_bytes(data[end : end + 4], "big")) >= 8:
            end += box_size
        return end > len(data) or b"mdat" not in data
    if image_format in ("BMP", "WEBP"):
        size_offset, header_size = (2, 0) if image_format == "BMP" else (4, 8)
        return len(data) < max(
            int.from_bytes(data[size_offset : size_offset + 4], "little") + header_size, 26
        )
    return isinstance(error, EOFError) or _find_first_ifd_end(data) > len(data)


def _find_first_ifd_end(tiff: bytes) -> int:
    """Return the offset at which the first image file directory of `tiff` ends, by its entry count."""

    def read_integer(offset: int, size: int) -> int:
        return int.from_bytes(tiff[offset : offset + size], "little" if tiff.startswith(b"II") else "big")

    offset_size, count_size, entry_size = (8, 8, 20) if read_integer(2, 2) == _BIGTIFF else (4, 2, 12)
    start = max(read_integer(offset_size, offset_size), 2 * offset_size)
    return start + count_size + read_integer(start, count_size) * entry_size + offset_size


def _detect_format(data: bytes) -> str:
    for signature, image_format in _SIGNATURES.items():
        # Text can start with "BM" too, but is not followed by the size of a BMP header.
        if data.startswith(signature) and (image_format != "BMP" or not any(data[15:18])):
            return image_format
    if data[:4] == b"RIFF" and data[8:12] == b"WEBP":
        return "WEBP"
    if data[4:8] == b"ftyp" and data[8:12] in _HEIF_BRANDS:
        return "HEIF"
    if not data:
        raise InputRejectedError(Reason.EMPTY, "the file is empty")
    if any(signature.startswith(data) for signature in _SIGNATURES):
        raise InputRejectedError(Reason.TRUNCATED, f"the file is truncated after {len(data)} bytes")
    if data.count(0) == len(data):
        # An SMB copy preallocates the file and writes its bytes later.
        raise InputRejectedError(Reason.EMPTY, "the file is empty: it contains only zero bytes")
    if _BASE64_PATTERN.search(data, 0, 512):
        raise InputRejectedError(
            Reason.NOT_AN_IMAGE, "this is an image written out as base64 text; send the file's own bytes"
        )
    raise InputRejectedError(
        Reason.NOT_AN_IMAGE, "the file is not a JPEG, PNG, BMP, TIFF, WebP or HEIC image"
    )


def _decode_jpeg(data: bytes, limits: Limits) -> ImageArray:
    try:
        height, width, colorspace, _ = simplejpeg.decode_jpeg_header(data, strict=False)
    except (ValueError, KeyError):
        # TurboJPEG knows only the common kinds of chroma subsampling.
        return _decode_with_pillow(data, "JPEG", limits)
    limits.check_image_size(width, height)
    # Only strict decoding detects a damaged file that would decode as half grey.
    try:
        image: ImageArray = simplejpeg.decode_jpeg(
            data, colorspace="CMYK" if colorspace in ("CMYK", "YCCK") else "BGR", strict=True
        )
    except ValueError:
        if not any(map(_is_valid_jpeg, generate_repairs(data))):
            raise
        return _decode_with_pillow(data, "JPEG", limits)
    if image.shape[2] != 3:
        return _decode_with_pillow(data, "JPEG", limits)
    return _apply_jpeg_orientation(image, data)


def _is_valid_jpeg(data: bytes) -> bool:
    """Return whether `data` decodes in strict mode. The smallest scale is enough to tell."""
    try:
        is_cmyk = simplejpeg.decode_jpeg_header(data)[2] in ("CMYK", "YCCK")
        simplejpeg.decode_jpeg(data, colorspace="CMYK" if is_cmyk else "GRAY", min_factor=8, strict=True)
    except (ValueError, KeyError):
        return False
    return True


def _open_with_pillow(data: bytes, image_format: str) -> "ImageFile.ImageFile":
    from PIL import Image

    if image_format == "HEIF":
        from pi_heif import HeifImageFile

        image: ImageFile.ImageFile = HeifImageFile(io.BytesIO(data))
        return image
    # The configured limit replaces Pillow's own.
    Image.MAX_IMAGE_PIXELS = None
    return Image.open(io.BytesIO(data), formats=[image_format])


def _decode_tiff(data: bytes, limits: Limits) -> ImageArray:
    from benchside.imaging.tiff import read_tiff

    samples_or_page = read_tiff(data, limits)
    if isinstance(samples_or_page, int):
        return _decode_with_pillow(data, "TIFF", limits, page=samples_or_page)
    image = to_eight_bits(
        samples_or_page.rgb,
        samples_or_page.bit_depth or _get_configured_bit_depth(samples_or_page.rgb, limits),
    )
    conversion = cv2.COLOR_GRAY2BGR if image.shape[2] == 1 else cv2.COLOR_RGB2BGR
    return _apply_orientation(
        np.asarray(cv2.cvtColor(image, conversion), np.uint8), samples_or_page.orientation
    )


def _get_configured_bit_depth(samples: NDArray[Any], limits: Limits) -> int | None:
    return limits.bit_depth if samples.itemsize > 1 else None


def _decode_with_pillow(data: bytes, image_format: str, limits: Limits, *, page: int = 0) -> ImageArray:
    image = _open_with_pillow(data, image_format)
    if page:
        image.seek(page)
    limits.check_image_size(*image.size)
    if image_format == "PNG" and data[24] > 8:
        return _decode_16bit_png(data, limits)
    if image_format == "WEBP" and getattr(image, "is_animated", False):
        raise InputRejectedError(
            Reason.UNSUPPORTED, "the WebP file is an animation; send one image in each file"
        )
    image.load()
    # Pillow applies a TIFF's orientation while loading it.
    orientation = 1 if image_format == "TIFF" else image.getexif().get(_EXIF_ORIENTATION_TAG, 1)
    image.info.pop("transparency", None)
    pixels = np.empty((image.height, image.width, 3), np.uint8)
    # Convert in bands, since each Pillow conversion copies its whole input.
    band_height = max(_BAND_PIXELS // image.width, 1)
    for top in range(0, image.height, band_height):
        band = (
            image
            if band_height >= image.height
            else image.crop((0, top, image.width, min(top + band_height, image.height)))
        )
        band = band if band.mode == "RGB" else band.convert("RGB")
        pixels[top : top + band_height] = np.frombuffer(band.tobytes("raw", "BGR"), np.uint8).reshape(
            -1, image.width, 3
        )
    image.close()
    return _apply_orientation(pixels, orientation)


def _decode_16bit_png(data: bytes, limits: Limits) -> ImageArray:
    """Decode with OpenCV: Pillow keeps only the high byte of colour samples, so 12-bit data is nearly
    black.
    """
    samples = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_ANYDEPTH | cv2.IMREAD_COLOR)
    if samples is None:
        raise ValueError("its pixels cannot be read")
    return to_eight_bits(samples, limits.bit_depth)


def _apply_orientation(image: ImageArray, orientation: object) -> ImageArray:
    if orientation not in range(2, 9):
        return image
    if orientation in (5, 6, 7, 8):
        image = image.swapaxes(0, 1)
    if orientation in (2, 3, 6, 7):
        image = image[:, ::-1]
    if orientation in (3, 4, 7, 8):
        image = image[::-1]
    return np.ascontiguousarray(image)
