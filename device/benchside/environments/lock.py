"""An environment's lock file: the name, version, build and hash of each package, but no URL."""

import hashlib
from pathlib import Path

import msgspec

from benchside.errors import ToolchainError
from benchside.storage.json_file import (
    read_versioned_json,
)

FORMAT_VERSION = 1


class CondaPackage(msgspec.Struct, frozen=True):
    """One archive of the channel. Its file name is `name-version-build` and an extension."""

    file: str
    subdir: str
    sha256: str
    size: int


class Wheel(msgspec.Struct, frozen=True):
    """One wheel, installed by the environment's own pip without its dependencies."""

    name: str
    version: str
    sha256: str


class EnvironmentLock(msgspec.Struct, frozen=True):
    """All packages of an environment."""

    format: int
    name: str
    channel: str
    conda: list[CondaPackage]
    wheels: list[Wheel]

    @property
    def digest(self) -> str:
        """A hash that changes with any package, so that an upgrade never reuses a stale environment."""
        return hashlib.sha256(msgspec.json.encode(self)).hexdigest()[:12]

    def format_requirements(self) -> str:
        """Return the wheels as a requirements file for pip's hash-checking mode."""
        return "".join(
            f"{wheel.name}=={wheel.version} --hash=sha256:{wheel.sha256}\n" for wheel in self.wheels
        )


def compute_file_sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def read_lock(path: Path) -> EnvironmentLock:
    """Read a lock file that `scripts/pin.py` wrote."""
    return read_versioned_json(path, EnvironmentLock, max_format=FORMAT_VERSION, error_type=ToolchainError)
