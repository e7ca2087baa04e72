"""MLLP, releases 1 and 2: frames HL7 messages on a TCP or TLS stream."""

import asyncio
import os
import ssl
from pathlib import Path

from benchside.errors import DataError
from benchside.kinds.smear.lis.settings import LisSettings, OrderSettings

MAX_BLOCK_BYTES = 1 << 20
# The content of release 2's commit acknowledgement blocks.
COMMIT_ACK, COMMIT_NAK = b"\x06", b"\x15"
_START_BLOCK, _END_BLOCK = b"\x0b", b"\x1c"


def frame_block(content: bytes) -> bytes:
    return _START_BLOCK + content + _END_BLOCK + b"\r"


async def read_block(reader: asyncio.StreamReader) -> bytes | None:
    """Return the content of the next block, or None at the end of the stream.

    Bytes between blocks are skipped, so the carriage return after a block is optional. Raise `DataError` if
    the stream ends within a block, or a block exceeds the limit of `reader`.
    """
    try:
        return (await reader.readuntil(_END_BLOCK))[:-1].rpartition(_START_BLOCK)[2]
    except asyncio.IncompleteReadError as error:
        if error.partial.strip():
            raise DataError("the data is not framed as MLLP") from None
        return None
    except asyncio.LimitOverrunError:
        raise DataError(f"a block has more than {MAX_BLOCK_BYTES:,} bytes") from None


def create_client_context(settings: LisSettings) -> ssl.SSLContext | None:
    """Return the context that verifies the LIS's certificate and name, or None without TLS."""
    return _create_context(ssl.Purpose.SERVER_AUTH, settings, "lis") if settings.tls else None


def create_server_context(settings: OrderSettings) -> ssl.SSLContext | None:
    """Return the listener's context, or None without TLS. With `ca_file`, clients need a certificate."""
    return _create_context(ssl.Purpose.CLIENT_AUTH, settings, "lis.orders") if settings.cert_file else None


def describe_connection_error(error: Exception) -> str:
    """Return the cause of `error`, which contains no text from the peer."""
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"its TLS certificate is not trusted: {error.verify_message}"
    if isinstance(error, ssl.SSLError):
        return f"TLS failed: {(error.reason or 'unknown error').replace('_', ' ').lower()}"
    if isinstance(error, OSError) and error.errno and error.errno > 0:
        return os.strerror(error.errno).lower()
    if isinstance(error, ConnectionResetError):
        return "it closed the connection during the TLS handshake"
    return getattr(error, "strerror", None) or str(error) or "connection timed out"


def _create_context(purpose: ssl.Purpose, files: LisSettings | OrderSettings, section: str) -> ssl.SSLContext:
    path: Path | None = files.ca_file
    try:
        context = ssl.create_default_context(purpose, cafile=path)
        if path:
            context.verify_mode = ssl.CERT_REQUIRED
        if path := files.cert_file:
            # Without `password`, OpenSSL would prompt on the terminal for an encrypted key.
            context.load_cert_chain(path, files.key_file, password="")
    except OSError as error:
        keys = "ca_file" if path is files.ca_file else "cert_file or key_file"
        cause = "it is no unencrypted PEM" if isinstance(error, ssl.SSLError) else error.strerror
        raise OSError(f"{section}.{keys} cannot be used: {cause}") from None
    return context
