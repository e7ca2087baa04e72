"""The models of one appliance: those shipped with Benchside, and the versions in its data directory.

`models/NAME/VERSION/` is an immutable bundle. `models/NAME/history.json` lists the deployed versions, the
current one last. Replacing that file switches versions.
"""

import contextlib
import os
import re
import shutil
import tempfile
from collections.abc import Sequence
from pathlib import Path

import msgspec

from benchside.bundle.bundle import MANIFEST_FILE, Bundle, open_bundle
from benchside.errors import BundleError, UsageError
from benchside.storage.data_directory import NAME_PATTERN, DataDirectory
from benchside.storage.json_file import (
    read_versioned_json,
    write_json_atomically,
)
from benchside.storage.safe_paths import copy_owner, sync_path

BUNDLED_MODELS_DIRECTORY = Path(__file__).parent.parent / "models"
_HISTORY_FORMAT = 1


class Deployment(msgspec.Struct, frozen=True):
    """When, by whom and from where a version was deployed."""

    at: str
    by: str
    origin: str


class _History(msgspec.Struct):
    format: int
    versions: list[str]
    additions: dict[str, Deployment] = {}
    """By version. Release 0.1 did not record these."""


class ModelStore:
    def __init__(
        self, data_directory: DataDirectory, *, bundled_directory: Path = BUNDLED_MODELS_DIRECTORY
    ) -> None:
        self._models_directory = data_directory.models
        self._bundled_directory = bundled_directory

    def list_names(self) -> list[str]:
        added = (path.parent.name for path in self._models_directory.glob("*/history.json"))
        return sorted(
            {*added, *(path.parent.name for path in self._bundled_directory.glob(f"*/{MANIFEST_FILE}"))}
        )

    def require_models(self, required_names: list[str]) -> None:
        """Raise `UsageError` unless each of `required_names` is the name of a model."""
        names = self.list_names()
        for name in required_names:
            if name not in names:
                raise UsageError(f"there is no model named {name!r}; there are: {', '.join(names) or 'none'}")

    def open_current(self, name: str) -> Bundle:
        self.require_models([name])
        versions = self.list_versions(name)
        return open_bundle(
            self._models_directory / name / versions[-1] if versions else self._bundled_directory / name
        )

    def resolve_model(self, name_or_path: str) -> tuple[str, Bundle]:
        """Return the model name for results, and the bundle. A model name takes precedence over a
        directory.
        """
        path = Path(name_or_path)
        if name_or_path not in self.list_names() and (path.is_dir() or os.sep in name_or_path):
            return path.resolve().name, open_bundle(path)
        return name_or_path, self.open_current(name_or_path)

    def is_bundled(self, name: str) -> bool:
        return (self._bundled_directory / name / MANIFEST_FILE).exists()

    def open_bundled(self, name: str) -> Bundle:
        return open_bundle(self._bundled_directory / name)

    def list_versions(self, name: str) -> list[str]:
        """Return the deployed versions of the model `name`, the current one last."""
        return self._read_history(name).versions

    def stat_histories(self) -> set[tuple[Path, int]]:
        """Return a value that changes whenever any model's version history does."""
        states = set()
        for path in self._models_directory.glob("*/history.json"):
            with contextlib.suppress(OSError):
                states.add((path, path.stat().st_mtime_ns))
        return states

    def get_deployments(self, name: str) -> dict[str, Deployment]:
        """Return the deployment record of each version in the history of `name`, newest first."""
        history = self._read_history(name)
        return {
            version: history.additions[version]
            for version in reversed(history.versions)
            if version in history.additions
        }

    def _read_history(self, name: str) -> _History:
        path = self._models_directory / check_model_name(name) / "history.json"
        try:
            return read_versioned_json(path, _History, max_format=_HISTORY_FORMAT, error_type=BundleError)
        except FileNotFoundError:
            return _History(_HISTORY_FORMAT, [])

    def set_history(
        self, name: str, versions: list[str], deployments: dict[str, Deployment] | None = None
    ) -> None:
        path = self._models_directory / check_model_name(name) / "history.json"
        if versions:
            history = _History(_HISTORY_FORMAT, versions, self.get_deployments(name) | (deployments or {}))
            write_json_atomically(path, history, mode=0o640)
        else:
            path.unlink(missing_ok=True)
        self._set_permissions_and_sync(path.parent)

    def store_bundle(self, name: str, bundle: Bundle) -> None:
        """Copy `bundle` into the store atomically, without deploying it."""
        model_directory = self._models_directory / check_model_name(name)
        model_directory.mkdir(exist_ok=True)
        self._set_permissions_and_sync(model_directory)
        with tempfile.TemporaryDirectory(dir=model_directory, prefix=".") as temporary_directory:
            staging_directory = Path(temporary_directory, "bundle")
            staging_directory.mkdir()
            for file in (MANIFEST_FILE, *bundle.manifest.checksums):
                self._set_permissions_and_sync(
                    Path(shutil.copyfile(bundle.directory / file, staging_directory / file))
                )
            self._set_permissions_and_sync(staging_directory)
            copy = open_bundle(staging_directory)
            copy.verify()
            if copy.version != bundle.version:
                raise BundleError(f"{bundle.directory} changed while it was being copied")
            if (model_directory / bundle.version).exists():
                # Adding a version again repairs a damaged copy of it.
                (model_directory / bundle.version).rename(Path(temporary_directory, "old"))
            staging_directory.rename(model_directory / bundle.version)

    def _set_permissions_and_sync(self, path: Path) -> None:
        """Set the mode of `path` and fsync it. If run as root, also give it to the daemon's user."""
        path.chmod(0o750 if path.is_dir() else 0o640)
        copy_owner(self._models_directory, path)
        sync_path(path)


def check_model_name(name: str) -> str:
    if not re.match(NAME_PATTERN, name):
        raise UsageError(f"{name!r} cannot name a model: use letters, digits, '.', '-' and '_'")
    return name


def open_bundled_networks(model_name: str, network_names: Sequence[str]) -> Bundle:
    """Return the part of the bundled model `model_name` that holds only `network_names`, verified."""
    bundle = open_bundle(BUNDLED_MODELS_DIRECTORY / model_name)
    networks = {name: bundle.manifest.networks[name] for name in network_names}
    checksums = {
        file: digest
        for file, digest in bundle.manifest.checksums.items()
        if file.partition(".")[0] in networks
    }
    manifest = msgspec.structs.replace(bundle.manifest, networks=networks, checksums=checksums)
    part = Bundle(bundle.directory, manifest, "-".join([bundle.version, *networks]))
    part.verify()
    return part
