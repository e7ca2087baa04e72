"""Receives the LIS's orders over MLLP, and acknowledges each once it is in the journal."""

import asyncio
import contextlib
import ipaddress
import itertools
import logging
import socket
import time
from collections.abc import Callable
from functools import partial
from sqlite3 import Connection

from benchside.component import Component
from benchside.config import Config
from benchside.errors import DataError
from benchside.journal.writer import Journal
from benchside.kinds.smear.lis import mllp
from benchside.kinds.smear.lis.er7 import Message, decode_message
from benchside.kinds.smear.lis.orders import ErrorCondition, InvalidOrderError, parse_orders
from benchside.kinds.smear.lis.responses import RESPONSE_TYPES, encode_responses, get_message_type
from benchside.kinds.smear.lis.settings import DEFAULT_KEEP_DAYS, LisSettings, OrderSettings
from benchside.kinds.smear.lis.worklist import delete_expired_orders, store_order
from benchside.specimens.steps import Actor

log = logging.getLogger(__name__)

_MAX_CONNECTIONS = 16
_LISTEN_RETRY_S, _EXPIRY_INTERVAL_S = 5, 3600
# Stands for a message that cannot be decoded, so that it can be refused.
_EMPTY_MESSAGE = decode_message(b"MSH|^~\\&")


class OrderListener(Component):
    def __init__(self, config: Config, journal: Journal, on_change: Callable[[], None]) -> None:
        """`on_change` is called after each commit that may have changed a specimen."""
        self._settings = config.lis
        self._journal = journal
        self._on_change = on_change
        self._server: asyncio.Server | None = None
        self._listen_lock = asyncio.Lock()
        self._writers: list[asyncio.StreamWriter] = []
        self._error: str | None = None
        self._refusal: str | None = None

    @property
    def warnings(self) -> list[str | None]:
        return [self._error, self._refusal]

    async def start(self) -> None:
        await self._listen()

    async def run(self) -> None:
        for elapsed_s in itertools.count(step=_LISTEN_RETRY_S):
            if elapsed_s % _EXPIRY_INTERVAL_S == 0:
                self._journal.enqueue_write(self.delete_expired_orders)
            await asyncio.sleep(_LISTEN_RETRY_S)
            async with self._listen_lock:
                await self._listen()

    async def configure(self, config: Config) -> None:
        """Listen anew, which also loads a renewed certificate."""
        async with self._listen_lock:
            self._settings, self._refusal = config.lis, None
            await self.stop()
            await self._listen()

    async def stop(self) -> None:
        if self._server is not None:
            self._server.close()
        self._server = self._error = None
        for writer in self._writers:
            writer.transport.abort()

    def delete_expired_orders(self, db: Connection) -> None:
        orders = self._settings.orders if self._settings else None
        delete_expired_orders(
            db, orders.keep_days if orders else DEFAULT_KEEP_DAYS, self._journal.clock.now()
        )

    async def _listen(self) -> None:
        if self._server or not (self._settings and (orders := self._settings.orders)):
            return
        try:
            self._server = await asyncio.start_server(
                partial(self._serve_connection, self._settings, orders),
                *orders.listen_address,
                ssl=mllp.create_server_context(orders),
                limit=mllp.MAX_BLOCK_BYTES,
            )
            self._error = None
        except (OSError, ValueError) as error:
            previous_error = self._error
            self._error = (
                f"orders cannot be received on {orders.listen}: {mllp.describe_connection_error(error)}"
            )
            if self._error != previous_error:
                log.error("%s", self._error)

    async def _serve_connection(
        self,
        settings: LisSettings,
        orders: OrderSettings,
        reader: asyncio.StreamReader,
        writer: asyncio.StreamWriter,
    ) -> None:
        with contextlib.suppress(OSError, DataError, asyncio.CancelledError), contextlib.closing(writer):
            peer_address = (writer.get_extra_info("peername") or ["::"])[0]
            if not await _is_allowed(peer_address, settings, orders):
                self._report_refusal(f"orders from {peer_address} are refused; see lis.orders.allow")
                return
            # A sender that has lost power never closes its connections, so the oldest one makes room.
            if len(self._writers) >= _MAX_CONNECTIONS:
                self._writers[-_MAX_CONNECTIONS].transport.abort()
            self._writers.append(writer)
            try:
                while (block := await mllp.read_block(reader)) is not None:
                    writer.write(b"".join(map(mllp.frame_block, await self._handle_block(block, settings))))
                    await writer.drain()
                    await asyncio.sleep(0)
            finally:
                self._writers.remove(writer)

    async def _handle_block(self, block: bytes, settings: LisSettings) -> list[bytes]:
        """Return the responses to `block`. An acknowledgement is not answered."""
        if block in (mllp.COMMIT_ACK, mllp.COMMIT_NAK):
            return []
        message = _EMPTY_MESSAGE
        try:
            message = decode_message(block)
            if message.list_segments("MSA"):
                return []
            warnings = await self._store_orders(message, settings)
        except InvalidOrderError as error:
            refusal = error
        except DataError as error:
            refusal = InvalidOrderError(ErrorCondition.SEGMENT_SEQUENCE_ERROR, str(error))
        else:
            self._refusal = None
            return encode_responses(message, settings, None, warnings)
        self._report_refusal(f"the last order was refused: {refusal}")
        return encode_responses(message, settings, refusal)

    async def _store_orders(self, message: Message, settings: LisSettings) -> list[str]:
        """Commit the orders of `message`, and return the warnings about them."""
        if get_message_type(message) not in RESPONSE_TYPES:
            raise InvalidOrderError(
                ErrorCondition.UNSUPPORTED_MESSAGE_TYPE, "MSH-9 must be ORM^O01 or OML^O21"
            )
        if message.header.get_text(11) in ("T", "D") and not settings.test_mode:
            raise InvalidOrderError(
                ErrorCondition.UNSUPPORTED_PROCESSING_ID, "a test order needs lis.test_mode"
            )
        if self._journal.error:
            raise InvalidOrderError(
                ErrorCondition.APPLICATION_INTERNAL_ERROR, "the journal cannot be written"
            )
        changes, actor = parse_orders(message, settings), Actor("LIS", time.time(), self._journal.clock.now())

        def store_orders(db: Connection) -> None:
            for change in changes:
                store_order(db, change, actor)

        await self._journal.execute_write(store_orders)
        self._on_change()
        return list(dict.fromkeys(warning for change in changes for warning in change.warnings))

    def _report_refusal(self, refusal: str) -> None:
        """Log `refusal` and show it in the status. It must not quote the message."""
        if refusal != self._refusal:
            log.warning("%s", refusal)
        self._refusal = refusal


async def _is_allowed(peer_address: str, settings: LisSettings, orders: OrderSettings) -> bool:
    networks = list(orders.allow)
    if not networks:
        with contextlib.suppress(OSError, ValueError):
            addresses = await asyncio.get_running_loop().getaddrinfo(
                settings.host, None, type=socket.SOCK_STREAM
            )
            networks = [str(address[4][0]) for address in addresses]
    peer = ipaddress.ip_address(peer_address)
    return any(peer in ipaddress.ip_network(network, strict=False) for network in networks)
