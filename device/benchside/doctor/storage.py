"""Checks the data directory, the watched directories and the disk, with the daemon user's permissions."""

import os
import pwd
import shlex
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from benchside.config import Config, WatchedDirectory
from benchside.doctor.finding import Finding
from benchside.errors import BenchsideError
from benchside.imaging.limits import MIB
from benchside.journal import integrity, usage
from benchside.journal.clock import MonotonicClock
from benchside.journal.database import open_journal_readonly
from benchside.journal.retention import StoredImageTotals
from benchside.runtime.progress import show_progress
from benchside.storage.data_directory import DataDirectory

_READ_ACCESS, _WRITE_ACCESS = os.R_OK | os.X_OK, os.R_OK | os.W_OK | os.X_OK


def check_directories(config: Config) -> Iterator[Finding]:
    data_directory = config.data_directory
    if os.path.isdir(data_directory.root):
        yield from list(_check_data_directory(data_directory)) or [
            Finding("ok", "folders.data", f"{data_directory.root} is valid")
        ]
    elif (ancestor := _find_existing_ancestor(data_directory.root)).is_dir() and os.access(
        ancestor, _WRITE_ACCESS
    ):
        yield Finding(
            "note", "folders.new", f"{data_directory.root} will be created when the daemon first starts"
        )
    else:
        fix = "create it for the daemon's user, or set another with --data or in the config"
        yield Finding(
            "problem",
            "folders.missing",
            f"{data_directory.root} is not a directory and cannot be created",
            fix,
        )
    owner_stat = data_directory.root.stat() if os.path.isdir(data_directory.root) else None
    for watch in config.watch:
        yield _check_watched_directory(watch, owner_stat)


def check_disk(config: Config) -> Iterator[Finding]:
    filesystem_stats, min_free_mib = (
        os.statvfs(_find_existing_ancestor(config.data_directory.root)),
        config.disk.min_free_mib,
    )
    free_mib, (growth_rates, stored_totals) = (
        filesystem_stats.f_bavail * filesystem_stats.f_frsize / MIB,
        _measure_usage(config),
    )
    days_left = usage.estimate_days_left(growth_rates, filesystem_stats, min_free_mib=min_free_mib)
    message = f"{free_mib:,.0f} MiB are free; intake pauses below {min_free_mib:,.0f}"
    if days_left is not None:
        message += f"; at the last week's rate, space or inodes run out in about {days_left:,} days"
    fix = f"free some space, move {config.data_directory.done} to an archive, or set retention in the config"
    if filesystem_stats.f_files and filesystem_stats.f_favail < usage.MIN_FREE_INODES:
        yield Finding(
            "problem",
            "disk.no_inodes",
            f"the disk has room for only {filesystem_stats.f_favail} more files",
            fix,
        )
    elif free_mib < min_free_mib:
        yield Finding("problem", "disk.full", message, fix)
    elif free_mib < 4 * min_free_mib or (days_left is not None and days_left < usage.WARNING_DAYS_LEFT):
        yield Finding("warning", "disk.low", message, fix)
    else:
        yield Finding("ok", "disk.free", message)
    for category, retention_days in config.retention.days_by_category.items():
        if category in stored_totals and stored_totals[category].images:
            description = (
                f"{stored_totals[category].images:,} {category} images ({stored_totals[category].mib:,.0f} "
                "MiB) are kept"
            )
            if retention_days:
                yield Finding("ok", f"disk.{category}", f"{description} for {retention_days:g} days")
            else:
                key = "days" if category == "answered" else f"{category}_days"
                yield Finding(
                    "note",
                    f"disk.{category}",
                    f"{description} indefinitely",
                    f"to expire them, set retention.{key}",
                )


def _measure_usage(config: Config) -> tuple[list[usage.GrowthRate], dict[str, StoredImageTotals]]:
    try:
        with closing(open_journal_readonly(config.data_directory)) as db:
            return usage.measure_growth_rates(
                db, config.retention, now=MonotonicClock(db).now()
            ), usage.count_stored_images(db)
    except (BenchsideError, OSError, sqlite3.Error):
        # `check_directories` has already reported the cause.
        return [], {}


def _check_data_directory(data_directory: DataDirectory) -> Iterator[Finding]:
    owner_stat = data_directory.root.stat()
    if not os.access(data_directory.root, _READ_ACCESS):
        fix = f"sudo usermod -aG {data_directory.root.group()} $USER; log in again"
        yield Finding(
            "problem", "folders.not_in_group", f"you have no permission to read {data_directory.root}", fix
        )
        return
    if os.statvfs(data_directory.root).f_flag & os.ST_RDONLY:
        fix = "`sudo dmesg` shows whether a disk error made it so"
        yield Finding(
            "problem", "folders.read_only", f"{data_directory.root} is on a read-only file system", fix
        )
    if owner_stat.st_mode & stat.S_IXOTH and any(
        path.exists() and path.stat().st_mode & 0o007
        for path in (data_directory.inbox, data_directory.results, data_directory.done)
    ):
        message = f"every user of this machine can read {data_directory.root}"
        yield Finding("warning", "folders.open", message, f"chmod o-rwx {data_directory.root}")
    yield from _check_journal(data_directory, owner_stat)
    standard_directories = (
        data_directory.results,
        data_directory.done,
        data_directory.rejected,
        data_directory.models,
        data_directory.inbox,
    )
    inbox_subdirectories = (
        Path(ancestor, name) for ancestor, names, _ in os.walk(data_directory.inbox) for name in names
    )
    for path in (*standard_directories, *inbox_subdirectories):
        if path.is_dir() and not path.is_symlink() and not _has_access(owner_stat, path, _WRITE_ACCESS):
            yield _make_unwritable_finding(data_directory, path)
            return


def _check_journal(data_directory: DataDirectory, owner_stat: os.stat_result) -> Iterator[Finding]:
    try:
        if not data_directory.journal.exists():
            integrity.raise_if_journal_lost(data_directory)
            return
        if not _has_access(owner_stat, data_directory.journal, os.R_OK | os.W_OK):
            yield _make_unwritable_finding(data_directory, data_directory.journal)
        with (
            closing(open_journal_readonly(data_directory, skip_migration=True)) as db,
            show_progress("checking the journal") as counter,
        ):
            integrity.check_integrity(db, data_directory, counter.advance)
    except integrity.JournalCorruptError as error:
        yield Finding(
            "problem",
            "folders.journal",
            error.diagnosis,
            f"stop the daemon, {integrity.RECOVERY_INSTRUCTIONS}",
        )
    except (BenchsideError, sqlite3.Error) as error:
        yield Finding("problem", "folders.journal", str(error), "journalctl -u benchside, and `sudo dmesg`")


def _make_unwritable_finding(data_directory: DataDirectory, path: Path) -> Finding:
    fix = f"sudo chown -R --reference={shlex.quote(str(data_directory.root))} {shlex.quote(str(path))}"
    return Finding("problem", "folders.unwritable", f"the daemon may not write {path}", fix)


def _check_watched_directory(watch: WatchedDirectory, owner_stat: os.stat_result | None) -> Finding:
    name = f"the watched folder {watch.name}, {watch.path},"
    if not os.path.isdir(watch.path):
        return Finding(
            "problem", "folders.watch_missing", f"{name} does not exist", "mount it, or correct its path"
        )
    parents = watch.path.absolute().parents
    if owner_stat and not (
        _has_access(owner_stat, watch.path, _READ_ACCESS)
        and all(_has_access(owner_stat, parent, os.X_OK) for parent in parents)
    ):
        fix = (
            f"let user {owner_stat.st_uid} read it and traverse its parents; for a share, mount it with uid="
        )
        return Finding("problem", "folders.watch_unreadable", f"{name} is not readable by the daemon", fix)
    if os.access(watch.path, _READ_ACCESS) and not any(watch.path.iterdir()):
        fix = "if it is a share, see that it is mounted"
        return Finding("warning", "folders.watch_empty", f"{name} is empty", fix)
    return Finding("ok", "folders.watch", f"{name} can be read")


def _has_access(owner_stat: os.stat_result, path: Path, mode: int) -> bool:
    """Return whether the data directory's owner, who is the daemon's user, has `mode` access to `path`."""
    if owner_stat.st_uid == os.geteuid():
        return os.access(path, mode)
    path_stat = path.stat()
    if path_stat.st_uid == owner_stat.st_uid:
        return (path_stat.st_mode >> 6) & mode == mode
    # With an ACL, the group bits are the mask: the most access that it can grant.
    uses_group_bits = path_stat.st_gid in _get_group_ids(
        owner_stat
    ) or "system.posix_acl_access" in os.listxattr(path)
    return (
        owner_stat.st_uid == 0
        or (path_stat.st_mode >> 3 if uses_group_bits else path_stat.st_mode) & mode == mode
    )


def _get_group_ids(owner_stat: os.stat_result) -> list[int]:
    try:
        return os.getgrouplist(pwd.getpwuid(owner_stat.st_uid).pw_name, owner_stat.st_gid)
    except KeyError:
        return [owner_stat.st_gid]


def _find_existing_ancestor(path: Path) -> Path:
    return next(parent for parent in (path, *path.parents) if os.path.exists(parent))
