"""The thread that reads one intake directory. A hung network share blocks only this thread."""

import errno
import hashlib
import heapq
import os
import queue
import select
import sqlite3
import stat
import threading
import time
from collections import OrderedDict
from dataclasses import dataclass
from typing import Protocol

from benchside.config import Config
from benchside.errors import InputRejectedError
from benchside.imaging.containers import Container, detect_container
from benchside.intake.discovery import FileDiscovery
from benchside.intake.preallocation import ZeroPattern, detect_zero_pattern
from benchside.journal import seen_files
from benchside.journal.clock import MonotonicClock
from benchside.journal.images import PendingQueue, get_pending_queue
from benchside.reasons import Reason
from benchside.storage.safe_paths import compute_file_identity, open_parent_directory

# Limits on the files held in memory until they are committed to the journal.
_MAX_UNCOMMITTED_FILES = 256
_MAX_UNCOMMITTED_BYTES = 16 << 20
_BATCH_SIZE = 32
_MAX_QUEUED_EVENTS = 50_000
_MIN_FILE_AGE_S = 0.025
_RECHECK_INTERVAL_S = 1.0
_ZERO_RUN_DEBOUNCE_S = 3.0
_CAPACITY_POLL_INTERVAL_S = 0.05
_HANG_TIMEOUT_S = 60


@dataclass(slots=True)
class DiscoveredFile:
    path: bytes
    fingerprint: str
    size: int
    queue: PendingQueue
    received: float
    previous: "DiscoveredFile | seen_files.SeenFile | None"
    """The previous file with this name."""
    incomplete_deadline: float | None = None
    """The monotonic time before which the file must not be rejected as incomplete."""
    data: bytes | None = None
    sha256: str | None = None
    rejection: InputRejectedError | None = None
    image_id: int | None = None
    """Set by the listener."""


class ReaderListener(Protocol):
    """Callbacks that are invoked on the reader thread."""

    def has_capacity(self, queue: PendingQueue) -> bool: ...

    def on_files_read(self, files: list[DiscoveredFile]) -> None:
        """Handle `files`. Each must be passed to `DirectoryReader.release_file` once it is committed."""

    def on_file_touched(self, seen_file: seen_files.SeenFile) -> None:
        """Handle a known file whose timestamps changed but whose content did not."""

    def on_files_deleted(self, files: list[seen_files.SeenFile]) -> None: ...


@dataclass(slots=True)
class _DebounceState:
    """The state of a file that has been discovered but not yet ingested."""

    size: int
    ctime_ns: int
    changed_at: float
    """The monotonic time of its last change."""
    debounce_s: float = 0
    """The seconds after `changed_at` during which it is not read."""
    sha256: str | None = None
    is_preallocated: bool = False
    """Its content has changed while its size has not."""
    container: Container | None = None


class DirectoryReader:
    def __init__(
        self,
        root: bytes,
        name: str,
        journal: sqlite3.Connection,
        clock: MonotonicClock,
        listener: ReaderListener,
        config: Config,
    ) -> None:
        self.error: str | None = None
        self._discovery = FileDiscovery(root, scan_s=config.folders.scan_s)
        self._root = root
        self._name = name
        self._journal = journal
        self._clock = clock
        self._listener = listener
        self._stopping = self._waiting_for_capacity = self._scan_finds_new = False
        self._wakeup_lock = threading.Lock()
        self._wakeup_fd = os.eventfd(0, os.EFD_NONBLOCK | os.EFD_CLOEXEC)
        self._released: queue.SimpleQueue[DiscoveredFile] = queue.SimpleQueue()
        self._uncommitted_files: dict[bytes, DiscoveredFile] = {}
        self._uncommitted_bytes = 0
        self._batch: list[DiscoveredFile] = []
        self._ready_paths: OrderedDict[bytes, bool] = OrderedDict()
        self._recheck_times: dict[bytes, float] = {}
        self._recheck_heap: list[tuple[float, bytes]] = []
        self._debounce_states: dict[bytes, _DebounceState] = {}
        self._next_incomplete_poll = 0.0
        self._device: int | None = None
        self._busy_since: float | None = None
        self.configure(config)

    def configure(self, config: Config) -> None:
        self._limits, self._incomplete_s = config.limits, config.folders.incomplete_s
        self._discovery.scan_s = config.folders.scan_s

    @property
    def is_hung(self) -> bool:
        since = self._busy_since
        return since is not None and time.monotonic() - since > _HANG_TIMEOUT_S

    @property
    def backlog_count(self) -> int:
        """The approximate number of unread files.

        Files in a scan of a watched directory are not counted, since most of them are old.
        """
        scanning = self._name == seen_files.INBOX_NAME and self._scan_finds_new
        return max(len(self._ready_paths), self._discovery.unvisited_count if scanning else 0)

    def has_settling_files(self, container: Container) -> bool:
        """Return whether a file in the format `container` is deferred because it may still be written."""
        return any(wait.container == container for wait in list(self._debounce_states.values()))

    def release_file(self, file: DiscoveredFile) -> None:
        """Remove `file`, which is now committed, from the in-memory limits. Thread-safe."""
        self._released.put(file)
        if self._waiting_for_capacity:
            self._waiting_for_capacity = False
            with self._wakeup_lock:
                if not self._stopping:
                    os.eventfd_write(self._wakeup_fd, 1)

    def stop(self) -> None:
        with self._wakeup_lock:
            os.eventfd_write(self._wakeup_fd, 1)
            self._stopping = True

    def run(self) -> None:
        poller = select.poll()
        for descriptor in (self._wakeup_fd, *self._discovery.get_descriptors()):
            poller.register(descriptor, select.POLLIN)
        while not self._stopping:
            self._busy_since = None
            ready_events = poller.poll(max(self._compute_poll_timeout(), 0) * 1000)
            self._busy_since = time.monotonic()
            for descriptor, _ in ready_events:
                if descriptor == self._wakeup_fd:
                    os.eventfd_read(self._wakeup_fd)
                else:
                    self._process_events()
            self._process_released_files()
            self._enqueue_due_rechecks()
            self._read_batch()
            if self._discovery.scan_summary is not None:
                self._process_scan_summary()
        with self._wakeup_lock:
            os.close(self._wakeup_fd)
        self._discovery.close()
        self._journal.close()

    def _has_capacity(self, queue: PendingQueue) -> bool:
        is_within_memory_limit = (
            len(self._uncommitted_files) < _MAX_UNCOMMITTED_FILES
            and self._uncommitted_bytes < _MAX_UNCOMMITTED_BYTES
        )
        return is_within_memory_limit and self._listener.has_capacity(queue)

    def _compute_poll_timeout(self) -> float:
        timeout_s = 0 if self._ready_paths else self._discovery.get_seconds_until_scan()
        if timeout_s <= 0 and not self._has_capacity(
            PendingQueue.FILES if self._ready_paths else PendingQueue.BACKLOG
        ):
            self._waiting_for_capacity = True
            return _CAPACITY_POLL_INTERVAL_S if self._released.empty() else 0
        due_at = (
            min(self._recheck_heap[0][0], self._next_incomplete_poll)
            if self._recheck_heap
            else self._next_incomplete_poll
        )
        return min(timeout_s, due_at - self._clock.now())

    def _process_events(self) -> None:
        for path, renamed in self._discovery.read_events():
            if len(self._ready_paths) < _MAX_QUEUED_EVENTS:
                self._ready_paths[path] = renamed
            else:
                self._discovery.request_full_scan()

    def _process_released_files(self) -> None:
        while not self._released.empty():
            file = self._released.get()
            self._uncommitted_bytes -= file.size if file.sha256 else 0
            if self._uncommitted_files.get(file.path) is file:
                del self._uncommitted_files[file.path]

    def _enqueue_due_rechecks(self) -> None:
        now = self._clock.now()
        if now >= self._next_incomplete_poll:
            # The journal lists the files that were read and proved to be partially written.
            self._next_incomplete_poll = now + min(self._incomplete_s / 4, 15)
            for seen_file in seen_files.list_incomplete_files(self._journal, self._name):
                self._schedule_recheck(seen_file.path, (seen_file.retry_at or 0) - now)
        while self._recheck_heap and self._recheck_heap[0][0] <= now:
            due_at, path = heapq.heappop(self._recheck_heap)
            if self._recheck_times.get(path) == due_at:
                del self._recheck_times[path]
                self._ready_paths.setdefault(path, False)

    def _read_batch(self) -> None:
        """Check up to `_BATCH_SIZE` files. Files from events have priority over a scan's backlog."""
        for _ in range(_BATCH_SIZE):
            queue = PendingQueue.FILES if self._ready_paths else PendingQueue.BACKLOG
            if not self._has_capacity(queue):
                break
            path, renamed = (
                self._ready_paths.popitem(last=False)
                if self._ready_paths
                else (self._discovery.get_next_path(), False)
            )
            if path is None:
                break
            try:
                self._check_file(path, queue, renamed=renamed)
            except (FileNotFoundError, NotADirectoryError):
                self._debounce_states.pop(path, None)
                self._discovery.open_for_writing.discard(path)
            except OSError as error:
                self.error = f"cannot be read: {error.strerror}"
                self._schedule_recheck(path, 10)
        if self._batch:
            self._listener.on_files_read(self._batch)
            self._batch = []

    def _schedule_recheck(self, path: bytes, delay_s: float) -> None:
        due_at = self._clock.now() + delay_s
        if due_at < self._recheck_times.get(path, float("inf")):
            self._recheck_times[path] = due_at
            heapq.heappush(self._recheck_heap, (due_at, path))

    def _compute_fingerprint(self, file_stat: os.stat_result) -> str:
        # A network share may assign new inode numbers at each mount.
        is_watched = self._name != seen_files.INBOX_NAME
        return (
            f"{file_stat.st_size}:{file_stat.st_mtime_ns}:{file_stat.st_ctime_ns}"
            if is_watched
            else compute_file_identity(file_stat)
        )

    def _check_file(self, path: bytes, queue: PendingQueue, *, renamed: bool) -> None:
        # Query the journal before `lstat`: an inbox file's row is deleted only after the file is moved.
        previous = self._uncommitted_files.get(path) or seen_files.find_file(self._journal, self._name, path)
        file_stat = os.lstat(self._root + b"/" + path)
        file = DiscoveredFile(
            path, self._compute_fingerprint(file_stat), file_stat.st_size, queue, time.time(), previous
        )
        is_known = previous is not None and previous.fingerprint == file.fingerprint
        retry_at = previous.retry_at if is_known and isinstance(previous, seen_files.SeenFile) else None
        if queue == PendingQueue.BACKLOG:
            self._scan_finds_new = not is_known
        if retry_at is not None:
            if retry_at <= self._clock.now() and self._read_file(file, file_stat, allow_holes=True):
                self._add_to_batch(file)
        elif is_known or stat.S_ISDIR(file_stat.st_mode):
            self._discovery.open_for_writing.discard(path)
        elif self._read_if_ready(file, file_stat, renamed=renamed):
            self._add_to_batch(file)

    def _add_to_batch(self, file: DiscoveredFile) -> None:
        self._debounce_states.pop(file.path, None)
        self._discovery.open_for_writing.discard(file.path)
        previous = file.previous
        if (
            self._name == seen_files.INBOX_NAME
            or previous is None
            or not file.sha256
            or file.sha256 != previous.sha256
        ):
            self._uncommitted_files[file.path] = file
            self._uncommitted_bytes += file.size if file.sha256 else 0
            self._batch.append(file)
        elif isinstance(previous, seen_files.SeenFile) and self._is_processed(previous):
            self._listener.on_file_touched(previous._replace(fingerprint=file.fingerprint))
        else:
            self._schedule_recheck(file.path, _RECHECK_INTERVAL_S)

    def _is_processed(self, seen_file: seen_files.SeenFile) -> bool:
        """Return whether the image of `seen_file` is no longer pending.

        A pending image may still be marked incomplete, and that update must not be overwritten.
        """
        return seen_file.image_id is None or get_pending_queue(self._journal, seen_file.image_id) is None

    def _update_debounce_state(self, file: DiscoveredFile, file_stat: os.stat_result) -> _DebounceState:
        # Copying tools set mtime arbitrarily, so ctime is used.
        debounce, now = self._debounce_states.get(file.path), self._clock.now()
        if debounce is None or debounce.size != file_stat.st_size:
            # A network share's timestamps come from another machine's clock, so they do not give the file's
            # age.
            can_trust_ctime = (
                debounce is None
                and self._name == seen_files.INBOX_NAME
                and file.queue == PendingQueue.BACKLOG
            )
            unchanged_s = max(file.received - file_stat.st_ctime, 0) if can_trust_ctime else 0
            debounce = self._debounce_states[file.path] = _DebounceState(
                file_stat.st_size, file_stat.st_ctime_ns, now - unchanged_s
            )
        elif debounce.ctime_ns != file_stat.st_ctime_ns:
            debounce.ctime_ns, debounce.changed_at, debounce.debounce_s = file_stat.st_ctime_ns, now, 0
        return debounce

    def _read_if_ready(self, file: DiscoveredFile, file_stat: os.stat_result, *, renamed: bool) -> bool:
        debounce, age_s = self._update_debounce_state(file, file_stat), file.received - file_stat.st_ctime
        unchanged_s = self._clock.now() - debounce.changed_at
        is_before_deadline = unchanged_s < self._incomplete_s
        file.incomplete_deadline = debounce.changed_at + self._incomplete_s if is_before_deadline else None
        if not renamed and 0 <= age_s < _MIN_FILE_AGE_S:
            self._schedule_recheck(file.path, _MIN_FILE_AGE_S - age_s)
            return False
        is_deferred = unchanged_s < debounce.debounce_s or file.path in self._discovery.open_for_writing
        if not (is_before_deadline and is_deferred) and self._read_file(
            file, file_stat, allow_holes=renamed or not is_before_deadline
        ):
            debounce.debounce_s = (
                self._compute_debounce_delay(file, debounce) if is_before_deadline and not renamed else 0
            )
            if unchanged_s >= debounce.debounce_s:
                return True
        self._schedule_recheck(
            file.path, min(max(self._incomplete_s - unchanged_s, _MIN_FILE_AGE_S), _RECHECK_INTERVAL_S)
        )
        return False

    def _compute_debounce_delay(self, file: DiscoveredFile, debounce: _DebounceState) -> float:
        """Return the seconds for which `file`, given its content, must be unchanged before ingestion."""
        debounce.is_preallocated |= debounce.sha256 not in (None, file.sha256)
        debounce.sha256, debounce.container = file.sha256, detect_container(file.data or b"")
        zero_pattern = detect_zero_pattern(file.data or b"")
        if zero_pattern == ZeroPattern.NONE:
            return 0
        return (
            self._incomplete_s
            if zero_pattern == ZeroPattern.TRUNCATED or debounce.is_preallocated
            else _ZERO_RUN_DEBOUNCE_S
        )

    def _read_file(self, file: DiscoveredFile, file_stat: os.stat_result, *, allow_holes: bool) -> bool:
        """Set `file.data` or `file.rejection`. Return False if the file is still being written."""
        try:
            if not stat.S_ISREG(file_stat.st_mode):
                raise InputRejectedError(
                    Reason.NOT_A_FILE, "this is a link or a special file; put the image itself here"
                )
            self._limits.check_file_size(file_stat.st_size)
            with open_parent_directory(self._root, file.path) as (directory_fd, name):
                descriptor = os.open(name, os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK, dir_fd=directory_fd)
        except InputRejectedError as rejection:
            file.rejection = rejection
            return True
        except PermissionError:
            file.rejection = InputRejectedError(
                Reason.UNREADABLE, "the daemon has no permission to read the file"
            )
            return file.incomplete_deadline is None
        try:
            if self._compute_fingerprint(os.fstat(descriptor)) != file.fingerprint:
                return False
            # A preallocating writer may leave sparse holes, and a BMP with holes decodes without error.
            if not allow_holes and file.size and _has_hole(descriptor, file.size):
                return False
            file.data = os.read(descriptor, file.size)
            file.sha256 = hashlib.sha256(file.data).hexdigest()
            stat_after_read = os.fstat(descriptor)
            # If the path has been replaced meanwhile, the descriptor still refers to the file that was read.
            is_unchanged = (stat_after_read.st_size, stat_after_read.st_mtime_ns) == (
                file_stat.st_size,
                file_stat.st_mtime_ns,
            )
            return is_unchanged and len(file.data) == file.size
        finally:
            os.close(descriptor)

    def _process_scan_summary(self) -> None:
        """After a full scan, report an unreadable or unmounted directory, and report deleted files."""
        scan_summary, self._discovery.scan_summary = self._discovery.scan_summary, None
        assert scan_summary is not None
        self.error = f"cannot be read: {scan_summary.error.strerror}" if scan_summary.error else None
        if self.error is None and self._name != seen_files.INBOX_NAME:
            try:
                device = os.stat(self._root).st_dev
            except OSError:
                return
            if not scan_summary.file_count:
                # An unmounted share looks like an empty directory, so no rows are deleted.
                self.error = "is not mounted" if self._device not in (None, device) else None
                return
            self._device = device
        if (
            self.error is None
            and seen_files.count_files(self._journal, self._name) != scan_summary.file_count
        ):
            files = seen_files.iter_files(self._journal, self._name)
            if deleted_files := [file for file in files if _is_deleted(self._root + b"/" + file.path)]:
                self._listener.on_files_deleted(deleted_files)


def _has_hole(descriptor: int, size: int) -> bool:
    hole_offset = os.lseek(descriptor, 0, os.SEEK_HOLE)
    os.lseek(descriptor, 0, os.SEEK_SET)
    return hole_offset < size


def _is_deleted(path: bytes) -> bool:
    try:
        os.lstat(path)
    except OSError as error:
        return error.errno in (errno.ENOENT, errno.ENOTDIR)
    return False
