"""Writes result files, and moves inbox files to `done` or `rejected`.

Each step is idempotent, so it can be repeated after a crash. One file system sync makes a second of steps
durable. Only then are their messages marked as delivered and the journal's copies of their images deleted.
"""

import asyncio
import contextlib
import logging
import os
import shutil
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from sqlite3 import Connection

from benchside.component import Component
from benchside.delivery.disk import move_file, sync_file_systems
from benchside.delivery.superseded import find_result_file, remove_count_file
from benchside.journal import seen_files
from benchside.journal.originals import record_original_paths
from benchside.journal.outbox import (
    CountFileAddress,
    FileAddress,
    Outbox,
    OutboxMessage,
    RelocatedResultAddress,
    ResultFileAddress,
    SupersededResultAddress,
    decode_file_address,
)
from benchside.storage.data_directory import COUNT_FILE_NAME, DataDirectory, get_result_path
from benchside.storage.safe_paths import (
    ensure_real_directory,
    find_unused_number,
    find_unused_path,
    make_numbered_path_factory,
    open_parent_directory,
    read_file_identity,
)

log = logging.getLogger(__name__)

_SYNC_DELAY_S = 1.0
_RETRY_DELAY_S = 2.0
_BATCH_SIZE = 64


@dataclass(slots=True)
class _FileOperation:
    message: OutboxMessage
    address: FileAddress
    moved_to: bytes | None = None
    moved_identity: str | None = None
    """The moved file's identity, which changes if another process is still writing to it."""


class FileDelivery(Component):
    def __init__(self, data_directory: DataDirectory, outbox: Outbox) -> None:
        self.error: str | None = None
        self.unmovable_count = 0
        """The number of inbox files that have a result but are in a directory that the daemon cannot write
        to.
        """
        self._root, self._inbox, self._results, self._done, self._rejected = map(
            os.fsencode,
            (
                data_directory.root,
                data_directory.inbox,
                data_directory.results,
                data_directory.done,
                data_directory.rejected,
            ),
        )
        self._outbox = outbox
        self._loop = asyncio.get_running_loop()
        self._unsynced_operations: list[_FileOperation] = []
        self._unsynced_paths: set[bytes] = set()
        self._failed_paths: set[bytes] = set()
        self._directory_cache: dict[tuple[bytes, bytes], bytes] = {}
        self._delivery_lock = asyncio.Lock()
        self._sync_lock = asyncio.Lock()
        self._sync_needed = asyncio.Event()
        self._retry_at: float | None = None
        self._retry_delay_s = _RETRY_DELAY_S
        self._logged_error: str | None = None

    @property
    def warnings(self) -> list[str]:
        return ["inbox files cannot be moved (chmod -R g+w their folder)"] if self.unmovable_count else []

    async def stop(self) -> None:
        await self.sync_files()

    async def run(self) -> None:
        await asyncio.gather(self._run_delivery_loop(), self._run_sync_loop())

    async def deliver_batch(self) -> None:
        """Execute the next `_BATCH_SIZE` outbox messages in order."""
        if self._retry_at is not None and self._loop.time() >= self._retry_at:
            self._retry_delay_s = _RETRY_DELAY_S + self.unmovable_count / 100
            self._logged_error, self._retry_at, self.error, self.unmovable_count = self.error, None, None, 0
            self._failed_paths.clear()
            self._outbox.rewind()
        messages = self._outbox.take_messages(_BATCH_SIZE)
        self._directory_cache.clear()
        for message in messages:
            address = decode_file_address(message.address)
            if isinstance(address, ResultFileAddress) and address.relative_path in self._unsynced_paths:
                # If both were replayed after a crash, the earlier message would mistake this result for an
                # older one.
                await self.sync_files()
                while not await self._outbox.flush():
                    await asyncio.sleep(_RETRY_DELAY_S)
                self._directory_cache.clear()
            self._attempt_operation(_FileOperation(message, address))
        if len(messages) == _BATCH_SIZE:
            self._outbox.wake()

    async def sync_files(self) -> None:
        """Make all operations so far durable, and mark their messages as delivered."""
        async with self._sync_lock:
            if not (batch := self._unsynced_operations.copy()):
                return
            try:
                await asyncio.to_thread(sync_file_systems, self._results, self._done, self._rejected)
            except OSError as error:
                for operation in batch:
                    self._handle_failure(operation, error)
            else:
                self._mark_delivered(batch)
            del self._unsynced_operations[: len(batch)]
            await self._outbox.flush()
            self._unsynced_paths = set(map(_get_relative_path, self._unsynced_operations))

    @contextlib.asynccontextmanager
    async def suspend(self) -> AsyncIterator[None]:
        """Prevent file writes and moves for the duration of the context. Earlier ones are committed first."""
        async with self._delivery_lock:
            await self.sync_files()
            yield

    async def _run_delivery_loop(self) -> None:
        while True:
            await self._outbox.wait_for_change()
            async with self._delivery_lock:
                await self.deliver_batch()
            await asyncio.sleep(0)

    async def _run_sync_loop(self) -> None:
        while True:
            await self._sync_needed.wait()
            await asyncio.sleep(_SYNC_DELAY_S)
            self._sync_needed.clear()
            await self.sync_files()

    def _attempt_operation(self, operation: _FileOperation) -> None:
        relative_path = _get_relative_path(operation)
        try:
            if relative_path in self._failed_paths or not self._execute_operation(operation):
                self._schedule_retry(operation)
                return
        except OSError as error:
            self._handle_failure(operation, error)
            return
        self._unsynced_operations.append(operation)
        self._sync_needed.set()
        self._unsynced_paths.add(relative_path)

    def _execute_operation(self, operation: _FileOperation) -> bool:
        address, body = operation.address, operation.message.body
        if isinstance(address, CountFileAddress):
            self._write_atomically(
                self._prepare_path(self._results, address.directory + b"/" + COUNT_FILE_NAME), body + b"\n"
            )
            if address.previous_directory is not None:
                remove_count_file(
                    self._prepare_path(self._results, address.previous_directory + b"/" + COUNT_FILE_NAME),
                    body,
                )
        elif isinstance(address, RelocatedResultAddress):
            if existing_path := find_result_file(
                self._prepare_path(self._results, get_result_path(address.relative_path)), body
            ):
                os.rename(
                    existing_path,
                    find_unused_path(
                        self._prepare_path(self._results, get_result_path(address.new_relative_path))
                    ),
                )
        elif isinstance(address, SupersededResultAddress):
            # `<file>.json` is always the newest image's result, or absent.
            path = self._prepare_path(self._results, get_result_path(address.relative_path))
            if _read_prefix(path, len(body) + 2) == body + b"\n":
                os.rename(path, find_unused_path(path))
        else:
            if address.part_id is None:
                self._write_result(
                    self._prepare_path(self._results, get_result_path(address.relative_path)), body + b"\n"
                )
            if address.directory_name == seen_files.INBOX_NAME and not self._move_inbox_file(
                operation, address
            ):
                self.unmovable_count += 1
                return False
        return True

    def _write_result(self, path: bytes, body: bytes) -> None:
        existing_prefix = _read_prefix(path, len(body) + 1)
        if existing_prefix is None:
            make_path = make_numbered_path_factory(path)
            last_number = find_unused_number(lambda number: make_path(number + 1))
            # The result may have been written and then renamed with a number just before a crash.
            existing_prefix = (
                body if last_number and _read_prefix(make_path(last_number), len(body) + 1) == body else None
            )
        if existing_prefix != body:
            # A power failure can leave a prefix of this result, or zeros, which must not be kept as an older
            # result.
            if existing_prefix is not None and not body.startswith(existing_prefix.rstrip(b"\0")):
                os.rename(path, find_unused_path(path))
            self._write_atomically(path, body)

    def _prepare_path(self, root: bytes, path: bytes) -> bytes:
        directory, _, name = path.rpartition(b"/")
        if (root, directory) not in self._directory_cache:
            self._directory_cache[root, directory] = ensure_real_directory(root, directory)
        return self._directory_cache[root, directory] + b"/" + name

    def _write_atomically(self, path: bytes, data: bytes, *, modified_ns: int | None = None) -> None:
        temporary_path = (self._results if modified_ns is None else os.path.dirname(path)) + b"/.draft"
        with open(temporary_path, "wb") as file:
            file.write(data)
        if modified_ns is not None:
            os.utime(temporary_path, ns=(modified_ns, modified_ns))
        os.rename(temporary_path, path)

    def _move_inbox_file(self, operation: _FileOperation, address: ResultFileAddress) -> bool:
        make_path = make_numbered_path_factory(
            self._prepare_path(
                self._rejected if operation.message.is_rejected else self._done, address.relative_path
            )
        )
        unused_number = find_unused_number(make_path)
        try:
            with open_parent_directory(self._inbox, address.path) as (directory_fd, name):
                if read_file_identity(name, dir_fd=directory_fd) == address.fingerprint:
                    operation.moved_identity = (
                        move_file(directory_fd, name, make_path(unused_number)) or address.fingerprint
                    )
                    operation.moved_to = make_path(unused_number)
                    return True
        except (FileNotFoundError, NotADirectoryError):
            pass
        except PermissionError:
            return False
        self._restore_from_journal(operation, address, make_path, unused_number)
        return True

    def _restore_from_journal(
        self,
        operation: _FileOperation,
        address: ResultFileAddress,
        make_path: Callable[[int], bytes],
        unused_number: int,
    ) -> None:
        """Handle an inbox file that was moved just before a crash, or that has been replaced.

        If it was replaced, write the journal's copy to the destination.
        """
        data = self._outbox.load_payload(address.part_id or operation.message.image_id or 0)
        if data is None:
            return
        size_and_mtime = address.fingerprint.rpartition(":")[0]
        target_path = make_path(max(unused_number - 1, 0))
        if not (
            (read_file_identity(target_path) or "").startswith(f"{size_and_mtime}:")
            and _read_prefix(target_path, len(data)) == data
        ):
            target_path = make_path(unused_number)
            self._write_atomically(target_path, data, modified_ns=int(size_and_mtime.partition(":")[2]))
        operation.moved_to, operation.moved_identity = target_path, read_file_identity(target_path)

    def _mark_delivered(self, batch: list[_FileOperation]) -> None:
        seen_keys, original_paths = [], []
        for operation in batch:
            address = operation.address
            if isinstance(address, ResultFileAddress) and address.directory_name == seen_files.INBOX_NAME:
                seen_keys.append((seen_files.INBOX_NAME, address.path, address.fingerprint))
                if operation.moved_to and self._verify_moved_file(
                    operation.moved_to, operation.moved_identity, address
                ):
                    image_id = address.part_id or operation.message.image_id or 0
                    original_paths.append((image_id, operation.moved_to[len(self._root) + 1 :]))

        def update_file_rows(db: Connection) -> None:
            seen_files.delete_files(db, seen_keys)
            record_original_paths(db, original_paths)

        for operation in batch:
            self._outbox.mark_delivered(
                operation.message.id, update_file_rows if operation is batch[0] else None
            )

    def _verify_moved_file(
        self, moved_to: bytes, moved_identity: str | None, address: ResultFileAddress
    ) -> bool:
        if read_file_identity(moved_to) == moved_identity:
            return True
        # The file was modified during the move, so return it to the inbox as a new image.
        with contextlib.suppress(OSError):
            self._directory_cache.clear()
            shutil.move(
                os.fsdecode(moved_to),
                os.fsdecode(find_unused_path(self._prepare_path(self._inbox, address.path))),
            )
        return False

    def _handle_failure(self, operation: _FileOperation, error: OSError) -> None:
        self.error = f"result files cannot be written: {error.strerror}"
        if self.error != self._logged_error:
            log.error("%s", self.error)
        self._logged_error = self.error
        self._schedule_retry(operation)

    def _schedule_retry(self, operation: _FileOperation) -> None:
        """Requeue the message of `operation`. Later messages for the same path are deferred with it."""
        self._outbox.requeue_message(operation.message.id)
        self._failed_paths.add(_get_relative_path(operation))
        if self._retry_at is None:
            self._retry_at = self._loop.time() + self._retry_delay_s
            self._loop.call_later(self._retry_delay_s + 0.01, self._outbox.wake)


def _get_relative_path(operation: _FileOperation) -> bytes:
    address = operation.address
    return address.directory + b"/" if isinstance(address, CountFileAddress) else address.relative_path


def _read_prefix(path: bytes, size: int) -> bytes | None:
    """Return the first `size` bytes of `path`, or None if it does not exist.

    For anything but a regular file, return bytes that are not a prefix of any result.
    """
    if not os.access(path, os.F_OK, follow_symlinks=False):
        return None
    if not os.path.isfile(path):
        return b"?"
    with open(path, "rb") as file:
        return file.read(size)
