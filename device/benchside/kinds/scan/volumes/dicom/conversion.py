"""Convert DICOM files to NIfTI with dcm2niix, which handles each vendor's geometry and compression."""

import re
import shutil
import subprocess
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import dcm2niix

from benchside.errors import InputRejectedError
from benchside.kinds.scan.scratch import ScratchDirectory
from benchside.reasons import Reason

_TIMEOUT_S = 50
# Ignore the user's own defaults, write no JSON, and do not compress.
_DCM2NIIX_OPTIONS = ("-g", "i", "-b", "n", "-z", "n", "-f", "scan")
# The warnings with which dcm2niix says that it guessed where the slices lie.
_GUESS_PATTERN = re.compile(
    rb"unable to determine (slice direction|spatial orientation)|guessing this is a mosaic|mosaic inferred"
    rb"|number of slices not specified|bogus spatial matrix|please check (slice/vector )?orientation"
    rb"|slice order not consistently ascending",
    re.I,
)


class Conversion(NamedTuple):
    nifti_path: Path
    bval_text: str | None
    bvec_text: str | None
    is_slice_order_guessed: bool


@contextmanager
def convert_to_nifti(
    files: Iterable[bytes], scratch: ScratchDirectory, *, merge: bool
) -> Iterator[Conversion]:
    """Convert the DICOM `files` in `scratch`, and delete the input and the output on exit.

    With `merge`, they are stacked even if their coil, echo time or the like differs.
    """
    input_directory, output_directory = scratch.path / "dicom", scratch.path / "nifti"
    input_directory.mkdir()
    output_directory.mkdir()
    try:
        for index, data in enumerate(files):
            (input_directory / f"{index:05d}.dcm").write_bytes(data)
        arguments = [*_DCM2NIIX_OPTIONS, "-m", "y" if merge else "2", "-o", output_directory, input_directory]
        try:
            process = subprocess.run(
                [dcm2niix.bin, *arguments],
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                timeout=_TIMEOUT_S,
                pass_fds=[scratch.keepalive_fd],
            )
        except subprocess.TimeoutExpired:
            raise InputRejectedError(
                Reason.CORRUPT, f"dcm2niix did not finish with it in {_TIMEOUT_S} s"
            ) from None
        yield _collect_output(process, output_directory)
    finally:
        shutil.rmtree(input_directory)
        shutil.rmtree(output_directory)


def _collect_output(process: "subprocess.CompletedProcess[bytes]", output_directory: Path) -> Conversion:
    """`process.stdout` may quote the header, so it is never included in a message."""
    # Phase images and scanner-derived maps are written to separate files with longer names.
    paths = sorted(
        output_directory.glob("*.nii"),
        key=lambda path: (path.stem != "scan", -path.stat().st_size, len(path.name), path.name),
    )
    if b"transfer syntax" in process.stdout.lower() and not paths:
        raise InputRejectedError(
            Reason.UNSUPPORTED, "its transfer syntax is not read; export it uncompressed"
        )
    if process.returncode or not paths:
        raise InputRejectedError(
            Reason.CORRUPT, f"dcm2niix cannot read it (exit status {process.returncode})"
        )
    bval_text, bvec_text = (
        path.read_text() if path.exists() else None for path in map(paths[0].with_suffix, (".bval", ".bvec"))
    )
    return Conversion(paths[0], bval_text, bvec_text, bool(_GUESS_PATTERN.search(process.stdout)))
