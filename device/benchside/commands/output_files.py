"""The optional output files of `classify`: overlays and masks."""

import gzip
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import click

from benchside.bundle.manifest import Manifest
from benchside.errors import UsageError
from benchside.imaging.files import AnalysisInput
from benchside.inference.options import AnalysisOptions
from benchside.kinds.registry import (
    find_model_kind,
    load_presenter,
    load_result_presenter,
)
from benchside.results import Result
from benchside.storage.safe_paths import find_unused_path

_IMAGE_SUFFIXES, _VOLUME_SUFFIXES = (".png", ".jpg", ".jpeg"), (".nii", ".nii.gz")


@dataclass(frozen=True)
class OutputFiles:
    """The destinations of overlays and masks. Each is a file if it has a matching suffix, else a
    directory.
    """

    overlay: Path | None
    mask: Path | None
    manifest: Manifest
    options: AnalysisOptions

    def validate(self, inputs: Sequence[AnalysisInput]) -> None:
        """Raise `UsageError` if `overlay` or `mask` cannot be written for `inputs`."""
        if self.mask and not load_presenter(find_model_kind(self.manifest)).supports_masks(self.manifest):
            raise UsageError("--mask needs a model that marks lesions in a whole scan, such as stroke-dwi")
        for option, target, suffixes in (
            ("--overlay", self.overlay, _IMAGE_SUFFIXES),
            ("--mask", self.mask, _VOLUME_SUFFIXES),
        ):
            if target is None or not target.name.lower().endswith(suffixes):
                continue
            if len(inputs) > 1:
                raise UsageError(f"{option} {target} is one file; pass a directory for {len(inputs)} images")
            if target.exists() and any(file.exists() and target.samefile(file) for file in inputs[0].files):
                raise UsageError(f"{option} {target} would overwrite the image itself")

    def write(self, stem: str, data: bytes, result: Result) -> None:
        """Write the requested mask and overlay of `result`, for the input at `path` with bytes `data`."""
        presenter = load_result_presenter(result)
        if self.mask and (compressed_mask := presenter.get_mask(result)):
            target = _resolve_output_path(self.mask, _VOLUME_SUFFIXES, f"{stem}.mask.nii.gz")
            _write_output_file(
                target,
                compressed_mask if target.suffix.lower() == ".gz" else gzip.decompress(compressed_mask),
            )
        if self.overlay and presenter.has_overlay(result):
            target = _resolve_output_path(self.overlay, _IMAGE_SUFFIXES, f"{stem}.overlay.jpg")
            _write_output_file(target, self._encode_overlay(data, result, target.suffix.lower()))
        elif self.overlay:
            click.echo(f"{result.source} has no cells and no lesion map, so it gets no overlay", err=True)

    def _encode_overlay(self, data: bytes, result: Result, suffix: str) -> bytes:
        import cv2

        from benchside.inference.drawing import draw_result

        image = draw_result(data, result, self.manifest, self.options)
        return cv2.imencode(suffix, image)[1].tobytes()


def _resolve_output_path(destination: Path, suffixes: tuple[str, ...], name: str) -> Path:
    if destination.name.lower().endswith(suffixes):
        return destination
    return Path(os.fsdecode(find_unused_path(os.fsencode(destination.absolute() / name))))


def _write_output_file(target: Path, content: bytes) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(content)
    click.echo(f"wrote {target}", err=True)
