"""Finds a pinned environment and installs it on first use. Safe if interrupted or run concurrently."""

import fcntl
import os
import platform
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from benchside.environments.lock import EnvironmentLock, read_lock
from benchside.errors import ToolchainError

FRAMING_DIRECTORY = Path(__file__).with_name("pinned")
# Empty during installation. It contains the lock's digest once installation is complete.
MARKER_FILE_NAME = ".benchside-environment"


@dataclass(frozen=True)
class Environment:
    """An installed environment."""

    prefix: Path

    @property
    def python(self) -> Path:
        """The path of the environment's interpreter."""
        return self.prefix / "bin" / "python"

    def build_variables(self) -> dict[str, str]:
        """Return environment variables with which its Python imports only its own packages and `framing`."""
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
        return inherited | {
            "LD_LIBRARY_PATH": str(self.prefix / "lib"),
            "PYTHONPATH": str(FRAMING_DIRECTORY),
            "PYTHONNOUSERSITE": "1",
            "PYTHONUTF8": "1",
        }


def get_cache_directory() -> Path:
    """Return the download cache: BENCHSIDE_CACHE, or `benchside` in the user's cache directory."""
    if override := os.environ.get("BENCHSIDE_CACHE"):
        return Path(override).absolute()
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "benchside"


def find_installed_environment(lock_file: Path, *, prefix: Path | None = None) -> Environment | None:
    """Return the environment of `lock_file` if it is complete and current. Downloads and writes nothing."""
    lock = read_lock(lock_file)
    prefix = _resolve_prefix(lock, prefix)
    return Environment(prefix) if _is_complete(lock, prefix) else None


def ensure_environment(
    lock_file: Path, *, prefix: Path | None = None, package_directory: Path | None = None
) -> Environment:
    """Return the environment of `lock_file`, installing it if necessary.

    It is installed in the user's cache unless `prefix` is set. With `package_directory`, which
    `export_packages` has filled, nothing is downloaded.
    """
    lock = read_lock(lock_file)
    prefix = _resolve_prefix(lock, prefix)
    if not _is_complete(lock, prefix):
        if (sys.platform, platform.machine()) != ("linux", "x86_64"):
            raise ToolchainError(f"the {lock.name} environment exists only for Linux on x86-64")
        try:
            _install_once(lock, prefix, package_directory)
        except OSError as error:
            raise ToolchainError(
                f"cannot install the {lock.name} environment in {prefix}: {error}"
            ) from error
    return Environment(prefix)


def export_packages(lock_file: Path, package_directory: Path) -> None:
    """Download all packages of `lock_file` into `package_directory`, for a machine with no network."""
    from benchside.environments import packages  # py-rattler is slow to import, and seldom needed

    lock = read_lock(lock_file)
    packages.download_conda_packages(lock, package_directory)
    if lock.wheels:
        environment = ensure_environment(lock_file)
        packages.run_pip(
            lock,
            environment.python,
            environment.build_variables(),
            ["download", "--dest", str(package_directory)],
        )


def _resolve_prefix(lock: EnvironmentLock, override: Path | None) -> Path:
    return (
        override.absolute()
        if override
        else get_cache_directory() / "environments" / f"{lock.name}-{lock.digest}"
    )


def _is_complete(lock: EnvironmentLock, prefix: Path) -> bool:
    marker = prefix / MARKER_FILE_NAME
    return marker.is_file() and marker.read_text() == lock.digest


def _install_once(lock: EnvironmentLock, prefix: Path, package_directory: Path | None) -> None:
    from benchside.environments import packages  # py-rattler is slow to import, and seldom needed

    prefix.parent.mkdir(parents=True, exist_ok=True)
    with prefix.with_name(f".{prefix.name}.lock").open("w") as install_lock:
        try:
            fcntl.flock(install_lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            print(f"Waiting for another process to install the {lock.name} environment", file=sys.stderr)
            fcntl.flock(install_lock, fcntl.LOCK_EX)
        if _is_complete(lock, prefix):
            return
        if prefix.exists() and any(prefix.iterdir()) and not (prefix / MARKER_FILE_NAME).exists():
            raise ToolchainError(f"{prefix} contains files that are not a Benchside environment")
        # Completed downloads survive an interruption, so that the next attempt resumes.
        download_directory = prefix.with_name(f".{prefix.name}.downloads")
        print(f"Installing the {lock.name} environment in {prefix} (once)", file=sys.stderr)
        if package_directory is None:
            packages.download_conda_packages(lock, download_directory)
        else:
            packages.verify_conda_packages(lock, package_directory)
        _reset_prefix(prefix)
        packages.link_conda_packages(
            lock, package_directory or download_directory, prefix, unpack_directory=prefix / ".unpacked"
        )
        if lock.wheels:
            environment = Environment(prefix)
            index_arguments = (
                ["--no-index", "--find-links", str(package_directory)] if package_directory else []
            )
            # pip inherits the lock, so the next installer waits for it even if it outlives this process.
            arguments = ["install", "--no-compile", *index_arguments]
            packages.run_pip(
                lock,
                environment.python,
                environment.build_variables(),
                arguments,
                inherited_fd=install_lock.fileno(),
            )
        (prefix / MARKER_FILE_NAME).write_text(lock.digest)
        shutil.rmtree(download_directory, ignore_errors=True)


def _reset_prefix(prefix: Path) -> None:
    """Empty `prefix` except for an empty marker, which identifies it as ours if installation is
    interrupted.
    """
    prefix.mkdir(exist_ok=True)
    (prefix / MARKER_FILE_NAME).write_text("")
    for entry in prefix.iterdir():
        if entry.is_dir() and not entry.is_symlink():
            shutil.rmtree(entry)
        elif entry.name != MARKER_FILE_NAME:
            entry.unlink()
