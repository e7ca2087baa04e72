"""The directory intake: the inbox and the watched instrument directories.

A file's bytes are copied into the journal as soon as it appears, regardless of queue length, so the
instrument may safely overwrite it afterwards. The file is not moved until its result is written.
"""

import asyncio
import contextlib
import os
import threading
from collections.abc import Callable

from benchside.component import Component
from benchside.config import Config, WatchedDirectory
from benchside.imaging.containers import Container
from benchside.intake.ingest import IngestRequest, IngestSink
from benchside.intake.reader import DirectoryReader, DiscoveredFile
from benchside.journal import seen_files
from benchside.journal.database import open_journal_readonly
from benchside.journal.images import InputRecord, PendingQueue
from benchside.journal.outbox import ResultFileAddress
from benchside.journal.writer import Journal
from benchside.results import escape_non_utf8, make_rejected_answer


class DirectoryIntakeManager(Component):
    """Manages one intake for the inbox and one for each watched directory."""

    def __init__(self, config: Config, journal: Journal, sink: IngestSink) -> None:
        self.config = config
        self._journal = journal
        self._sink = sink
        self._intakes: dict[WatchedDirectory | None, _DirectoryIntake] = {}

    @property
    def warnings(self) -> list[str | None]:
        return [intake.error for intake in self._intakes.values()]

    @property
    def unread_count(self) -> int:
        return sum(intake.reader.backlog_count for intake in self._intakes.values())

    def has_settling_files(self, container: Container) -> bool:
        """Return whether any reader defers a file in the format `container`."""
        return any(intake.reader.has_settling_files(container) for intake in self._intakes.values())

    async def start(self) -> None:
        await self.configure(self.config)

    async def configure(self, config: Config) -> None:
        await super().configure(config)
        configured_watches = [None, *config.watch]
        for watch in self._intakes.keys() - configured_watches:
            self._intakes.pop(watch).stop()
        # Everything that the previous reader has read must be committed before a new reader starts.
        await self._journal.flush()
        for watch in configured_watches:
            if watch in self._intakes:
                self._intakes[watch].configure(config)
            else:
                self._intakes[watch] = _DirectoryIntake(config, watch, self._journal, self._sink)
                self._intakes[watch].start()

    async def stop(self) -> None:
        while self._intakes:
            self._intakes.popitem()[1].stop()


class _DirectoryIntake:
    """The intake of one directory. Runs on the event loop, except for the `ReaderListener` methods."""

    def __init__(
        self, config: Config, watch: WatchedDirectory | None, journal: Journal, sink: IngestSink
    ) -> None:
        self._config = config
        self._watch = watch
        self._name = watch.name if watch else seen_files.INBOX_NAME
        self._root = os.fsencode(watch.path.absolute() if watch else config.data_directory.inbox)
        self._journal = journal
        self._sink = sink
        self._loop = asyncio.get_running_loop()
        self._stopped = False
        self.reader = DirectoryReader(
            self._root, self._name, open_journal_readonly(config.data_directory), journal.clock, self, config
        )

    def start(self) -> None:
        threading.Thread(target=self._run_reader_thread, name=f"folder {self._name}", daemon=True).start()

    def stop(self) -> None:
        self._stopped = True
        self.reader.stop()

    def configure(self, config: Config) -> None:
        self._config = config
        self.reader.configure(config)

    @property
    def error(self) -> str | None:
        error = "does not answer" if self.reader.is_hung else self.reader.error
        return error and f"folder {self._name or 'inbox'} {error}"

    def has_capacity(self, queue: PendingQueue) -> bool:
        return self._sink.has_capacity(queue)

    def on_files_read(self, files: list[DiscoveredFile]) -> None:
        def ingest_files() -> None:
            for file in files:
                self._ingest_file(file)

        self._call_on_loop(ingest_files)

    def on_file_touched(self, seen_file: seen_files.SeenFile) -> None:
        self._call_on_loop(
            lambda: self._journal.enqueue_write(lambda db: seen_files.record_files(db, [seen_file]))
        )

    def on_files_deleted(self, files: list[seen_files.SeenFile]) -> None:
        keys = [(file.directory_name, file.path, file.fingerprint) for file in files]
        self._call_on_loop(lambda: self._journal.enqueue_write(lambda db: seen_files.delete_files(db, keys)))

    def _run_reader_thread(self) -> None:
        try:
            self.reader.run()
        except Exception as error:  # noqa: BLE001 (a failed reader must end the daemon)
            context = {"message": "a directory reader thread failed", "exception": error}
            self._call_on_loop(lambda: self._loop.call_exception_handler(context))

    def _call_on_loop(self, callback: Callable[[], object]) -> None:
        # The loop is closed during daemon shutdown.
        with contextlib.suppress(RuntimeError):
            self._loop.call_soon_threadsafe(lambda: self._stopped or callback())

    def _ingest_file(self, file: DiscoveredFile) -> None:
        if self._watch:
            relative_path = os.fsencode(self._watch.name) + b"/" + file.path
        elif b"/" in file.path:
            relative_path = file.path
        else:
            relative_path = os.fsencode(self._config.default_model) + b"/" + file.path
        top_directory, _, subpath = escape_non_utf8(os.fsdecode(relative_path)).partition("/")
        image = InputRecord(
            intake="watch" if self._watch else "inbox",
            model=self._watch.model if self._watch else top_directory,
            specimen=self._config.specimens.extract_name(subpath),
            name=subpath.rpartition("/")[2],
            source=escape_non_utf8(os.fsdecode(self._root + b"/" + file.path)),
            sha256=file.sha256,
            size=file.size,
            received=file.received,
            relative_path=relative_path,
            queue=file.queue,
            incomplete_deadline=file.incomplete_deadline,
            rejection=make_rejected_answer(file.rejection.reason, file.rejection.message)
            if file.rejection
            else None,
            data=file.data,
        )
        ingest_request = IngestRequest(
            image,
            [ResultFileAddress(self._name, file.path, file.fingerprint, relative_path)],
            lambda: self.reader.release_file(file),
            seen_file=seen_files.SeenFile(self._name, file.path, file.fingerprint, file.sha256),
            replaces_id=file.previous.image_id if file.previous else None,
        )
        self._sink.ingest(ingest_request)
        file.image_id, file.data, file.previous = image.id, None, None
