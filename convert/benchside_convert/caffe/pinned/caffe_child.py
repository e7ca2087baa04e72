"""The child side of `CaffeProcess`.

A script imports this file as `caffe_child` and calls `serve_operations`. It takes `caffe` from here too.
"""

from __future__ import annotations

import importlib
import os
import queue
import signal
import sys
import threading
from types import ModuleType
from typing import IO, TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from benchside.environments.pinned import framing
else:
    import framing

# No script uses `caffe.io`, whose imports of scikit-image and SciPy take 70% of a process's start-up time.
sys.modules["caffe.io"] = ModuleType("caffe.io")
caffe = importlib.import_module("caffe")


def serve_operations(operations: object) -> None:
    """Dispatch each call to the method of `operations` that it names, until the parent closes the pipe.

    A method is called as `method(arrays, **arguments)`, and returns `(header, arrays)` or None.
    """
    # The parent handles Ctrl-C. The child exits when its pipe closes.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    incoming, outgoing = framing.claim_pipes()
    if os.environ.get("BENCHSIDE_CAFFE_GPU"):
        caffe.set_device(int(os.environ["BENCHSIDE_CAFFE_GPU"]))
        caffe.set_mode_gpu()
    calls: queue.Queue[Any] = queue.Queue()
    # Reading on a thread lets the parent send ahead without both sides blocking on full pipes.
    threading.Thread(target=_read_calls, args=(incoming, calls), daemon=True).start()
    framing.write_message(outgoing, {"version": caffe.__version__})
    while True:
        arguments, arrays = calls.get()
        reply = getattr(operations, arguments.pop("operation"))(arrays, **arguments)
        framing.write_message(outgoing, *(reply or ({}, {})))


def set_input_blobs(net: Any, arrays: dict[str, Any]) -> None:
    """Copy `arrays` into the blobs of `net` with the same names, reshaping each blob to match."""
    for name, array in arrays.items():
        blob = net.blobs[name]
        if blob.data.shape != array.shape:
            blob.reshape(*array.shape)
        np.copyto(blob.data, array, casting="unsafe")


def _read_calls(incoming: IO[bytes], calls: queue.Queue[Any]) -> None:
    try:
        while True:
            calls.put(framing.read_message(incoming))
    finally:
        os._exit(0)
