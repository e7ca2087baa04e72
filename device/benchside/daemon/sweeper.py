"""Applies the retention rules, and returns the journal's free pages to the file system."""

import asyncio
import contextlib
import logging
import os
import re
from collections import defaultdict
from collections.abc import AsyncIterator
from functools import partial

import msgspec

from benchside.component import Component
from benchside.config import Config
from benchside.daemon.disk_monitor import DiskMonitor
from benchside.journal import retention
from benchside.journal.originals import delete_originals
from benchside.journal.settings import set_setting
from benchside.journal.writer import Journal
from benchside.storage.data_directory import get_result_path

log = logging.getLogger(__name__)

_SWEEP_INTERVAL_S = 3600
_DISK_FULL_SWEEP_INTERVAL_S = 60
_VACUUM_INTERVAL_S = 10
# Free space that the journal may retain for the temporary copies of ingested files.
_MAX_FREE_BYTES = 32 << 20
_RESULT_FILES_CURSOR_KEY = "retention.result_files"
_NUMBERED_RESULT_PATTERN = re.compile(rb"(.*)\.\d+\.json", re.S)


class RetentionSweeper(Component):
    def __init__(self, config: Config, journal: Journal, disk_monitor: DiskMonitor) -> None:
        self.config = config
        self._journal = journal
        self._disk_monitor = disk_monitor
        self._lock = asyncio.Lock()
        self._reconfigured = asyncio.Event()

    async def configure(self, config: Config) -> None:
        await super().configure(config)
        self._reconfigured.set()

    @contextlib.asynccontextmanager
    async def suspend(self) -> AsyncIterator[None]:
        """Prevent all deletions for the duration of the context."""
        async with self._lock:
            yield

    async def run(self) -> None:
        clock, last_sweep_at, needs_vacuum = self._journal.clock, None, False
        while True:
            interval_s = min(
                _DISK_FULL_SWEEP_INTERVAL_S if self._disk_monitor.is_full else _SWEEP_INTERVAL_S,
                self._get_min_retention_s(),
            )
            if (
                last_sweep_at is None
                or self._reconfigured.is_set()
                or clock.now() - last_sweep_at > interval_s
            ):
                self._reconfigured.clear()
                # An earlier release may have left image data in the journal's free pages.
                needs_vacuum |= await self._sweep() or last_sweep_at is None
                last_sweep_at = clock.now()
            free_bytes = retention.get_free_bytes(self._journal.reader)
            if needs_vacuum or free_bytes > (0 if self._disk_monitor.is_full else _MAX_FREE_BYTES):
                while await self._journal.execute_write(retention.vacuum_free_pages):
                    pass
                needs_vacuum = not await self._journal.checkpoint_wal()
            with contextlib.suppress(asyncio.TimeoutError):
                await asyncio.wait_for(self._reconfigured.wait(), min(max(interval_s, 1), _VACUUM_INTERVAL_S))

    def _get_min_retention_s(self) -> float:
        days = filter(None, msgspec.structs.astuple(self.config.retention))
        return float(min(days, default=1) * retention.DAY_S)

    async def _sweep(self) -> bool:
        """Delete expired data page by page, so that processing continues. Return whether an image was
        deleted.
        """
        image_count = result_file_count = 0
        after_id: int | None = 0
        while after_id is not None:
            async with self._lock:
                expired, after_id = retention.find_expired_images(
                    self._journal.reader,
                    self.config.retention,
                    now=self._journal.clock.now(),
                    after_id=after_id,
                )
                if removed_ids := [
                    image_id for image_id, path in expired if self._remove_file(image_id, path)
                ]:
                    await self._journal.execute_write(partial(delete_originals, image_ids=removed_ids))
                    image_count += len(removed_ids)
            await asyncio.sleep(0.01)
        while (count := await self._remove_result_file_page()) is not None:
            result_file_count += count
        if image_count or result_file_count:
            log.info("retention removed %d images and %d result files", image_count, result_file_count)
        return image_count > 0

    def _remove_file(self, image_id: int, path: bytes | None) -> bool:
        if path is None or retention.is_path_reused(self._journal.reader, image_id, path):
            return True
        root = os.fsencode(self.config.data_directory.root)
        try:
            with contextlib.suppress(FileNotFoundError):
                os.unlink(root + b"/" + path)
        except OSError:
            return False
        _remove_empty_directories(root, os.path.dirname(path))
        return True

    async def _remove_result_file_page(self) -> int | None:
        """Delete the next page of expired result files and return the count, or None if none have expired."""
        if (days := self.config.retention.result_files_days) is None:
            return None
        async with self._lock:
            cutoff = self._journal.clock.now() - days * retention.DAY_S
            after_id = int(self._journal.get_setting(_RESULT_FILES_CURSOR_KEY) or 0)
            if not (
                expired_results := retention.find_expired_results(
                    self._journal.reader, cutoff=cutoff, after_id=after_id
                )
            ):
                return None
            bodies_by_directory: dict[bytes, dict[bytes, set[bytes]]] = defaultdict(lambda: defaultdict(set))
            for _, relative_path, body in expired_results:
                if relative_path is not None:
                    directory, name = os.path.split(b"results/" + get_result_path(relative_path))
                    bodies_by_directory[directory][name].add(body + b"\n")
            root = os.fsencode(self.config.data_directory.root)
            count = sum(
                _remove_result_files(root, directory, bodies_by_name)
                for directory, bodies_by_name in bodies_by_directory.items()
            )
            await self._journal.execute_write(
                lambda db: set_setting(db, _RESULT_FILES_CURSOR_KEY, str(expired_results[-1][0]))
            )
        return count


def _remove_result_files(root: bytes, directory: bytes, bodies: dict[bytes, set[bytes]]) -> int:
    """Delete the files in `directory` whose content is in `bodies`, and return the count.

    Content is compared because a file name may have been reused.
    """
    path_prefix, count = root + b"/" + directory + b"/", 0

    def remove_if_matching(name: bytes, expected_bodies: set[bytes]) -> int:
        with contextlib.suppress(OSError), open(path_prefix + name, "rb") as file:
            if (body := file.read()) in expected_bodies:
                os.unlink(path_prefix + name)
                expected_bodies.remove(body)
                return 1
        return 0

    count += sum(remove_if_matching(name, expected_bodies) for name, expected_bodies in bodies.items())
    if any(bodies.values()) and os.path.isdir(path_prefix):
        for name in os.listdir(path_prefix):
            if (match := _NUMBERED_RESULT_PATTERN.fullmatch(name)) and bodies.get(match[1] + b".json"):
                count += remove_if_matching(name, bodies[match[1] + b".json"])
    _remove_empty_directories(root, directory)
    return count


def _remove_empty_directories(root: bytes, directory: bytes) -> None:
    """Remove `directory` and its empty parents to free their inodes. Per-model directories are kept."""
    with contextlib.suppress(OSError):
        while directory.count(b"/") > 1:
            os.rmdir(root + b"/" + directory)
            directory = os.path.dirname(directory)
