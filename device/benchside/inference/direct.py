"""Compute a result without a daemon. Shared by the `classify` command and the Python API."""

import hashlib
import time
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from benchside.errors import InputRejectedError
from benchside.imaging.decode import ImageArray
from benchside.inference.analysis import analyse_bytes, analyse_image
from benchside.inference.model import Model
from benchside.inference.options import AnalysisOptions
from benchside.results import ModelVersion, Result, make_rejected_answer, make_result


def classify_input(
    model: Model,
    model_name: str,
    source: Path,
    read_content: Callable[[], bytes | ImageArray],
    options: AnalysisOptions,
) -> tuple[Result, bytes]:
    """Return the `Result` for the input from `read_content`, and the file's bytes.

    The bytes are empty if `read_content` returned a decoded image or raised `InputRejectedError`.
    """
    received_at, start_time, sha256, data = time.time(), time.perf_counter(), None, b""
    try:
        content = read_content()
    except InputRejectedError as rejection:
        answer = make_rejected_answer(rejection.reason, rejection.message)
    else:
        if isinstance(content, bytes):
            data, sha256, answer = (
                content,
                hashlib.sha256(content).hexdigest(),
                analyse_bytes(model, content, replace(options, file_name=source.name)),
            )
        else:
            answer = analyse_image(model, content, options)
    elapsed_s = time.perf_counter() - start_time
    result = make_result(
        answer,
        image_id=source.name,
        source=str(source),
        specimen=None,
        sha256=sha256,
        model=ModelVersion(model_name, model.bundle.version),
        received=received_at,
        queue_s=0,
        inference_s=elapsed_s,
        total_s=elapsed_s,
    )
    return result, data
