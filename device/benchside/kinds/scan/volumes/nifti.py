"""Read one NIfTI or Analyze image from a stream, validating the header before decompressing any voxel."""

import gzip
import io
import math
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any, cast

import numpy as np
from nibabel import Nifti1Header, Nifti1Image, Nifti2Header, Spm2AnalyzeHeader, orientations
from nibabel.spatialimages import HeaderDataError
from numpy.typing import NDArray

from benchside.errors import InputRejectedError
from benchside.imaging.containers import detect_container
from benchside.imaging.limits import Limits
from benchside.kinds.scan.spec import VolumeOptions
from benchside.kinds.scan.volumes.volume import Affine, Scan
from benchside.reasons import Reason

_CHUNK_BYTES = 1 << 22
_GZIP_MAGIC = b"\x1f\x8b\x08"
_MAX_SIDE_VOXELS = 32767  # the NIfTI-1 maximum
# Each plane is converted to floats, with several copies. No scanner comes near this size.
_MAX_PLANE_VOXELS = 4096 * 4096
_MAX_VOLUMES = 2000
_MM_PER_UNIT = {1: 1000.0, 3: 0.001}  # NIfTI's codes for metres and microns; all else is read as mm.


def read_scan(
    file: IO[bytes],
    options: VolumeOptions,
    limits: Limits,
    *,
    image_file: IO[bytes] | None = None,
    used_bytes: int = 0,
) -> Scan:
    """Read one volume from `file`.

    `image_file` is the .img of a pair. `used_bytes` is the uncompressed size of the study's other scans.
    """
    return read_scans(
        file, options, limits, image_file=image_file, used_bytes=used_bytes, whole_series=False
    )[0]


def read_scans(
    file: IO[bytes],
    options: VolumeOptions,
    limits: Limits,
    *,
    image_file: IO[bytes] | None = None,
    used_bytes: int = 0,
    whole_series: bool = True,
) -> list[Scan]:
    """Read every volume of a 4-D series, unless `options.volume` selects one. See `read_scan`."""
    with _reject_on_read_error():
        stream = _open_decompressed(file)
        header, is_single_file = _read_header(stream)
        shape, dtype, volume_count = _read_layout(header)
        offset = int(header["vox_offset"])
        if is_single_file:
            offset = max(offset, int(header["sizeof_hdr"]) + 4)
        volume_bytes = math.prod(shape) * dtype.itemsize
        if offset < 0:
            raise InputRejectedError(Reason.CORRUPT, f"the header puts the voxels at byte {offset}")
        limits.check_volume_size(used_bytes + volume_bytes * volume_count)
        limits.check_volume_size(offset)
        if (plane_voxels := math.prod(sorted(shape)[1:])) > _MAX_PLANE_VOXELS:
            raise InputRejectedError(
                Reason.TOO_LARGE, f"a plane has {plane_voxels:,} voxels; the limit is {_MAX_PLANE_VOXELS:,}"
            )
        if not is_single_file:
            if image_file is None:
                raise InputRejectedError(
                    Reason.INCOMPLETE_STUDY,
                    "this header has no voxels: send the .hdr and its .img in one zip",
                )
            stream = _open_decompressed(image_file)
        read_all = whole_series and options.volume is None
        first_index, read_count = (
            (0, volume_count) if read_all else (get_volume_index(volume_count, options), 1)
        )
        if read_count > _MAX_VOLUMES:
            raise InputRejectedError(
                Reason.TOO_LARGE, f"the series has {volume_count:,} volumes; the limit is {_MAX_VOLUMES:,}"
            )
        affine = _resolve_affine(header, shape, options)
        slope, intercept = header.get_slope_inter()
        stream.seek(offset + first_index * volume_bytes)
        series = (
            _read_exactly(stream, volume_bytes * read_count)
            .view(dtype)
            .reshape((*shape, read_count), order="F")
        )
        _drain_stream(stream, (volume_count - first_index - read_count) * volume_bytes, limits)
    reorientation = orientations.io_orientation(affine)  # type: ignore[no-untyped-call]
    series = orientations.apply_orientation(series, reorientation)  # type: ignore[no-untyped-call]
    canonical_affine = affine @ orientations.inv_ornt_aff(reorientation, shape)  # type: ignore[no-untyped-call]
    return [
        Scan(
            series[..., index],
            float(slope or 1),
            float(intercept or 0),
            canonical_affine,
            volume_bytes * volume_count,
            affine,
        )
        for index in range(read_count)
    ]


def encode_mask(mask: NDArray[np.bool_] | NDArray[np.uint8], scan: Scan) -> bytes:
    """Encode `mask`, shaped like `scan.voxels`, as a .nii.gz with the axis order of the scan's own file."""
    untyped_orientations: Any = orientations
    to_stored_orientation = untyped_orientations.ornt_transform(
        untyped_orientations.axcodes2ornt("RAS"), untyped_orientations.io_orientation(scan.stored_affine)
    )
    image: Any = Nifti1Image(
        untyped_orientations.apply_orientation(mask.view(np.uint8), to_stored_orientation), scan.stored_affine
    )  # type: ignore[no-untyped-call]
    image.set_sform(scan.stored_affine, code="scanner")
    image.set_qform(scan.stored_affine, code="scanner")
    image.header.set_xyzt_units("mm")
    return gzip.compress(image.to_bytes(), 6, mtime=0)


@contextmanager
def _reject_on_read_error() -> Iterator[None]:
    try:
        yield
    except EOFError:
        raise InputRejectedError(
            Reason.TRUNCATED, "the volume is truncated: it ends before its last voxel"
        ) from None
    except (gzip.BadGzipFile, zlib.error) as error:
        raise InputRejectedError(Reason.CORRUPT, f"the compressed volume is damaged: {error}") from None
    except (HeaderDataError, ValueError, OverflowError) as error:
        raise InputRejectedError(Reason.CORRUPT, f"the volume's header is damaged: {error}") from None


def _open_decompressed(file: IO[bytes]) -> IO[bytes]:
    # Compare three bytes, not two: a raw .img may start with gzip's two magic bytes.
    is_gzipped = file.read(3) == _GZIP_MAGIC
    file.seek(0)
    return cast(IO[bytes], gzip.GzipFile(fileobj=file)) if is_gzipped else file


def _read_header(stream: IO[bytes]) -> tuple[Any, bool]:
    """Return the header, and whether the voxels follow it in the same file."""
    block = stream.read(348)
    container = detect_container(block)
    if not block:
        raise InputRejectedError(Reason.EMPTY, "the file is empty")
    if container not in ("nifti1", "nifti2"):
        raise InputRejectedError(Reason.NOT_AN_IMAGE, "the file is not a NIfTI or Analyze volume")
    length = 540 if container == "nifti2" else 348
    block += stream.read(length - len(block))
    if len(block) < length:
        raise EOFError
    magic = block[4:7] if container == "nifti2" else block[344:347]
    header_class: Any = Nifti2Header if container == "nifti2" else Nifti1Header
    if container == "nifti1" and magic not in (b"n+1", b"ni1"):
        header_class = Spm2AnalyzeHeader
    byte_order = "<" if int.from_bytes(block[:4], "little") == length else ">"
    return header_class(block, endianness=byte_order, check=False), magic in (b"n+1", b"n+2")


def _read_layout(header: Any) -> tuple[tuple[int, ...], np.dtype[Any], int]:
    """Return the shape and dtype of one volume, and the number of volumes in the file."""
    rank = int(header["dim"][0])
    sides = [int(side) for side in header["dim"][1 : max(rank, 0) + 1]]
    if not 1 <= rank <= 7 or min(sides) < 1:
        raise InputRejectedError(
            Reason.CORRUPT, f"the header's dimensions are impossible: {header['dim'].tolist()}"
        )
    shape = (*sides, 1, 1)[:3]
    if sorted(shape)[1] < 2 or max(shape) > _MAX_SIDE_VOXELS or sum(side > 1 for side in sides[3:]) > 1:
        raise InputRejectedError(
            Reason.UNSUPPORTED, f"an array of {' x '.join(map(str, sides))} is not a volume"
        )
    try:
        dtype = header.get_data_dtype()
    except KeyError:
        raise InputRejectedError(
            Reason.CORRUPT, f"the header's data type {header['datatype']} does not exist"
        ) from None
    if dtype.kind not in "iuf":
        name = header.get_value_label("datatype")
        raise InputRejectedError(Reason.UNSUPPORTED, f"the voxels are {name}; only plain numbers are read")
    return shape, dtype, math.prod(sides[3:])


def get_volume_index(volume_count: int, options: VolumeOptions) -> int:
    if volume_count == 1:
        return 0
    if options.volume is None or options.volume >= volume_count:
        raise InputRejectedError(
            Reason.VOLUME_NEEDED,
            f"the file is a 4-D series of {volume_count} volumes: state which one, from 0 to "
            f"{volume_count - 1}, "
            "with the option `volume`",
        )
    return options.volume


def _resolve_affine(header: Any, shape: tuple[int, ...], options: VolumeOptions) -> Affine:
    affines = _read_valid_affines(header)
    unit = _MM_PER_UNIT.get(int(header["xyzt_units"]) & 7, 1.0) if isinstance(header, Nifti1Header) else 1.0
    to_mm: Affine = np.diag([unit, unit, unit, 1.0])
    handedness = {np.linalg.det(affine) > 0 for affine in affines}
    if len(handedness) == 1:
        return np.asarray(to_mm @ affines[0], np.float64)
    if options.orientation is None:
        cause = "its sform and qform mirror each other" if affines else "it states no usable orientation"
        raise InputRejectedError(
            Reason.ORIENTATION_NEEDED,
            f"the header leaves left and right ambiguous, as {cause}: "
            "state where the axes point, such as LAS, with the option `orientation`",
        )
    voxel_sizes = np.abs(header["pixdim"][1:4].astype(np.float64))
    if not (np.isfinite(voxel_sizes).all() and voxel_sizes.all()):
        raise InputRejectedError(
            Reason.CORRUPT, f"the header's voxel size is impossible: {voxel_sizes.tolist()}"
        )
    affine = np.diag([0.0, 0.0, 0.0, 1.0])
    for column, letter in enumerate(options.orientation.upper()):
        row, is_reversed = divmod("RLAPSI".index(letter), 2)
        affine[row, column] = -voxel_sizes[column] if is_reversed else voxel_sizes[column]
    affine[:3, 3] = -affine[:3, :3] @ (np.array(shape) - 1) / 2
    return np.asarray(to_mm @ affine, np.float64)


def _read_valid_affines(header: Any) -> list[Affine]:
    """Return the sform and then the qform, each only if it is set and not degenerate."""
    if not isinstance(header, Nifti1Header):
        return []
    fields: Any = header
    # The standard reads every value but a negative one as 1; nibabel refuses them.
    fields["pixdim"][0] = -1 if fields["pixdim"][0] < 0 else 1
    # A 180° rotation is a quaternion of length 1, which a writer's rounding may make slightly longer.
    quaternion_keys = ("quatern_b", "quatern_c", "quatern_d")
    if 1 < (length := math.hypot(*(float(fields[key]) for key in quaternion_keys))) < 1.001:
        for key in quaternion_keys:
            fields[key] = float(fields[key]) / length
    affines = []
    for get_form in (fields.get_sform, fields.get_qform):
        try:
            with np.errstate(all="ignore"):
                affine, code = get_form(coded=True)
        except (HeaderDataError, ValueError):
            continue
        if code > 0 and (np.abs(affine) < 1e9).all() and np.linalg.cond(affine[:3, :3]) < 1e4:
            affines.append(affine.astype(np.float64))
    return affines


def _read_exactly(stream: IO[bytes], size: int) -> NDArray[np.uint8]:
    """Read `size` bytes in chunks, since gzip would otherwise hold a second copy of all of them."""
    buffer = np.empty(size, np.uint8)
    for start in range(0, size, _CHUNK_BYTES):
        chunk = buffer[start : start + _CHUNK_BYTES]
        if cast(io.BufferedIOBase, stream).readinto(chunk.data) < len(chunk):
            raise EOFError
    return buffer


def _drain_stream(stream: IO[bytes], expected_bytes: int, limits: Limits) -> None:
    """Read `stream` to its end, which is where gzip and zip verify their checksums."""
    read_bytes = 0
    try:
        while chunk := cast(io.BufferedIOBase, stream).read1(_CHUNK_BYTES):
            read_bytes += len(chunk)
            limits.check_volume_size(read_bytes)
    except gzip.BadGzipFile:
        # gzip raises this both for a wrong checksum and for harmless bytes after the last member.
        _verify_gzip_members(cast(IO[bytes], cast(gzip.GzipFile, stream).fileobj))
    if read_bytes < expected_bytes:
        raise EOFError


def _verify_gzip_members(file: IO[bytes]) -> None:
    """Decompress each gzip member of `file` again. zlib raises `zlib.error` if a checksum is wrong."""
    file.seek(0)
    pending = file.read(_CHUNK_BYTES)
    while pending.startswith(_GZIP_MAGIC):
        member = zlib.decompressobj(wbits=31)
        while not member.eof:
            pending = pending or file.read(_CHUNK_BYTES)
            if not (member.decompress(pending, _CHUNK_BYTES) or pending):
                raise EOFError
            pending = member.unconsumed_tail
        pending = (member.unused_data + file.read(_CHUNK_BYTES - len(member.unused_data))).lstrip(b"\0")
