"""Detect the files that go to the MRI reader, and those that belong together. Imports no large library."""

import io
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from benchside.imaging.files import reject_on_os_error
from benchside.imaging.limits import DEFAULT_LIMITS, Limits
from benchside.kinds.scan.volumes.naming import get_stem, is_volume_name

# The maximum number of files in one study.
MAX_STUDY_FILES = 20_000


def find_paired_image(header_name: str, names: Iterable[str]) -> str | None:
    """Return the .img among `names` that pairs with the .hdr `header_name`. Either may be gzipped."""
    if not (match := re.fullmatch(r"(.*)\.hdr(\.gz)?", header_name, re.I | re.S)):
        return None
    image_pattern = re.compile(re.escape(match[1]) + r"(?i:\.img(\.gz)?)")
    return next((name for name in names if image_pattern.fullmatch(name)), None)


def iter_sibling_names(path: Path) -> Iterator[str]:
    """Yield the names in the directory of `path`. Lazy, so that it is listed only for a .hdr."""
    yield from os.listdir(path.parent)


def find_sidecar_files(volume_path: Path) -> list[Path]:
    """Return the b-value file and the gradient direction file beside the NIfTI file `volume_path`."""
    if not is_volume_name(volume_path.name):
        return []
    stem = get_stem(volume_path.name)
    candidates = (
        [volume_path.with_name(stem + suffix + plural) for plural in ("", "s")]
        for suffix in (".bval", ".bvec")
    )
    return [path for paths in candidates for path in list(filter(Path.is_file, paths))[:1]]


@reject_on_os_error()
def read_input_bytes(path: Path, limits: Limits = DEFAULT_LIMITS) -> bytes:
    """Read `path` as one request: a volume is zipped with its .img, .bval and .bvec."""
    image_name = find_paired_image(path.name, iter_sibling_names(path))
    files = {"scan.hdr": path, "scan.img": path.with_name(image_name)} if image_name else {"scan.nii": path}
    files |= {f"scan{sidecar.suffix}": sidecar for sidecar in find_sidecar_files(path)}
    limits.check_file_size(sum(file.stat().st_size for file in files.values()))
    return (
        pack_zip({name: file.read_bytes() for name, file in files.items()})
        if len(files) > 1
        else path.read_bytes()
    )


def pack_zip(files: Mapping[str, bytes], *, compress: bool = False) -> bytes:
    """Zip `files` with fixed timestamps, so that the same files always have the same checksum."""
    import zipfile

    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            compression = zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED
            archive.writestr(zipfile.ZipInfo(name), data, compression, compresslevel=1)
    return buffer.getvalue()
