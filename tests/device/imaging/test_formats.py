"""Files as cameras, phones and microscope programs write them."""

import base64
import io
import re

import cv2
import numpy as np
import pillow_heif
import pytest
import tifffile
from PIL import Image

from benchside.errors import InputRejectedError
from benchside.imaging.decode import decode_image
from benchside.imaging.limits import Limits
from benchside.kinds.smear.synthetic import draw_cell

BGR = np.ascontiguousarray(draw_cell("eosinophil", side=96)[:80])
RGB = np.ascontiguousarray(BGR[..., ::-1])
RGB_16_BIT = RGB.astype(np.uint16)
PLANES = np.moveaxis(RGB, 2, 0)


def encode_tiff(*pages, imagej=False, ome=False, **options):
    """Return a TIFF of `pages`. A page is an array, or a tuple of an array and its own options."""
    file = io.BytesIO()
    with tifffile.TiffWriter(file, imagej=imagej, ome=ome) as writer:
        for page in pages:
            pixels, page_options = page if isinstance(page, tuple) else (page, {})
            writer.write(pixels, **options, **page_options)
    return file.getvalue()


def encode_image(file_format, **options):
    file = io.BytesIO()
    if file_format == "HEIF":
        pillow_heif.from_pillow(Image.fromarray(RGB)).save(file, chroma=444, **options)
    else:
        Image.fromarray(RGB).save(file, file_format, **options)
    return file.getvalue()


def get_rejection(data, **limits):
    with pytest.raises(InputRejectedError) as exc_info:
        decode_image(data, Limits(**limits))
    return exc_info.value


def make_hot_pixel_image():
    samples = RGB_16_BIT * 16
    samples[0, 0] = 65535
    return samples


def encode_composite(order):
    tables = [np.eye(3, dtype=np.uint8)[colour][:, None] * np.arange(256, dtype=np.uint8) for colour in order]
    return encode_tiff(
        PLANES[list(order)], imagej=True, metadata={"axes": "CYX", "mode": "composite", "LUTs": tables}
    )


TIFFS = {
    "planes of 16 bits": lambda: encode_tiff(
        PLANES * np.uint16(257), planarconfig="separate", photometric="rgb"
    ),
    "floats to 1": lambda: encode_tiff((RGB / 255).astype(np.float32), photometric="rgb"),
    "floats to 255": lambda: encode_tiff(RGB.astype(np.float64), photometric="rgb"),
    "signed": lambda: encode_tiff(RGB.astype(np.int32) * 16, photometric="rgb"),
    "a marked preview first": lambda: encode_tiff((RGB[::3, ::3], {"subfiletype": 1}), RGB),
    "an unmarked preview first": lambda: encode_tiff(RGB[::3, ::3], RGB),
    "an ImageJ composite": lambda: encode_composite((0, 1, 2)),
    "one in another order": lambda: encode_composite((2, 0, 1)),
    "OME channels": lambda: encode_tiff(PLANES, ome=True, photometric="minisblack", metadata={"axes": "CYX"}),
    "a hot pixel": lambda: encode_tiff(make_hot_pixel_image()),
    "14 bits, stated": lambda: encode_tiff(RGB_16_BIT * 64, extratags=[(281, "H", 3, (16383,) * 3, True)]),
    "10 bits, stated": lambda: encode_tiff(RGB_16_BIT * 4, ome=True, metadata={"SignificantBits": 10}),
    "zstd tiles": lambda: encode_tiff(RGB, compression="zstd", tile=(32, 32)),
    "JPEG 2000": lambda: encode_tiff(RGB, compression="jpeg2000"),
}


@pytest.mark.parametrize("kind", TIFFS)
def test_each_kind_of_tiff_decodes_exactly(kind):
    assert np.array_equal(decode_image(TIFFS[kind]())[1:], BGR[1:])


@pytest.mark.parametrize(
    "data",
    [
        encode_image("WEBP", quality=98),
        encode_image("HEIF", quality=95),
        encode_tiff(RGB, compression="jpeg"),
    ],
    ids=["webp", "heic", "jpeg in tiff"],
)
def test_lossy_formats_have_the_right_colours_and_a_partial_file_is_truncated(data):
    assert np.abs(decode_image(data).astype(int) - BGR).mean() < 5
    assert get_rejection(data[: len(data) * 3 // 4]).reason == "truncated"


@pytest.mark.parametrize(
    ("scale_factor", "exposure"), [(257, 1 / 4), (257, 1 / 2), (16, 1 / 4), (257, 1 / 20)]
)
@pytest.mark.parametrize("suffix", [".png", ".tif"])
def test_a_dark_image_stays_dark_at_any_bit_depth(suffix, scale_factor, exposure):
    dark = (BGR * exposure).astype(np.uint8)
    assert np.array_equal(
        decode_image(cv2.imencode(suffix, dark * np.uint16(scale_factor))[1].tobytes()), dark
    )


def test_the_configured_bit_depth_applies_if_the_file_has_none():
    for suffix in (".png", ".tif"):
        assert np.array_equal(
            decode_image(cv2.imencode(suffix, BGR * np.uint16(64))[1].tobytes(), Limits(bit_depth=14)), BGR
        )
        assert np.array_equal(decode_image(cv2.imencode(suffix, BGR)[1].tobytes(), Limits(bit_depth=14)), BGR)


@pytest.mark.parametrize("options", [{}, {"restart_marker_rows": 1}, {"progressive": True}])
@pytest.mark.parametrize(
    "trailer",
    [
        bytes(40),
        bytes(30_000),
        b"\0\0\x01\x0a\x0e\0\0\0Image_UTC_Data1578920000000SEFH\x6a\0\0\0\x01\0\0\0SEFT",
    ],
    ids=["short padding", "long padding", "phone"],
)
def test_bytes_before_the_end_marker_are_skipped_unless_they_replace_pixels(options, trailer):
    plain = encode_image("JPEG", quality=95, **options)
    assert (
        np.abs(decode_image(plain[:-2] + trailer + plain[-2:]).astype(int) - decode_image(plain)).max() <= 1
    )
    if len(trailer) > 200:
        assert get_rejection(plain[:-150] + trailer + plain[-2:]).reason == "corrupt"


def test_a_webcams_padding_is_read_and_lost_pixels_are_not():
    plain = encode_image("JPEG", quality=95, restart_marker_rows=1)
    scan = plain.index(b"\xff\xda")
    padded = plain[:scan] + re.sub(rb"\xff[\xd0-\xd7]", lambda marker: bytes(9) + marker[0], plain[scan:])
    assert np.abs(decode_image(padded).astype(int) - decode_image(plain)).max() <= 1
    gap_offset = padded.index(b"\xff\xd2", scan) - 300
    assert get_rejection(padded[:gap_offset] + padded[gap_offset + 200 :]).reason == "corrupt"


@pytest.mark.parametrize("defect", ["JFIF version", "bytes between segments", "SOS parameters"])
def test_a_harmless_header_defect_is_read_and_does_not_hide_lost_pixels(defect):
    valid = encode_image("JPEG", quality=95)
    table, scan = valid.index(b"\xff\xdb"), valid.index(b"\xff\xda")
    data = {
        "JFIF version": valid[:11] + b"\x03" + valid[12:],
        "bytes between segments": valid[:table] + b"junk" + valid[table:],
        "SOS parameters": valid[: scan + 12] + b"\0" + valid[scan + 13 :],
    }[defect]
    assert np.abs(decode_image(data).astype(int) - decode_image(valid)).max() <= 1
    assert get_rejection(data[: len(data) * 2 // 3] + b"\xff\xd9").reason == "corrupt"


def test_a_complete_file_is_never_reported_as_truncated():
    unknown = bytearray(encode_tiff(RGB))
    offset = unknown.index(b"\x03\x01\x03\x00\x01\x00\x00\x00") + 8
    unknown[offset : offset + 2] = (34826).to_bytes(2, "little")
    assert get_rejection(bytes(unknown)).reason == "unsupported"
    png = bytearray(encode_image("PNG"))
    png[20] ^= 1
    assert get_rejection(bytes(png)).reason == "corrupt"


def test_stacks_and_oversized_samples_are_rejected():
    assert get_rejection(encode_tiff(PLANES, imagej=True, metadata={"axes": "ZYX"})).reason == "unsupported"
    assert (
        get_rejection(encode_tiff(RGB.astype(np.float64), photometric="rgb"), megapixels=0.01).reason
        == "too_large"
    )


@pytest.mark.parametrize("template", [b"%s", b"data:image/png;base64,%s", b'{"image": "%s"}'])
@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_base64_input_is_identified_in_the_message(template, kind):
    assert "base64" in get_rejection(template % base64.b64encode(encode_image(kind))).message


def test_samples_packed_into_twelve_bits_are_read():
    bits = np.unpackbits((RGB_16_BIT * 16).astype(">u2").view(np.uint8).reshape(-1, 2), axis=1)[:, 4:]
    data = bytearray(encode_tiff(RGB_16_BIT))
    with tifffile.TiffFile(io.BytesIO(data)) as file:
        start, depths = file.pages[0].dataoffsets[0], file.pages[0].tags["BitsPerSample"].valueoffset
    packed = np.packbits(bits).tobytes()
    data[start : start + len(packed)], data[depths : depths + 6] = packed, b"\x0c\0" * 3
    assert np.array_equal(decode_image(bytes(data)), BGR)
