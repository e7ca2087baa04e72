"""The layout of a data directory."""

import contextlib
import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from benchside.storage.safe_paths import build_file_name

COUNT_FILE_NAME = b"specimen.json"
# Names of models and watched directories. Each is used as a directory name and a topic level.
NAME_PATTERN = r"^\w[\w.-]{0,63}\Z"


@dataclass(frozen=True)
class DataDirectory:
    root: Path

    @property
    def inbox(self) -> Path:
        return self.root / "inbox"

    @property
    def results(self) -> Path:
        return self.root / "results"

    @property
    def done(self) -> Path:
        return self.root / "done"

    @property
    def rejected(self) -> Path:
        return self.root / "rejected"

    @property
    def models(self) -> Path:
        return self.root / "models"

    @property
    def cache(self) -> Path:
        return self.root / "cache"

    @property
    def journal(self) -> Path:
        return self.root / "journal.sqlite"

    @property
    def socket(self) -> Path:
        return self.root / "daemon.sock"

    @property
    def lock(self) -> Path:
        return self.root / "daemon.lock"

    def create(self) -> None:
        """Create the directories, with no access for other users whatever the mode of an ingested file."""
        self.root.mkdir(mode=0o750, parents=True, exist_ok=True)
        _create_group_writable_directory(self.inbox)
        for directory in (self.results, self.done, self.rejected, self.models, self.cache):
            directory.mkdir(mode=0o750, exist_ok=True)
            directory_stat = directory.stat()
            if directory_stat.st_mode & 0o007 and directory_stat.st_uid == os.geteuid():
                directory.chmod(directory_stat.st_mode & 0o770)

    def create_model_inboxes(self, models: Iterable[str]) -> None:
        """Create an inbox directory for each of `models`, so that an instrument can be configured to use
        it.
        """
        for name in models:
            with contextlib.suppress(OSError):
                _create_group_writable_directory(self.inbox / name)


def get_result_path(relative_path: bytes) -> bytes:
    """Return the path, relative to `results`, of the result file for the image at `relative_path`."""
    directory, _, name = relative_path.rpartition(b"/")
    # `COUNT_FILE_NAME` is reserved for the specimen's count.
    return (
        directory
        + b"/"
        + build_file_name(name, b".file.json" if name + b".json" == COUNT_FILE_NAME else b".json")
    )


def _create_group_writable_directory(directory: Path) -> None:
    # A later chmod would have to set the inherited setgid bit again, which the service is not permitted to
    # do.
    umask = os.umask(0o007)
    try:
        directory.mkdir(exist_ok=True)
    finally:
        os.umask(umask)
