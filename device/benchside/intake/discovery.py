"""Discovers the files under a directory. inotify events reduce latency, and scans are authoritative.

Network shares produce no events and the event queue can overflow, so the directory is also scanned:
frequently for modified subdirectories, and in full as often as its size allows.
"""

import contextlib
import os
import time
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from inotify_simple import INotify, flags

from benchside.storage.safe_paths import is_ignored_name

_CREATED_MASK = flags.CREATE | flags.MOVED_TO
_WATCH_MASK = _CREATED_MASK | flags.MODIFY | flags.CLOSE_WRITE | flags.ATTRIB | flags.DELETE | flags.ONLYDIR
_MAX_PENDING_WALKS = 1000
# The pause after a scan is this multiple of its CPU time, which keeps idle CPU usage low.
_SCAN_PAUSE_FACTOR = 700
_SCAN_PAUSE_PER_FILE_S = 0.001
_MAX_INCREMENTAL_SCAN_PAUSE_S = 30
# Some file systems have a 2 s mtime resolution, so a more recent mtime may hide a later modification.
_MTIME_TOLERANCE_NS = 3_000_000_000


class FileEvent(NamedTuple):
    path: bytes
    renamed: bool


class ScanSummary(NamedTuple):
    """The outcome of a full scan."""

    file_count: int
    error: OSError | None


class FileDiscovery:
    def __init__(self, root: bytes, *, scan_s: float) -> None:
        self.scan_s = scan_s
        self.open_for_writing: set[bytes] = set()
        self.scan_summary: ScanSummary | None = None
        """Set after each full scan. The caller reads and clears it."""
        self.unvisited_count = 0
        """The number of files that the current scan has yet to yield."""
        self._root = root
        self._watched_directories: dict[int, bytes] = {}
        self._directory_mtimes: dict[bytes, int | None] = {}
        self._walks: deque[Iterator[bytes]] = deque()
        self._error: OSError | None = None
        self._next_scan = self._next_full_scan = 0.0
        try:
            self._inotify: INotify | None = INotify(nonblocking=True)
        except OSError:
            self._inotify = None

    def get_descriptors(self) -> list[int]:
        return [] if self._inotify is None else [self._inotify.fileno()]

    def close(self) -> None:
        if self._inotify is not None:
            self._inotify.close()

    def request_full_scan(self) -> None:
        self._next_scan = self._next_full_scan = 0.0

    def get_seconds_until_scan(self) -> float:
        return 0 if self._walks else self._next_scan - time.monotonic()

    def read_events(self) -> Iterator[FileEvent]:
        """Yield the files that inotify has reported since the last call."""
        for event in self._inotify.read(timeout=0) if self._inotify else ():
            name = os.fsencode(event.name)
            if event.mask & flags.Q_OVERFLOW:
                self.open_for_writing.clear()
                self.request_full_scan()
            elif event.mask & flags.IGNORED:
                self._watched_directories.pop(event.wd, None)
            elif name and event.wd in self._watched_directories and not is_ignored_name(name):
                yield from self._handle_event(event.mask, self._watched_directories[event.wd] + name)

    def _handle_event(self, mask: int, path: bytes) -> Iterator[FileEvent]:
        if mask & flags.ISDIR:
            if len(self._walks) >= _MAX_PENDING_WALKS:
                self.request_full_scan()
            elif mask & _CREATED_MASK:
                self._walks.appendleft(self._walk_directories([path + b"/"]))
        elif mask & flags.MODIFY:
            self.open_for_writing.add(path)
        else:
            if not mask & flags.ATTRIB:
                self.open_for_writing.discard(path)
            if not mask & flags.DELETE:
                yield FileEvent(path, renamed=bool(mask & flags.MOVED_TO))

    def get_next_path(self) -> bytes | None:
        """Return the next file of a scan, or None if none is due. A scan advances only through this call."""
        if not self._walks and time.monotonic() >= self._next_scan:
            self._walks.append(self._scan())
        while self._walks:
            if (path := next(self._walks[0], None)) is not None:
                return path
            self._walks.popleft()
        return None

    def _scan(self) -> Iterator[bytes]:
        is_full_scan = time.monotonic() >= self._next_full_scan
        self._next_scan = float("inf")
        start_cpu_s = time.thread_time()
        if is_full_scan:
            self._next_full_scan = float("inf")
            self._error = None
            self._directory_mtimes.clear()
        modified_directories = [
            directory
            for directory, mtime_ns in self._directory_mtimes.items()
            if mtime_ns is None or mtime_ns != self._get_reliable_mtime(directory)
        ]
        checking_s = time.thread_time() - start_cpu_s
        file_count = 0
        for path in self._walk_directories([b""] if is_full_scan else modified_directories):
            file_count += 1
            yield path
        now = time.monotonic()
        if is_full_scan:
            self.scan_summary = ScanSummary(file_count, self._error)
            cpu_pause_s = max(self.scan_s, _SCAN_PAUSE_FACTOR * (time.thread_time() - start_cpu_s))
            # With a backlog, the CPU time was spent reading files and does not predict the next scan's cost.
            self._next_full_scan = min(self._next_full_scan, now + min(cpu_pause_s, 60 + file_count / 50))
        # A backlog stays in its directory until it is processed, and must not be rescanned continuously.
        cpu_pause_s = max(_SCAN_PAUSE_FACTOR * checking_s, file_count * _SCAN_PAUSE_PER_FILE_S)
        pause_s = max(self.scan_s, min(cpu_pause_s, _MAX_INCREMENTAL_SCAN_PAUSE_S))
        self._next_scan = min(self._next_scan, now + pause_s)

    def _walk_directories(self, directories: list[bytes]) -> Iterator[bytes]:
        while directories:
            directory = directories.pop()
            self._add_watch(directory)
            self._directory_mtimes[directory] = self._get_reliable_mtime(directory)
            try:
                yield from self._list_directory(directory, directories)
            except OSError as error:
                if directory and isinstance(error, FileNotFoundError | NotADirectoryError):
                    self._directory_mtimes.pop(directory, None)
                else:
                    self._directory_mtimes[directory] = None
                    self._error = error

    def _list_directory(self, directory: bytes, directories: list[bytes]) -> Iterator[bytes]:
        absolute_path = self._root + b"/" + directory
        with os.scandir(absolute_path) as entries:
            remaining_count = sum(not entry.is_dir(follow_symlinks=False) for entry in entries)
        self.unvisited_count += remaining_count
        try:
            with os.scandir(absolute_path) as entries:
                for entry in entries:
                    if entry.is_dir(follow_symlinks=False):
                        subdirectory = directory + entry.name + b"/"
                        if subdirectory not in self._directory_mtimes and not is_ignored_name(entry.name):
                            directories.append(subdirectory)
                        continue
                    if remaining_count:
                        remaining_count, self.unvisited_count = remaining_count - 1, self.unvisited_count - 1
                    if not is_ignored_name(entry.name):
                        yield directory + entry.name
        finally:
            self.unvisited_count -= remaining_count

    def _get_reliable_mtime(self, directory: bytes) -> int | None:
        """Return the mtime of `directory` in nanoseconds, or None if it is unavailable or too recent."""
        try:
            mtime_ns = os.stat(self._root + b"/" + directory).st_mtime_ns
        except OSError:
            return None
        return mtime_ns if abs(time.time_ns() - mtime_ns) > _MTIME_TOLERANCE_NS else None

    def _add_watch(self, directory: bytes) -> None:
        # The inotify watch limit was reached, or the directory was just deleted. Scans cover both cases.
        with contextlib.suppress(OSError):
            if self._inotify is not None:
                self._watched_directories[
                    self._inotify.add_watch(self._root + b"/" + directory, _WATCH_MASK)
                ] = directory
