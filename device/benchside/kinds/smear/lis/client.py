"""Sends one message to the LIS on a connection of its own, and reads the replies."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator

from benchside.errors import BenchsideError, DataError
from benchside.kinds.smear.lis import mllp
from benchside.kinds.smear.lis.acknowledgements import Outcome, parse_acknowledgement
from benchside.kinds.smear.lis.er7 import decode_message
from benchside.kinds.smear.lis.settings import LisSettings


class LisUnreachableError(BenchsideError):
    """No connection was established, so nothing was sent."""


class LisConnection:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, timeout_s: float) -> None:
        self._reader = reader
        self._writer = writer
        self._timeout_s = timeout_s
        self._uses_commit_blocks = False
        self._ignored_reply = ""

    async def send_message(self, message: bytes, control_id: str) -> AsyncIterator[Outcome]:
        """Send `message`, and yield its outcome within the timeout.

        After a commit acknowledgement, also yield the application acknowledgement if one follows.
        """
        self._writer.write(mllp.frame_block(message))
        deadline = time.monotonic() + self._timeout_s
        yield (outcome := await self._wait_for_outcome(control_id, deadline))
        while outcome.state == "received":
            outcome = await self._wait_for_outcome(control_id, deadline)
            if outcome.state not in ("received", "unanswered"):
                yield outcome

    async def _wait_for_outcome(self, control_id: str, deadline: float) -> Outcome:
        try:
            return await asyncio.wait_for(self._read_outcome(control_id), deadline - time.monotonic())
        except asyncio.TimeoutError:
            cause = f"no acknowledgement in {self._timeout_s:g} s"
        except OSError as error:
            cause = mllp.describe_connection_error(error)
        except DataError as error:
            cause = str(error)
        return Outcome("unanswered", cause + self._ignored_reply)

    async def _read_outcome(self, control_id: str) -> Outcome:
        while (block := await mllp.read_block(self._reader)) is not None:
            if block == mllp.COMMIT_NAK:
                raise DataError("it could not store the message (MLLP NAK)")
            if block == mllp.COMMIT_ACK:
                self._uses_commit_blocks = True
            elif outcome := await self._handle_reply(block, control_id):
                return outcome
            # Buffered blocks are read without suspending, so a flood of them would starve the event loop.
            await asyncio.sleep(0)
        raise DataError("it closed the connection with no acknowledgement")

    async def _handle_reply(self, block: bytes, control_id: str) -> Outcome | None:
        if self._uses_commit_blocks:
            self._writer.write(mllp.frame_block(mllp.COMMIT_ACK))
            with contextlib.suppress(OSError):
                await self._writer.drain()
        try:
            outcome = parse_acknowledgement(decode_message(block), control_id)
        except DataError:
            self._ignored_reply = "; it sent a reply that is no HL7 message"
            return None
        if outcome is None:
            self._ignored_reply = "; it sent a reply that is not for this message"
        return outcome


@contextlib.asynccontextmanager
async def connect_lis(settings: LisSettings) -> AsyncIterator[LisConnection]:
    """Yield a connection to the LIS, or raise `LisUnreachableError`. The TLS files are read each time."""
    try:
        context = await asyncio.to_thread(mllp.create_client_context, settings)
        reader, writer = await asyncio.wait_for(
            asyncio.open_connection(settings.host, settings.port, ssl=context, limit=mllp.MAX_BLOCK_BYTES),
            settings.timeout_s,
        )
    except (OSError, ValueError, asyncio.TimeoutError) as error:
        raise LisUnreachableError(mllp.describe_connection_error(error)) from None
    with contextlib.closing(writer):
        yield LisConnection(reader, writer, settings.timeout_s)
