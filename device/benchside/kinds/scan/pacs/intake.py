"""The DICOM intake: supervises the receiver process, and stores the files that it receives."""

import asyncio
import contextlib
import hashlib
import logging
import time
from collections import defaultdict
from collections.abc import Callable

import msgspec

from benchside.component import Component
from benchside.config import Config
from benchside.daemon.tasks import spawn_task
from benchside.imaging.limits import MIB
from benchside.intake.ingest import IngestRequest, IngestSink
from benchside.journal.images import InputRecord
from benchside.kinds.scan.child_process import start_child_process
from benchside.kinds.scan.pacs.messages import (
    OUT_OF_RESOURCES,
    SUCCESS,
    ConnectionClosed,
    ListenerState,
    PeerRefused,
    ReceivedInstance,
    ReceiverMessage,
    ReceiverSetup,
)
from benchside.worker.frames import LENGTH_PREFIX, encode_frame

log = logging.getLogger(__name__)

_RECEIVER_MODULE = "benchside.kinds.scan.pacs.receiver"
_RESTART_DELAY_S = 3
_START_TIMEOUT_S = 30

_decode_message = msgspec.msgpack.Decoder(ReceiverMessage).decode


class PacsIntake(Component):
    """`on_association_closed` is called when a sender that has stored files disconnects."""

    def __init__(self, config: Config, sink: IngestSink, on_association_closed: Callable[[], None]) -> None:
        self.config = config
        self._sink = sink
        self._on_association_closed = on_association_closed
        self._task: asyncio.Task[None] | None = None
        self._has_started = asyncio.Event()
        self._error: str | None = None
        self._last_refusal: str | None = None
        self._image_ids_by_association: dict[int, set[int]] = defaultdict(set)

    @property
    def warnings(self) -> list[str | None]:
        return [self._error]

    def is_association_open(self, image_id: int) -> bool:
        """Return whether the association that brought `image_id` may still bring more files."""
        return any(image_id in image_ids for image_ids in self._image_ids_by_association.values())

    async def start(self) -> None:
        if setup := _build_setup(self.config):
            self._has_started.clear()
            self._task = spawn_task(self._supervise_receiver(setup))
            with contextlib.suppress(asyncio.TimeoutError):
                await asyncio.wait_for(self._has_started.wait(), _START_TIMEOUT_S)

    async def configure(self, config: Config) -> None:
        is_changed, self.config = _build_setup(config) != _build_setup(self.config), config
        if is_changed:
            await self.stop()
            await self.start()

    async def stop(self) -> None:
        if task := self._task:
            self._task = self._error = None
            task.cancel()
            await asyncio.wait([task])

    async def _supervise_receiver(self, setup: ReceiverSetup) -> None:
        """Restart the receiver whenever it exits, since the address may not exist until the network is up."""
        while True:
            try:
                cause = await self._run_receiver(setup)
            except (OSError, asyncio.IncompleteReadError):
                cause = "its process has exited"
            error = f"DICOM receiver is not listening on {setup.settings.listen}: {cause}"
            if error != self._error:
                log.warning("%s", error)
            self._error = error
            self._has_started.set()
            await asyncio.sleep(_RESTART_DELAY_S)

    async def _run_receiver(self, setup: ReceiverSetup) -> str:
        """Serve one receiver process, and return why it cannot listen."""
        process = await start_child_process(_RECEIVER_MODULE)
        reader, writer = process.stdout, process.stdin
        assert reader is not None and writer is not None
        try:
            writer.write(encode_frame(setup))
            while True:
                (length,) = LENGTH_PREFIX.unpack(await reader.readexactly(LENGTH_PREFIX.size))
                match message := _decode_message(await reader.readexactly(length)):
                    case ListenerState(error=str(cause)):
                        return cause
                    case ListenerState():
                        log.info("DICOM receiver listens as %s", setup.settings.local_node)
                        self._error = None
                        self._has_started.set()
                    case ReceivedInstance():
                        writer.write(encode_frame(await self._store_instance(message)))
                    case ConnectionClosed():
                        self._close_association(message.association_id)
                    case PeerRefused(description) if description != self._last_refusal:
                        log.warning("DICOM receiver refused %s", description)
                        self._last_refusal = description
                del message
        finally:
            for association_id in list(self._image_ids_by_association):
                self._close_association(association_id)
            with contextlib.suppress(ProcessLookupError):
                process.kill()
            await process.communicate()

    def _close_association(self, association_id: int) -> None:
        if self._image_ids_by_association.pop(association_id, None):
            self._on_association_closed()

    async def _store_instance(self, instance: ReceivedInstance) -> int:
        """Return the C-STORE status for `instance`, which is success only after its commit."""
        if self._sink.is_paused or self.config.dicom is None:
            return OUT_OF_RESOURCES
        sha256 = hashlib.sha256(instance.data).hexdigest()
        # A name is published, so it must not be the SOPInstanceUID.
        name = f"instance-{sha256[:8]}"
        record = InputRecord(
            intake="dicom",
            model=self.config.dicom.model,
            specimen=None,
            name=name,
            source=f"dicom/{instance.calling_ae_title}/{name}",
            sha256=sha256,
            size=len(instance.data),
            received=time.time(),
            data=instance.data,
        )
        committed = asyncio.Event()
        self._sink.ingest(IngestRequest(record, on_stored=committed.set))
        self._image_ids_by_association[instance.association_id].add(record.id)
        await committed.wait()
        return SUCCESS


def _build_setup(config: Config) -> ReceiverSetup | None:
    """Return what the receiver needs of `config`, so that a new `send_to` breaks no open association."""
    if config.dicom is None:
        return None
    settings = msgspec.structs.replace(config.dicom, send_to=None)
    return ReceiverSetup(settings, int(config.limits.file_mib * MIB))
