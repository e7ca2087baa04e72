"""Runs a module of this kind in a process of its own, so that the daemon parses no DICOM."""

import asyncio
import os
import sys
from typing import TypeVar

import msgspec

_Reply = TypeVar("_Reply")


async def start_child_process(module_name: str) -> asyncio.subprocess.Process:
    """Start the module with pipes for stdin and stdout. Its stderr is discarded, as it may quote a header."""
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", module_name),
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.DEVNULL,
        cwd="/",
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
    )


async def call_child_process(
    module_name: str, request: object, reply_type: type[_Reply], timeout_s: float
) -> _Reply | None:
    """Return the module's MessagePack reply to `request`, or None if it fails or exceeds `timeout_s`."""
    try:
        process = await start_child_process(module_name)
    except OSError:
        return None
    try:
        reply, _ = await asyncio.wait_for(process.communicate(msgspec.msgpack.encode(request)), timeout_s)
        return msgspec.msgpack.decode(reply, type=reply_type)
    except (asyncio.TimeoutError, msgspec.DecodeError):
        return None
    finally:
        if process.returncode is None:
            process.kill()
