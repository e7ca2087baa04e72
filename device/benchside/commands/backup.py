"""`benchside backup`: makes a consistent copy of a data directory, which is itself a data directory."""

import contextlib
import os
import shutil
import sqlite3
from collections.abc import Container, Iterator
from pathlib import Path

import click

from benchside.client.control import DaemonNotRunningError, SuspendRequest, open_request
from benchside.commands.options import echo_json, json_option, with_config
from benchside.config import Config
from benchside.errors import BenchsideError, UsageError
from benchside.journal import integrity
from benchside.journal.database import open_journal_readonly
from benchside.journal.schema import get_format_version
from benchside.journal.seen_files import INBOX_NAME
from benchside.journal.settings import mark_as_backup
from benchside.runtime.progress import Progress, show_progress
from benchside.storage.data_directory import DataDirectory
from benchside.storage.safe_paths import compute_file_identity

_SUSPEND_TIMEOUT_S = 600


@click.command()
@click.argument("destination", type=click.Path(path_type=Path))
@with_config
@json_option
def backup(destination: Path, config: Config, as_json: bool) -> None:
    """Copy the data directory to a new directory while the daemon runs.

    To restore, stop the daemon and replace the data directory with the copy.
    """
    source, destination = config.data_directory, destination.absolute()
    if destination.exists() and (not destination.is_dir() or any(destination.iterdir())):
        raise UsageError(f"{destination} exists and is not an empty directory")
    if destination.resolve().is_relative_to(source.root.resolve()):
        raise UsageError(f"{destination} is inside the data directory")
    os.umask(0o027)
    with contextlib.closing(open_journal_readonly(source, skip_migration=True)) as journal:
        target = DataDirectory(destination)
        target.create()
        # The journal is renamed last, so an interrupted backup cannot be mistaken for a complete one.
        temporary_path = target.journal.with_suffix(".partial")
        result_count = _copy_data_directory(source, target, journal, temporary_path)
        if os.geteuid() == 0:
            _chown_recursively(target.root, source.journal.stat())
        os.sync()
        temporary_path.rename(target.journal)
        os.sync()
    if as_json:
        echo_json({"backup": destination, "results": result_count})
    else:
        click.echo(f"{destination} holds {result_count:,} results with their images")


def _copy_data_directory(
    source: DataDirectory, target: DataDirectory, journal: sqlite3.Connection, temporary_path: Path
) -> int:
    """Copy `source` to `target`, and return the number of results.

    The first pass runs while the daemon works, and the second copies the changes while its file operations
    are suspended. Changes are detected without reading a clock, so a wrong clock cannot cause a file to be
    skipped.
    """
    names = [directory.name for directory in (source.results, source.done, source.rejected, source.models)]
    with contextlib.closing(sqlite3.connect(temporary_path, isolation_level=None)) as snapshot:
        with show_progress("copying files") as counter, contextlib.ExitStack() as suspension:
            mirror = _DirectoryMirror(counter)
            for name in names:
                mirror.sync_directory(source.root / name, target.root / name)
            with contextlib.suppress(DaemonNotRunningError):
                suspension.enter_context(open_request(source, SuspendRequest(), timeout_s=_SUSPEND_TIMEOUT_S))
            with _translate_sqlite_errors(source, target):
                journal.backup(snapshot)
                ingested_identities = _query_ingested_identities(snapshot)
            mirror.sync_directory(source.inbox, target.inbox, excluded_identities=ingested_identities)
            for name in names:
                mirror.sync_directory(source.root / name, target.root / name)
            for file in source.root.glob("*.json"):
                shutil.copy2(file, target.root)
        with show_progress("checking the journal") as counter, _translate_sqlite_errors(source, target):
            integrity.check_integrity(snapshot, source, counter.advance)
            mark_as_backup(snapshot)
            return int(snapshot.execute("SELECT count(*) FROM results").fetchone()[0])


def _query_ingested_identities(snapshot: sqlite3.Connection) -> set[str]:
    """Return the identities of inbox files stored in `snapshot`. A copy would be ingested as a new image."""
    if get_format_version(snapshot) < 2:
        return set()
    query = (
        "SELECT fingerprint FROM seen JOIN originals USING (image_id) WHERE folder = ? AND data IS NOT NULL"
    )
    return {row[0] for row in snapshot.execute(query, (INBOX_NAME,))}


@contextlib.contextmanager
def _translate_sqlite_errors(source: DataDirectory, target: DataDirectory) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if integrity.is_corruption_error(error):
            raise integrity.JournalCorruptError(source, str(error)) from None
        raise BenchsideError(f"the journal cannot be copied to {target.root}: {error}") from None


def _chown_recursively(root: Path, owner: os.stat_result) -> None:
    """Give everything under `root` to `owner`, so that the daemon owns a backup made by root."""
    for directory, _, names, descriptor in os.fwalk(root, topdown=False):
        for name in names:
            os.chown(name, owner.st_uid, owner.st_gid, dir_fd=descriptor, follow_symlinks=False)
        os.chown(directory, owner.st_uid, owner.st_gid, follow_symlinks=False)


class _DirectoryMirror:
    """Synchronises one directory tree to another, copying a file again only if it has changed."""

    def __init__(self, counter: Progress) -> None:
        self._counter = counter
        self._copied_keys: set[int] = set()

    def sync_directory(self, source: Path, target: Path, *, excluded_identities: Container[str] = ()) -> None:
        target.mkdir(exist_ok=True)
        stale_names = set(os.listdir(target))
        with contextlib.suppress(FileNotFoundError), os.scandir(source) as entries:
            for entry in entries:
                with contextlib.suppress(FileNotFoundError):
                    if entry.is_dir(follow_symlinks=False):
                        self.sync_directory(
                            Path(entry.path), target / entry.name, excluded_identities=excluded_identities
                        )
                    elif entry.is_file(follow_symlinks=False):
                        self._copy_file(entry, target, excluded_identities)
                    stale_names.discard(entry.name)
        for path in (target / name for name in stale_names):
            shutil.rmtree(path) if path.is_dir() else path.unlink()

    def _copy_file(self, entry: os.DirEntry[str], target: Path, excluded_identities: Container[str]) -> None:
        file_identity = compute_file_identity(entry.stat())
        # Store only a hash, as there may be millions of files.
        key = hash((entry.path, file_identity))
        if key not in self._copied_keys and file_identity not in excluded_identities:
            (target / entry.name).unlink(missing_ok=True)
            shutil.copy2(entry.path, target / entry.name, follow_symlinks=False)
            self._copied_keys.add(key)
            self._counter.advance()
