"""Open, verify and seal a bundle: a directory with a manifest, IR, self-test and model card."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

import msgspec

from benchside.bundle.manifest import BUNDLE_FORMAT, MAIN_NETWORK, Manifest
from benchside.errors import BundleError
from benchside.storage.json_file import (
    decode_versioned_json,
    format_json,
)

MANIFEST_FILE = "manifest.json"
MODEL_CARD_FILE = "README.md"


@dataclass(frozen=True)
class Bundle:
    directory: Path
    manifest: Manifest
    version: str
    """A prefix of the manifest's SHA-256, so it changes with any file of the bundle."""

    def verify(self) -> None:
        """Raise `BundleError` unless every file has the checksum recorded when the bundle was sealed."""
        for name, expected in self.manifest.checksums.items():
            try:
                actual = _compute_sha256(self.directory / name)
            except OSError as error:
                raise BundleError(f"{self.directory / name} cannot be read: {error.strerror}") from None
            if actual != expected:
                raise BundleError(f"{self.directory / name} is damaged: its checksum is not the manifest's")


def open_bundle(directory: Path) -> Bundle:
    """Read only the manifest in `directory`. `Bundle.verify` reads the other files."""
    path = directory / MANIFEST_FILE
    try:
        manifest_bytes = path.read_bytes()
    except OSError as error:
        raise BundleError(f"{directory} is not a bundle: {MANIFEST_FILE}: {error.strerror}") from None
    manifest = decode_versioned_json(
        manifest_bytes, Manifest, path=path, max_format=BUNDLE_FORMAT, error_type=BundleError
    )
    if MAIN_NETWORK not in manifest.networks:
        raise BundleError(f"{path} is damaged: it has no network named {MAIN_NETWORK}")
    for files in manifest.networks.values():
        ir_files = [name for name in (files.fp16, files.int8) if name]
        for name in (files.self_test, *ir_files, *(str(Path(name).with_suffix(".bin")) for name in ir_files)):
            if name not in manifest.checksums:
                raise BundleError(f"{path} is damaged: it has no checksum for {name}")
    return Bundle(directory, manifest, hashlib.sha256(manifest_bytes).hexdigest()[:12])


def seal_bundle(directory: Path, manifest: Manifest) -> Bundle:
    """Write `manifest` with the checksums of the files that are now in `directory`."""
    checksums = {
        path.name: _compute_sha256(path) for path in sorted(directory.iterdir()) if path.name != MANIFEST_FILE
    }
    (directory / MANIFEST_FILE).write_bytes(
        format_json(msgspec.structs.replace(manifest, checksums=checksums))
    )
    return open_bundle(directory)


def _compute_sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()
