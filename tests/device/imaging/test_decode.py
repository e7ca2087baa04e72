"""An image decodes to the same pixels in every format, and a bad file is rejected with its reason."""

import io
import struct
import zlib

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageOps

from benchside.errors import InputRejectedError
from benchside.imaging.decode import decode_image
from benchside.imaging.limits import Limits
from benchside.imaging.preprocessing import preprocess_image, to_blob
from benchside.imaging.preprocessing_config import PreprocessingConfig
from benchside.kinds.smear.synthetic import draw_cell

BGR = np.ascontiguousarray(draw_cell("eosinophil", side=96)[:80])
RGB = Image.fromarray(BGR[:, :, ::-1])
GREY = np.dstack([np.array(RGB.convert("L"))] * 3)


def encode_image(image, file_format, **options):
    buffer = io.BytesIO()
    image.save(buffer, file_format, **options)
    return buffer.getvalue()


def get_rejection_reason(data, **limits):
    with pytest.raises(InputRejectedError) as exc_info:
        decode_image(data, Limits(**limits))
    return exc_info.value.reason


@pytest.mark.parametrize(
    ("mode", "file_format", "options"),
    [
        *[("RGB", file_format, {}) for file_format in ("PNG", "BMP", "TIFF")],
        *[("RGBA", file_format, {}) for file_format in ("PNG", "BMP", "TIFF")],
        ("CMYK", "TIFF", {}),
        ("RGB", "TIFF", {"compression": "tiff_lzw"}),
        ("RGB", "TIFF", {"save_all": True, "append_images": [RGB.resize((12, 10))]}),
    ],
)
def test_lossless_files_decode_exactly(mode, file_format, options):
    assert np.array_equal(decode_image(encode_image(RGB.convert(mode), file_format, **options)), BGR)


@pytest.mark.parametrize("file_format", ["PNG", "BMP", "TIFF"])
def test_grey_and_palette_images_become_bgr(file_format):
    assert np.array_equal(decode_image(encode_image(RGB.convert("L"), file_format)), GREY)
    palette = RGB.quantize(64)
    assert np.array_equal(
        decode_image(encode_image(palette, file_format))[:, :, ::-1], palette.convert("RGB")
    )


@pytest.mark.parametrize("suffix", [".png", ".tif"])
@pytest.mark.parametrize("factor", [257, 256, 4095 / 255, 16, 1])
def test_16_bit_samples_decode_exactly(suffix, factor):
    for image, expected in ((BGR, BGR), (GREY[:, :, 0], GREY)):
        data = cv2.imencode(suffix, np.round(image * float(factor)).astype(np.uint16))[1].tobytes()
        assert np.array_equal(decode_image(data), expected)


@pytest.mark.parametrize(
    ("mode", "options"), [("RGB", {}), ("RGB", {"progressive": True}), ("CMYK", {}), ("L", {})]
)
def test_each_kind_of_jpeg_has_the_right_colours(mode, options):
    image = decode_image(encode_image(RGB.convert(mode), "JPEG", quality=97, subsampling=0, **options))
    assert np.abs(image.astype(int) - (GREY if mode == "L" else BGR)).mean() < 2


@pytest.mark.parametrize("orientation", range(1, 9))
@pytest.mark.parametrize(
    ("file_format", "is_16_bit"), [("JPEG", 0), ("PNG", 0), ("TIFF", 0), ("PNG", 1), ("TIFF", 1)]
)
def test_exif_orientation_is_applied(file_format, is_16_bit, orientation):
    exif = Image.Exif()
    exif[274] = orientation
    image = Image.fromarray(GREY[:, :, 0].astype(np.uint16) * 257) if is_16_bit else RGB
    oriented = (
        RGB.convert("L").convert("RGB")
        if is_16_bit
        else Image.open(io.BytesIO(encode_image(RGB, file_format))).copy()
    )
    oriented.getexif()[274] = orientation
    expected = np.array(ImageOps.exif_transpose(oriented))[:, :, ::-1]
    assert np.array_equal(decode_image(encode_image(image, file_format, exif=exif)), expected)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("file_format", ["JPEG", "PNG", "BMP", "TIFF"])
def test_a_file_truncated_anywhere_is_never_decoded(file_format):
    data = encode_image(RGB, file_format)
    lengths = [1, 2, 5, 9, 20, 30, 100, 200, *range(300, len(data) - 40, len(data) // 20)]
    assert {get_rejection_reason(data[:length]) for length in lengths} <= {"truncated", "corrupt"}
    assert get_rejection_reason(data[: len(data) // 2]) == "truncated"


def test_a_jpeg_that_would_decode_half_grey_is_rejected():
    data = encode_image(RGB, "JPEG", quality=95)
    half = len(data) * 2 // 3
    assert get_rejection_reason(data[:half] + b"\xff\xd9") == "corrupt"
    assert get_rejection_reason(data[:half].ljust(len(data), b"\0")) == "truncated"


def test_data_that_is_not_an_image_is_rejected_with_its_reason():
    assert get_rejection_reason(b"") == get_rejection_reason(bytes(500)) == "empty"
    assert (
        get_rejection_reason(b"%PDF-1.7")
        == get_rejection_reason(encode_image(RGB, "GIF"))
        == get_rejection_reason(b"BMI,age\n22,40\n" * 9)
        == "not_an_image"
    )
    assert (
        get_rejection_reason(encode_image(RGB, "TIFF", save_all=True, append_images=[RGB])) == "unsupported"
    )


def test_the_size_limit_is_checked_from_the_header():
    png = bytearray(encode_image(RGB, "PNG"))
    png[16:24] = struct.pack(">II", 60_000, 60_000)
    png[29:33] = struct.pack(">I", zlib.crc32(png[12:29]))
    assert get_rejection_reason(bytes(png)) == "too_large"
    for file_format in ("JPEG", "BMP"):
        assert get_rejection_reason(encode_image(RGB, file_format)[:1000], megapixels=0.001) == "too_large"
    assert get_rejection_reason(encode_image(RGB, "TIFF"), megapixels=0.001) == "too_large"


ENCODED_FILES = [
    encode_image(RGB.resize((16, 16)), file_format) for file_format in ("JPEG", "PNG", "BMP", "TIFF", "WEBP")
]


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")
@settings(derandomize=True, max_examples=400, deadline=None)
@given(
    st.sampled_from(ENCODED_FILES), st.lists(st.tuples(st.integers(0, 250), st.integers(0, 255)), max_size=4)
)
def test_damaged_bytes_give_an_image_or_a_rejection(data, changes):
    damaged = bytearray(data)
    for offset, value in changes:
        damaged[offset % len(data)] = value
    try:
        image = decode_image(bytes(damaged), Limits(megapixels=1))
    except InputRejectedError as rejection:
        assert rejection.message
    else:
        assert (image.dtype, image.ndim, image.shape[2]) == (np.uint8, 3, 3)
        assert image.size


def test_preparation_crops_the_centre_orders_the_channels_and_normalises():
    image = np.zeros((100, 200, 3), np.uint8)
    image[25:75, 75:125] = (10, 20, 30)
    preparation = PreprocessingConfig(
        width=4, height=2, crop=0.5, channels="rgb", mean=(1, 2, 3), scale=(0.5,)
    )
    blob = to_blob(preprocess_image(image, preparation), preparation)
    assert blob.shape == (3, 2, 4)
    assert [set(plane.ravel()) for plane in blob] == [{14.5}, {9}, {3.5}]


def test_a_small_file_that_would_unpack_to_gigabytes_is_refused_by_its_header():
    with pytest.raises(InputRejectedError, match="no side may have more"):
        decode_image(encode_image(Image.new("L", (1, 70_000)), "PNG"))
    tags = {256: 16, 257: 16, 258: 8, 259: 8, 262: 1, 322: 18_000, 323: 18_000, 324: 8, 325: 8}
    entries = b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in tags.items())
    tiled = b"II*\0" + struct.pack("<I", 16) + bytes(8) + struct.pack("<H", len(tags)) + entries + bytes(4)
    with pytest.raises(InputRejectedError, match="the tile has 18000 x 18000 pixels"):
        decode_image(tiled)


def test_an_image_converted_in_bands_has_no_seams():
    palette = RGB.resize((1100, 1000)).quantize(16)
    assert np.array_equal(
        decode_image(encode_image(palette, "BMP")), np.array(palette.convert("RGB"))[..., ::-1]
    )
