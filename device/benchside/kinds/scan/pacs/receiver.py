"""The process that listens for C-ECHO and C-STORE. It reports success once the daemon has committed."""

import contextlib
import ipaddress
import itertools
import os
import queue
import socket
import sys
import threading
from typing import Any

import msgspec
from pydicom import uid
from pynetdicom import AE, AllStoragePresentationContexts, _config, evt
from pynetdicom.association import Association
from pynetdicom.events import Event
from pynetdicom.sop_class import Verification  # type: ignore[attr-defined]
from pynetdicom.transport import ThreadedAssociationServer

from benchside.imaging.limits import MIB
from benchside.kinds.scan.pacs.messages import (
    OUT_OF_RESOURCES,
    ConnectionClosed,
    ListenerState,
    PeerRefused,
    ReceivedInstance,
    ReceiverMessage,
    ReceiverSetup,
)
from benchside.worker.frames import encode_frame, read_frame

# Those that dcm2niix reads, by preference. Explicit VR keeps the types of the private diffusion elements.
_TRANSFER_SYNTAXES = [
    *(uid.ExplicitVRLittleEndian, uid.ImplicitVRLittleEndian, uid.JPEGLosslessSV1, uid.JPEGLossless),
    *(uid.JPEGLSLossless, uid.JPEG2000Lossless, uid.RLELossless, uid.JPEG2000),
]
# Each association may hold one file in memory.
_MAX_ASSOCIATIONS = 8
_MAX_PDU_BYTES = 128 << 10
# The result and source of an A-ASSOCIATE-RJ, and its reasons: PS3.8 table 9-21.
_REJECTED_PERMANENT, _SERVICE_USER = 1, 1
_CALLING_AE_TITLE_NOT_RECOGNIZED, _CALLED_AE_TITLE_NOT_RECOGNIZED = 3, 7


class _Connection(msgspec.Struct):
    association_id: int
    buffered_bytes: int = 0
    """Received since the last C-STORE request was complete."""


class Receiver:
    """Its handlers run in the threads of pynetdicom's associations."""

    def __init__(self, setup: ReceiverSetup) -> None:
        self._settings, self._max_file_bytes = setup.settings, setup.max_file_bytes
        self._connections: dict[Association, _Connection] = {}
        self._association_ids = itertools.count()
        self._write_lock, self._store_lock = threading.Lock(), threading.Lock()
        self._statuses: queue.SimpleQueue[int] = queue.SimpleQueue()

    def serve(self) -> None:
        """Listen until the daemon closes stdin."""
        try:
            server = self._create_server()
        except OSError as error:
            self._send_message(ListenerState((error.strerror or "invalid address").lower()))
            return
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self._send_message(ListenerState())
        with contextlib.suppress(EOFError):
            while True:
                self._statuses.put(msgspec.msgpack.decode(read_frame(sys.stdin.buffer)))

    def _create_server(self) -> Any:
        is_host_allowed = self._is_host_allowed

        class FilteringServer(ThreadedAssociationServer):
            request_queue_size = 64

            def verify_request(self, request: Any, client_address: Any) -> bool:
                return is_host_allowed(request, client_address[0])

        node = self._settings.local_node
        entity = AE(node.ae_title)
        entity.maximum_associations, entity.maximum_pdu_size = _MAX_ASSOCIATIONS, _MAX_PDU_BYTES
        entity.add_supported_context(Verification)
        # A PACS forwards whole studies, and may give up on one if any of its objects is refused.
        for context in AllStoragePresentationContexts:
            entity.add_supported_context(context.abstract_syntax or "", [*_TRANSFER_SYNTAXES])
        handlers: list[Any] = [
            (evt.EVT_CONN_OPEN, self._on_connection_open),
            (evt.EVT_REQUESTED, self._check_ae_titles),
            (evt.EVT_DATA_RECV, self._check_size),
            (evt.EVT_C_STORE, self._store_instance),
            (evt.EVT_CONN_CLOSE, self._on_connection_close),
        ]
        return entity.make_server((node.host, node.port), evt_handlers=handlers, server_class=FilteringServer)

    def _send_message(self, message: ReceiverMessage) -> None:
        with self._write_lock:
            sys.stdout.buffer.write(encode_frame(message))
            sys.stdout.buffer.flush()

    def _list_allowed_ae_titles(self, host: str) -> list[str | None]:
        """Return the AE titles that may send from `host`, with None for any."""
        if not (senders := self._settings.allowed_senders):
            return [None]
        return [
            sender.ae_title for sender in senders if _normalise_address(host) in _resolve_host(sender.host)
        ]

    def _is_host_allowed(self, connection: socket.socket, host: str) -> bool:
        """Decide before any byte is read. This machine may always connect, for `doctor`'s C-ECHO."""
        if _is_local(connection) or self._list_allowed_ae_titles(host):
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return True
        self._send_message(PeerRefused(f"a connection from {host}, which dicom.senders does not list"))
        return False

    def _check_ae_titles(self, event: Event) -> None:
        association: Any = event.assoc
        request, host = association.requestor.primitive, association.requestor.address
        calling, called = request.calling_ae_title.strip(), request.called_ae_title.strip()
        own_title = self._settings.local_node.ae_title
        is_self_test = (
            calling == own_title
            and _is_local(association.dul.socket.socket)
            and all(
                context.abstract_syntax == Verification
                for context in association.requestor.requested_contexts
            )
        )
        if not is_self_test and {None, calling}.isdisjoint(self._list_allowed_ae_titles(host)):
            reason, cause = _CALLING_AE_TITLE_NOT_RECOGNIZED, "dicom.senders does not list"
        elif called != own_title:
            reason, cause = _CALLED_AE_TITLE_NOT_RECOGNIZED, f"called {called!r} and not {own_title!r}"
        else:
            return
        self._send_message(PeerRefused(f"an association from {calling!r} at {host}, which {cause}"))
        association.acse.send_reject(_REJECTED_PERMANENT, _SERVICE_USER, reason)
        association.kill()

    def _on_connection_open(self, event: Event) -> None:
        self._connections[event.assoc] = _Connection(next(self._association_ids))

    def _on_connection_close(self, event: Event) -> None:
        if connection := self._connections.pop(event.assoc, None):
            self._send_message(ConnectionClosed(connection.association_id))

    def _check_size(self, event: Event) -> None:
        """Abort as soon as a data set is clearly over the limit, since pynetdicom holds it in memory."""
        connection = self._connections[event.assoc]
        connection.buffered_bytes += len(event.data)
        if connection.buffered_bytes > 1.01 * self._max_file_bytes + MIB:
            connection.buffered_bytes = 0
            self._report_oversized_file()
            event.assoc.abort(block=False)

    def _report_oversized_file(self) -> None:
        self._send_message(PeerRefused(f"a file over limits.file_mib, {self._max_file_bytes / MIB:g} MiB"))

    def _store_instance(self, event: Event) -> int:
        connection, data = self._connections[event.assoc], event.encoded_dataset()
        connection.buffered_bytes = 0
        if len(data) > self._max_file_bytes:
            self._report_oversized_file()
            return OUT_OF_RESOURCES
        with self._store_lock:
            self._send_message(
                ReceivedInstance(connection.association_id, event.assoc.requestor.ae_title, data)
            )
            return self._statuses.get()


def _normalise_address(address: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address:
    parsed = ipaddress.ip_address(address.partition("%")[0])
    return getattr(parsed, "ipv4_mapped", None) or parsed


def _resolve_host(host: str) -> set[ipaddress.IPv4Address | ipaddress.IPv6Address]:
    try:
        return {_normalise_address(str(entry[4][0])) for entry in socket.getaddrinfo(host, None)}
    except OSError:
        return set()


def _is_local(connection: socket.socket) -> bool:
    try:
        peer_address = _normalise_address(connection.getpeername()[0])
    except OSError:
        return False
    return peer_address.is_loopback or peer_address == _normalise_address(connection.getsockname()[0])


def main() -> None:
    _config.LOG_HANDLER_LEVEL = "none"
    try:
        Receiver(msgspec.msgpack.decode(read_frame(sys.stdin.buffer), type=ReceiverSetup)).serve()
    finally:
        # The threads of open associations would keep the process alive.
        os._exit(0)


if __name__ == "__main__":
    main()
